"""A card, as its corners together describe it."""

from array import array

import micropython
from micropython import const

from picopoker.vision.corner import Corner, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr16, ptr32

RANKS, SUITS = "23456789TJQKA", "SHCD"
FIRST_SUIT = const(21)  # among the scores; between the ranks and the suits are letters that are no rank
_SURE_MARGIN = const(72)
_SURELY_LEGIBLE = const(40)


_SCORES = const(25)
_sums = array("i", range(_SCORES))


@micropython.viper
def _add(sums: object, scores: object, kept: int) -> int:
    totals = ptr32(sums)
    row = ptr16(scores)
    for at in range(_SCORES):
        totals[at] = totals[at] * kept + (row[at] ^ 32768)  # offset, as viper reads nothing signed
    return 0


@micropython.viper
def _best(sums: object, first: int, end: int) -> int:
    """The highest sum's lead over the next << 5 | its place, counted from `first`."""
    totals = ptr32(sums)
    top = second = where = 0
    for at in range(first, end):
        if totals[at] > top:
            second = top
            top = totals[at]
            where = at - first
        elif totals[at] > second:
            second = totals[at]
    return (top - second) << 5 | where


def pooled(corners: list[Corner]) -> "array[int]":
    """The sums of the corners' scores, all too high by the same amount. The next call overwrites them."""
    kept = 0
    for corner in corners:
        _add(_sums, corner.scores, kept)
        kept = 1
    return _sums


def fit(corners: list[Corner]) -> int:
    """The pooled score of the reading that suits them best."""
    sums = pooled(corners)
    return sums[_best(sums, 0, FIRST_SUIT) & 31] + sums[FIRST_SUIT + (_best(sums, FIRST_SUIT, _SCORES) & 31)]


class Card:
    spanned = False  # whether opposite corners have been read, which fix where it is

    def __init__(self, corners: list[Corner]) -> None:
        self.corners, count = corners, len(corners)
        x = y = size = legible = span = 0
        for one in corners:
            centre = one.centre
            x, y, size, legible = x + centre[0], y + centre[1], size + one.size, legible + one.legible
        x, y, size = x // count, y // count, size // count
        for number in range(1, count):
            one = corners[number]
            for other in corners[:number]:
                apart, same_side = (
                    length(one.x - other.x, one.y - other.y),
                    (one.right_hand > 0) == (other.right_hand > 0),
                )
                if apart > span and (same_side or count > 2) and one.cosine(other) < 0:
                    span, x, y, self.spanned = apart, (one.x + other.x) >> 1, (one.y + other.y) >> 1, True
        self.x, self.y, self.size, self.legible = x, y, size, legible
        self.height = (13 * (span or 2 * length(x - one.x, y - one.y)) + 22 * size) >> 4
        sums = pooled(corners)
        rank, suit = _best(sums, 0, FIRST_SUIT), _best(sums, FIRST_SUIT, _SCORES)
        self.rank, self.suit = min(rank & 31, 13), suit & 31  # 13 is no rank
        # Corners of one card share a typeface, and so their mistakes: they count for less than their sum.
        self.margin = margin = 3 * (min(rank, suit) >> 5) // (count + 2) >> 5
        self.clear = margin >= _SURE_MARGIN and self.rank < 13 and legible >= _SURELY_LEGIBLE
