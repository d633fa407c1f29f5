"""The table's hand on the engine, and the start of the next one.

A player is a place in `players`, for the whole evening, and `order` has them clockwise. `chips` is what each
has outside this hand. `seats` are those dealt in, from the button's left, and `stacks` what they began with.
"""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealt import BOARD_SIZES
from picopoker.games.holdem.rules.engine import MAX_DOLLARS, Hand

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    State = dict[str, Any]

# A player's `status`.
PLAYING = const("in")
AWAY = const("out")
LEFT = const("left")
NOBODY = const(-1)  # as `own`, the player that the board plays
_TOP_LEVEL = const(40)

_last: "tuple[object, Hand] | None" = None


def replay(state: "State") -> Hand:
    """Each move would replay the whole log twice, so the last hand is kept for as long as this code is."""
    global _last
    start = state["stacks"], state["blinds"]
    if not (_last and _last[0] == start and _last[1].log == state["log"]):
        _last = start, Hand(state["stacks"], state["blinds"], state["blinds"][2], state["log"])
    hand = _last[1]
    if not state["betting"]:
        hand.waiting = []
    hand.end_round()
    return hand


def phase(state: "State", hand: Hand) -> str:
    if "ended" in state:
        return "ended"
    if "result" in state:
        return "over"
    if hand.waiting:
        return "betting"
    return "showdown" if hand.is_betting_over() else "dealing"


def stacks(state: "State", hand: Hand) -> list[int]:
    """Chips behind, by seat. A hand that the evening's end cut short gives its bets back."""
    if "result" in state:
        return [stack + won for stack, won in zip(hand.stacks, state["result"]["won"])]
    return list(state["stacks"] if "ended" in state else hand.stacks)


def holdings(state: "State", hand: Hand) -> list[int]:
    """By player: all that is not in the pot."""
    chips = list(state["chips"])
    for player, stack in zip(state["seats"], stacks(state, hand)):
        chips[player] += stack
    return chips


def codes(text: str) -> list[int]:
    """By slices, because MicroPython keeps for good each character that a loop over a string gives."""
    return [ord(text[at : at + 1]) for at in range(len(text))]


def name_at(state: "State", seat: int) -> str:
    return str(state["players"][state["seats"][seat]])


def own_seat(state: "State", hand: Hand) -> int | None:
    """The board's, while it is in the hand."""
    seats = [seat for seat in hand.live if state["seats"][seat] == state["own"]]
    return seats[0] if seats else None


def is_thinking(state: "State", hand: Hand) -> bool:
    return (
        phase(state, hand) == "betting"
        and hand.turn() == own_seat(state, hand)
        and bool(state["secret"])
        and len(state["board"]) == BOARD_SIZES[hand.street]
    )


def next_blinds(state: "State") -> list[int]:
    """Small, big and ante. A tournament's are 1, 2, 3, 4, 6, 8, 12 and so on times its first."""
    level = min(state["clock"]["level"], _TOP_LEVEL) if "clock" in state else 1
    times = (2 + level % 2) << (level // 2) >> 1 if level > 1 else 1
    return [min(chips * times, MAX_DOLLARS) for chips in state["stakes"]]


def begin(state: "State", chips: list[int], button: int) -> None:
    """Move the button on from that player, and post the blinds."""
    order, betting, start = state["order"], state["betting"], state["order"].index(button) + 1
    order = [
        at
        for at in order[start:] + order[:start]
        if state["status"][at] == PLAYING and (chips[at] or not betting)
    ]
    if len(order) < 2:
        raise InputError("A hand needs two players with chips. Rebuy, or end the evening", "too_few")
    order = order[1:] + order[:1]
    state.update(seats=order, stacks=[chips[at] * betting for at in order])
    state["chips"] = [0 if betting and at in order else held for at, held in enumerate(chips)]
    state["blinds"] = next_blinds(state) if betting else [0, 0, 0]
    state.update(log="", board=[], shown=[[] for _ in order], secret=[], number=state["number"] + 1)
    state["last"] = [state["number"] if at in order else last for at, last in enumerate(state["last"])]
    for key in ("result", "odds", "found"):
        state.pop(key, None)
