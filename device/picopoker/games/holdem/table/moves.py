"""What each action does to the hand at a table."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.table import screens
from picopoker.games.holdem.table.dealer import take
from picopoker.games.holdem.table.hand import (
    begin,
    holdings,
    is_thinking,
    next_blinds,
    own_seat,
    phase,
    replay,
)
from picopoker.games.holdem.table.pots import conclude

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State
    from picopoker.screens import Steps

_BETS = ("move", "fold", "check", "call", "bet", "raise")
_CARDS = ("play", "deal", "correct", "peek", "show", "muck", "read", "confirm")
ACTIONS = _BETS + _CARDS + ("next", "new", "tick")


def _bet(state: "State", hand: "Hand", action: str, arguments: "State") -> None:
    kind = arguments.get("move") if action == "move" else action
    if is_thinking(state, hand):
        raise InputError("The board makes its own moves", "own_turn")
    hand.move("raise" if kind == "bet" else kind, arguments.get("amount"))


def _take_cards(state: "State", hand: "Hand", action: str, arguments: "State") -> None:
    take(state, hand, action, arguments)


def _next(state: "State", hand: "Hand") -> None:
    if state["betting"] and "result" not in state:
        raise InputError("This hand is not over. Finish it, or undo it", "hand_not_over")
    if state["own"] in state["seats"]:
        state["unlearnt"] = {key: state[key] for key in ("seats", "stacks", "blinds", "log")}
    begin(state, holdings(state, hand), state["seats"][-1])


async def make(
    state: "State", action: str, arguments: "State", own_move: "tuple[str, int] | None"
) -> "Steps":
    hand, steps = replay(state), screens.CLICK
    if own_move:
        hand.move(*own_move)
        steps = screens.announcement(state, hand)
    elif action == "tick":
        now = state.get("clock", {})
        if not clock.is_due(now):
            return ()
        state["clock"] = clock.ticked(now, state["minutes"])
        return screens.blinds_up(next_blinds(state)) if state["clock"]["level"] > now["level"] else ()
    elif "ended" in state:
        raise InputError("The evening has ended. Undo that, or seat a new table", "ended")
    elif action in _BETS:
        _bet(state, hand, action, arguments)
    elif action in _CARDS:
        _take_cards(state, hand, action, arguments)
    else:
        _next(state, hand)
        return steps
    state["log"] = hand.log
    if phase(state, hand) != "over" and (len(hand.live) == 1 or any(state["shown"])):
        await conclude(state, hand, own_seat(state, hand))
        if "result" in state:
            return steps + screens.FANFARE
    return steps
