"""Cards, as their corners together describe them."""

import micropython
from micropython import const

from picopoker.vision.corner import FIRST_SUIT, JOINED, MOST_CORNERS, SCORES, TAUGHT_RANK_SHIFT, Corners
from picopoker.vision.table import Frames, columns, held

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

    from picopoker.vision.locate import Pose

RANKS, SUITS = "23456789TJQKA", "SHCD"
JACK = const(9)
QUEEN = const(10)
NO_RANK = const(13)
# Rows of scores.
LETTER_V = const(14)
JOKER = const(23)
STRANGER = const(28)
# Rows that mean the same are no rivals. A V is a jack or a queen, which only a whole photo can tell.
MEANINGS = b"\0\1\2\3\4\5\6\7\10\11\12\13\14\14\16\12\13\11\13\15\15\14\11\17\20\21\22\23\24"
# Kinds of card. A suspect may be a trick of the artwork. A settled card needs no more looks.
SUSPECT = const(1)
UNSETTLED = const(2)
SETTLED = const(4)
BELIEVED = const(6)
# Its flags.
CLEAR = const(1)  # it has been read beyond doubt
SPANNED = const(2)  # opposite corners have been read, which fix where it is
IN_SIGHT = const(4)  # a view showed its face
COVERED = const(8)  # it and another overlap
# From an index's centre to its card's edges, in 64ths of the index.
SIDE_MARGIN = const(21)
END_MARGIN = const(45)
_WIDEST = const(300)  # and to its centre, at most
_TALLEST = const(400)
_STRANGE = const(-16)  # the belief in an unknown letter, from which a reading is doubted
_LAST = const(255)  # ends a card's chain of corners


@micropython.viper
def _best(sums: object, first: int, end: int) -> int:
    """The highest sum's lead over the next that means something else << 5 | its row."""
    totals = ptr32(sums)
    meanings = ptr8(MEANINGS)
    top = first
    lead = 1 << 20
    for at in range(first, end):
        if totals[at] > totals[top]:
            top = at
    for at in range(first, end):
        if totals[top] - totals[at] < lead and meanings[at] != meanings[top]:
            lead = totals[top] - totals[at]
    return lead << 5 | top


class Cards(Frames):
    """A card has the row of its first corner. Its axes are the mean of its corners', turned as the first's.

    `letter` is the row of scores that it prints, or STRANGER.
    """

    def __init__(self, corners: Corners, thresholds: dict[str, int]) -> None:
        rows = MOST_CORNERS
        super().__init__(rows)
        self.corners, self._least = corners, thresholds
        # The margin is its reading's lead over the next likeliest.
        self.height, self.legible, self.margin = columns(rows, 3)
        # How far its indices lie from its centre, in 64ths of its axes.
        self.inwards, self.lower = columns(rows, 2)
        self.letter, self.suit, self.flags = bytearray(rows), bytearray(rows), bytearray(rows)
        self._next = bytearray(rows)  # of each corner, another of the same card

    def corners_of(self, card: int) -> list[int]:
        rows = [card]
        while (card := self._next[card]) != _LAST:
            rows.append(card)
        return rows

    def seems_unknown(self, card: int) -> bool:
        """Whether the pack takes its letter for one that it has never seen."""
        return bool(sum([self.corners.strange[row] for row in self.corners_of(card)]) >= _STRANGE)

    def vouched(self, card: int) -> int:
        """The `taught` of a corner that a lesson takes for the card's rank, or 0."""
        taught, rank = self.corners.taught, MEANINGS[self.letter[card]]
        return max(
            [taught[row] * (taught[row] >> TAUGHT_RANK_SHIFT == rank) for row in self.corners_of(card)]
        )

    def with_flag(self, flag: int) -> list[int]:
        return [card for card in self.rows(BELIEVED) if self.flags[card] & flag]

    def form(self, rows: list[int]) -> int:
        """Make a card of those corners, in place of any that they were part of."""
        corners, card, count = self.corners, rows[0], len(rows)
        x = y = size = legible = flags = span = across_x = across_y = down_x = down_y = 0
        following = _LAST
        for row in reversed(rows):
            self.kind[row], self._next[row], corners.kind[row], following = 0, following, JOINED, row
            x, y = x + corners.centre_x[row], y + corners.centre_y[row]
            size, legible = size + corners.size[row], legible + corners.legible[row]
            way = 1 if row == card or corners.cosine(row, card) > 0 else -1
            across_x, across_y = (
                across_x + way * corners.across_x[row],
                across_y + way * corners.across_y[row],
            )
            down_x, down_y = down_x + way * corners.down_x[row], down_y + way * corners.down_y[row]
        self.across_x[card], self.across_y[card] = across_x // count, across_y // count
        self.down_x[card], self.down_y[card] = down_x // count, down_y // count
        x, y, size = x // count, y // count, size // count
        for number in range(1, count):
            row = rows[number]
            for other in rows[:number]:
                apart = corners.apart(row, corners.x[other], corners.y[other])
                # Two corners of a long edge face each other too, but each lies straight below the other.
                if apart > span and corners.cosine(row, other) < 0 and abs(corners.step(row, other)[0]) > 64:
                    x, y = (corners.x[row] + corners.x[other]) >> 1, (corners.y[row] + corners.y[other]) >> 1
                    span, flags = apart, flags | SPANNED
        self.kind[card], self.size[card], self.legible[card], self.flags[card] = SUSPECT, size, legible, flags
        self.centre_on(card, x, y)
        self._read(card, rows)
        return card

    def centre_on(self, card: int, x: int, y: int) -> None:
        corners = self.corners
        self.x[card], self.y[card] = x, y
        inwards, lower = self.offset(card, x - corners.x[card], y - corners.y[card])
        self.inwards[card], self.lower[card] = max(-_WIDEST, min(inwards, _WIDEST)), min(abs(lower), _TALLEST)
        self.height[card] = held((self.lower[card] + END_MARGIN) * self.size[card] >> 5)

    def _read(self, card: int, rows: list[int]) -> None:
        sums = self.corners.pooled(rows)
        letter, suit = _best(sums, 0, FIRST_SUIT), _best(sums, FIRST_SUIT, SCORES)
        lead = min(letter, suit)
        if letter & 31 == JOKER:
            lead, suit = letter, FIRST_SUIT
        elif suit & 31 == STRANGER:
            lead, letter, suit = suit, STRANGER, FIRST_SUIT
        self.letter[card], self.suit[card] = letter & 31, (suit & 31) - FIRST_SUIT
        # Corners of one card share a typeface, and so their mistakes: they count for less than their sum.
        self.margin[card] = margin = 3 * (lead >> 5) // (len(rows) + 2) >> 5
        is_known = not self.seems_unknown(card) or self.vouched(card)
        if is_known and margin >= self._least["margin"] and self.legible[card] >= self._least["legible"]:
            self.flags[card] |= CLEAR if MEANINGS[letter & 31] != NO_RANK else 0

    def fit(self, rows: list[int]) -> int:
        """The pooled score of the reading that suits those corners best."""
        sums = self.corners.pooled(rows)
        return sums[_best(sums, 0, FIRST_SUIT) & 31] + sums[_best(sums, FIRST_SUIT, SCORES) & 31]

    def keep_one_corner(self, card: int) -> None:
        self.corners.free(self.corners_of(card)[1:])
        self._next[card] = _LAST

    def place(self, card: int, x: int, y: int) -> tuple[int, int]:
        """Where that lies from the centre, in 64ths of its axes."""
        return self.offset(card, x - self.x[card], y - self.y[card])

    def quarter(self, card: int, x: int, y: int) -> tuple[bool, bool]:
        across, down = self.place(card, x, y)
        return across > 0, down > 0

    def beyond(self, card: int, x: int, y: int) -> tuple[int, int]:
        """How far that lies outside the box of its indices, across and down, in 64ths of its axes."""
        across, down = self.place(card, x, y)
        return abs(across) - abs(self.inwards[card]), abs(down) - self.lower[card]

    def sides(self, card: int, beyond: int = 0) -> "Pose":
        """The steps from its centre to the middle of a side, and of an end."""
        wide, tall = abs(self.inwards[card]) + SIDE_MARGIN + beyond, self.lower[card] + END_MARGIN + beyond
        return (
            wide * self.across_x[card] >> 6,
            wide * self.across_y[card] >> 6,
            tall * self.down_x[card] >> 6,
            tall * self.down_y[card] >> 6,
        )
