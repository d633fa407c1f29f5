"""The share of the pot that a hand wins against unknown hands, found by dealing the rest at random."""

from array import array

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.holdem.evaluator import check, lanes
from picopoker.poker.holdem.kernels import deal_hands, rank_hands, tally_pots

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_OPPONENTS = const(9)

_BATCH_HANDS = const(80)
_BATCHES_A_STEP = const(16)
_LEAST_DEALS = const(2500)
# After p * (1 - p) / 0.004**2 deals the standard error is 0.4 points, so a point is 2.5 of them.
_DEALS_DIVISOR = const(16)
_SEED = const(20_260_101)
_WHOLE_POT = const(2520)  # Any number of winners up to ten divides it.


def estimates(hole: list[int], board: list[int], opponents: int) -> "Iterator[tuple[int, int]]":
    """Yield ever better (equity, chance of losing) in thousandths, some 10 ms of the board's time apart."""
    check(board, [hole])
    if not 1 <= opponents <= MAX_OPPONENTS:
        raise InputError(f"There are 1 to {MAX_OPPONENTS} opponents, not {opponents}")
    seats = opponents + 1
    batch = _BATCH_HANDS // seats
    known = lanes(board) + lanes(hole)
    unseen = array("H", [50 - len(board)] + [card for card in range(52) if card not in hole + board])
    hands = bytearray(8 * _BATCH_HANDS)
    values = bytearray(4 * _BATCH_HANDS)
    tally = array("i", [0] * (seats + 1))
    state, deals, equity = _SEED, 0, 0
    while deals < max(_LEAST_DEALS, equity * (1000 - equity) // _DEALS_DIVISOR):
        for _ in range(_BATCHES_A_STEP):
            state = deal_hands(state, batch, seats, 5 - len(board), known, unseen, hands)
            rank_hands(batch * seats, 7, hands, values)
            lost = tally_pots(batch, seats, values, tally)
        deals += batch * _BATCHES_A_STEP
        shares = sum(tally[winners] * (_WHOLE_POT // winners) for winners in range(1, seats + 1))
        equity = (shares * 10 // deals * 100 + _WHOLE_POT // 2) // _WHOLE_POT
        yield equity, (lost * 1000 + deals // 2) // deals
