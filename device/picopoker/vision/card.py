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


def _are_diagonal(one: Corner, other: Corner) -> bool:
    """Two corners of a long edge face each other too, but each lies straight below the other."""
    return one.cosine(other) < 0 and abs(one.offset(other.x - one.x, other.y - one.y)[0]) > 48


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
                apart = length(one.x - other.x, one.y - other.y)
                if apart > span and _are_diagonal(one, other):
                    span, x, y, self.spanned = apart, (one.x + other.x) >> 1, (one.y + other.y) >> 1, True
        self.x, self.y, self.size, self.legible = x, y, size, legible
        self.height = (13 * (span or 2 * length(x - one.x, y - one.y)) + 22 * size) >> 4
        sums = pooled(corners)
        rank, suit = _best(sums, 0, FIRST_SUIT), _best(sums, FIRST_SUIT, _SCORES)
        self.rank, self.suit = min(rank & 31, 13), suit & 31  # 13 is no rank
        # Corners of one card share a typeface, and so their mistakes: they count for less than their sum.
        self.margin = margin = 3 * (min(rank, suit) >> 5) // (count + 2) >> 5
        self.clear = margin >= _SURE_MARGIN and self.rank < 13 and legible >= _SURELY_LEGIBLE

    def place(self, thing: Corner) -> tuple[int, int]:
        """Where that lies from the centre, in 64ths of the first corner's axes."""
        return self.corners[0].offset(thing.x - self.x, thing.y - self.y)

    def explains(self, thing: Corner) -> bool:
        """Whether that is just one more of its indices, or a faint something in its artwork."""
        x, y, corner, size = self.x, self.y, self.corners[0], thing.size
        if length(thing.x - x, thing.y - y) > self.height:
            return False
        if (
            4 * length(thing.centre[0] - x, thing.centre[1] - y) < 3 * size
            and abs(thing.cosine(corner)) > 13
            and length(thing.x - corner.x, thing.y - corner.y) > size
        ):
            return True
        (across, down), (inwards, lower) = self.place(thing), self.place(corner)
        wider, taller = abs(across) - abs(inwards), abs(down) - abs(lower)
        on_other_diagonal = (across * down < 0) != (inwards * lower < 0)
        return (on_other_diagonal and abs(wider) + abs(taller) < 60) or (
            thing.heat < 16 and max(wider, taller) < 20
        )
