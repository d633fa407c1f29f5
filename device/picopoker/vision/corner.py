"""What is known of the corners of cards: where each one's index lies, and what it reads as."""

from array import array

import micropython
from micropython import const

from picopoker.vision.table import Frames, columns, held, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

MOST_CORNERS = const(42)
LARGEST_INDEX = const(6000)
# Kinds of corner: not yet gathered since its last look, too badly framed to read, and part of a card.
LOOSE = const(1)
BLUR = const(2)
JOINED = const(4)
# The rows of scores are the ranks, the letters 1VDRBHCUE and Kn, a joker, the suits and another game's suit.
FIRST_SUIT = const(24)
SCORES = const(29)
NO_OPINION = const(96 * 64)
_SUIT_SCORES = const(5)
# A corner's `taught` is 0, or else the rank that a lesson vouches for, above one of these.
CONFIRMED = const(1)  # the pack reads that rank too
SUGGESTED = const(2)  # it reads another, which would be right in another deck
RESCUED = const(3)
TAUGHT_KIND = const(0b11)
TAUGHT_RANK_SHIFT = const(2)
DISPUTED = const(0xFC)  # or it is this, which is no rank: the lessons leave it in doubt

_sums = array("i", range(SCORES))


@micropython.viper
def _store(scores: object, first: int, count: int, stored: object, row: int) -> int:
    """From 512ths of log-odds to a byte of eighths, with 96 for zero."""
    levels = ptr8(stored)
    for at in range(count):
        level = (int(scores[first + at]) + NO_OPINION + 32) >> 6  # type: ignore[index]
        if level >> 8:
            level = 255 if level > 0 else 0
        levels[row * count + at] = level
    return 0


@micropython.viper
def _add(first: int, count: int, stored: object, row: int, kept: int) -> int:
    totals = ptr32(_sums)
    levels = ptr8(stored)
    for at in range(count):
        totals[first + at] = totals[first + at] * kept + levels[row * count + at] * 64
    return 0


class Corners(Frames):
    """`down` spans the index's rank and suit, and `across` is as long on the card, to their right."""

    def __init__(self) -> None:
        rows = MOST_CORNERS
        self._letters, self._suits = bytearray(rows * FIRST_SUIT), bytearray(rows * _SUIT_SCORES)
        super().__init__(rows)
        # Beliefs: that the last patch was framed well enough to read, that the index's card lies to its left,
        # and that its letter is none that the board knows.
        self.legible, self.right_hand, self.strange = columns(rows, 3)
        self.centre_x, self.centre_y = columns(rows, 2)  # of its card
        self.inwards = columns(rows, 1)[0]  # and how far aside that lies, in 64ths of the index
        # The belief that the index of a card on top lies close by, and where.
        self.followed, self.next_x, self.next_y = columns(rows, 3)
        self.exposure = array("i", bytes(4 * rows))  # see `pixels.even_out`
        self.looks, self.taught = bytearray(rows), bytearray(rows)

    def add(self, x: int, y: int, down_x: int, down_y: int, heat: int = 0) -> int:
        row = super().add(x, y, down_x, down_y, heat)
        if row >= 0:
            self.across_x[row], self.across_y[row] = down_y, -down_x
            self.looks[row] = self.taught[row] = self.legible[row] = self.exposure[row] = 0
        return row

    def moved(self, row: int, across: int, down: int) -> tuple[int, int]:
        """The place that far away, in 64ths of the corner's axes."""
        return (
            held(self.x[row] + (across * self.across_x[row] + down * self.down_x[row] >> 6)),
            held(self.y[row] + (across * self.across_y[row] + down * self.down_y[row] >> 6)),
        )

    def step(self, row: int, other: int) -> tuple[int, int]:
        return self.offset(row, self.x[other] - self.x[row], self.y[other] - self.y[row])

    def apart(self, row: int, x: int, y: int) -> int:
        return length(self.x[row] - x, self.y[row] - y)

    def patch(self, row: int) -> list[int]:
        """32 by 48 pixels with the index, 32 tall, in the middle."""
        x, y = self.moved(row, -32, -48)
        return [
            32 * x,
            32 * y,
            self.across_x[row],
            self.across_y[row],
            self.down_x[row],
            self.down_y[row],
            32,
            48,
        ]

    def score(self, row: int, scores: list[int]) -> None:
        _store(scores, 0, FIRST_SUIT, self._letters, row)
        _store(scores, FIRST_SUIT, _SUIT_SCORES, self._suits, row)

    def pooled(self, rows: list[int]) -> "array[int]":
        """The sums of those corners' scores, in 512ths of log-odds. The next call overwrites them.

        Each corner adds NO_OPINION as well, since 64-bit viper reads nothing signed.
        """
        kept = 0
        for row in rows:
            _add(0, FIRST_SUIT, self._letters, row, kept)
            _add(FIRST_SUIT, _SUIT_SCORES, self._suits, row, kept)
            kept = 1
        return _sums
