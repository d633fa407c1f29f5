"""What each action does to the adviser's hand."""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealt import BOARD_SIZES, lit
from picopoker.games.holdem.rules.engine import BIG_BLIND, whole
from picopoker.games.holdem.solo import bets, dealer
from picopoker.games.holdem.solo.hand import MAX_OPPONENTS, clear, replay, weigh
from picopoker.games.holdem.solo.look import featured, look
from picopoker.screens import Step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.solo.hand import State
    from picopoker.screens import Steps


def _apply(state: "State", action: str, arguments: "State") -> None:
    amount = arguments.get("amount")
    if action == "play":
        dealer.deal(state, arguments)
    elif action == "correct":
        dealer.correct(state, arguments.get("cards"))
    elif action == "opponents":
        bets.set_opponents(state, arguments.get("count"))
    elif action == "pot":
        bets.set_pot(state, amount)
    elif action == "stack":
        state["stack"] = whole(amount, "The stack", 0)
    elif action == "forget":
        state["habits"] = []
    elif action == "new":
        clear(state)
    elif action == "showdown":
        clear(state)
        state.update(phase="showdown", log="d")
        state["extra"] = -replay(state).pot()
    elif action not in ("blind", "bet", "raise", "call", "fold"):
        raise InputError("Hold'em has no such action, or it needs a table", "no_such_action")
    elif state["phase"] != "live":
        raise InputError("No hand is being played: start with your two cards", "no_hand")
    elif action != "blind":
        bets.bet(state, action, arguments.get("seat"), amount)
    elif state["log"].strip("123456789f "):
        raise InputError("Blinds come before any bet", "illegal_move")
    else:
        state["blind"] = whole(amount, "The blind", 0, BIG_BLIND)
        state["position"] = (
            0 if amount else whole(arguments.get("position", 1), "The position", 1, MAX_OPPONENTS)
        )


def _steps(state: "State", action: str) -> "Steps":
    """The show is short, because a button pressed during it only skips it."""
    steps = []
    if action == "play" or state["phase"] == "won":
        view, _, screens = look(state)
        leds = lit(view["board"], featured(view).get("best", []))
        for place in range(5 * (action == "play")):
            if leds >> place & 1:
                steps.append(Step(screens.left, [], leds & ((2 << place) - 1), 80, 523 + 66 * place, 200))
        if state["phase"] == "won" or (
            "showdown" in view and view["hole"] and not view["showdown"]["winners"][0]
        ):
            steps += [
                Step(screens.left, screens.right, screens.leds, 100, tone, 120) for tone in (523, 659, 784)
            ]
    leds = steps[-1].leds if steps else 0
    return steps + [Step(None, None, leds, 40, 262 if state["phase"] == "folded" else 1047, 40)]


async def make(state: "State", action: str, arguments: "State") -> "Steps":
    before = dict(state)
    _apply(state, action, arguments)
    if len(state["board"]) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(state['board'])}", "card_count")
    if state != before:
        if action in ("play", "correct", "opponents", "fold", "new", "showdown"):
            state.pop("equity", None)
        for _ in weigh(state):
            await asyncio.sleep(0)
    return _steps(state, action)
