"""Cards, as their corners together describe them."""

import micropython
from micropython import const

from picopoker.vision.corner import FIRST_SUIT, JOINED, MOST_CORNERS, SCORES, Corners
from picopoker.vision.table import Spots, Table, columns, held

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

RANKS, SUITS = "23456789TJQKA", "SHCD"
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
COVERED = const(8)  # it and another lie well over each other, and so might hide a third
PROBED = const(16)  # the corner opposite its only one has been asked for
_SAME_PLACE = const(40)  # in 64ths of an index, across and down together
# How far beyond its own indices another's must lie to be clear of the card, in 64ths of an index.
_SIDE_EDGE = const(32)
_END_EDGE = const(56)
_LAST = const(255)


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


class Cards(Table):
    """A card has the row of its first corner. `letter` is the row of scores that it prints, or STRANGER."""

    def __init__(self, corners: Corners, thresholds: dict[str, int]) -> None:
        rows = MOST_CORNERS
        super().__init__(rows)
        self.corners, self._least = corners, thresholds
        # The margin is its reading's lead over the next likeliest.
        self.height, self.legible, self.margin = columns(rows, 3)
        self.letter, self.suit, self.flags = bytearray(rows), bytearray(rows), bytearray(rows)
        self._next = bytearray(rows)  # of each corner, another of the same card

    def corners_of(self, card: int) -> list[int]:
        rows = [card]
        while (card := self._next[card]) != _LAST:
            rows.append(card)
        return rows

    def with_flag(self, flag: int) -> list[int]:
        return [card for card in self.rows(BELIEVED) if self.flags[card] & flag]

    def form(self, rows: list[int], flags: int = 0) -> int:
        """Make a card of those corners, in place of any that they were part of."""
        corners, card, count = self.corners, rows[0], len(rows)
        x = y = size = legible = span = 0
        following = _LAST
        for row in reversed(rows):
            self.kind[row], self._next[row], corners.kind[row], following = 0, following, JOINED, row
            x, y = x + corners.centre_x[row], y + corners.centre_y[row]
            size, legible = size + corners.size[row], legible + corners.legible[row]
        x, y, size = x // count, y // count, size // count
        for number in range(1, count):
            row = rows[number]
            for other in rows[:number]:
                apart = corners.apart(row, corners.x[other], corners.y[other])
                # Two corners of a long edge face each other too, but each lies straight below the other.
                if apart > span and corners.cosine(row, other) < 0 and abs(corners.step(row, other)[0]) > 64:
                    x, y = (corners.x[row] + corners.x[other]) >> 1, (corners.y[row] + corners.y[other]) >> 1
                    span, flags = apart, flags | SPANNED
        self.kind[card], self.x[card], self.y[card], self.size[card] = SUSPECT, x, y, size
        self.height[card] = held((13 * (span or 2 * corners.apart(card, x, y)) + 22 * size) >> 4)
        self.legible[card], self.flags[card] = legible, flags
        self._read(card, rows)
        return card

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
        if margin >= self._least["margin"] and self.legible[card] >= self._least["legible"]:
            self.flags[card] |= CLEAR if MEANINGS[letter & 31] != NO_RANK else 0

    def fit(self, rows: list[int]) -> int:
        """The pooled score of the reading that suits those corners best."""
        sums = self.corners.pooled(rows)
        return sums[_best(sums, 0, FIRST_SUIT) & 31] + sums[_best(sums, FIRST_SUIT, SCORES) & 31]

    def keep_one_corner(self, card: int) -> None:
        self.corners.free(self.corners_of(card)[1:])
        self._next[card] = _LAST

    def place(self, card: int, x: int, y: int) -> tuple[int, int]:
        """Where that lies from the centre, in 64ths of the first corner's axes."""
        return self.corners.offset(card, x - self.x[card], y - self.y[card])

    def explains(self, card: int, spots: Spots, row: int, faint: bool) -> bool:
        """Whether that is just one more of its indices, or a faint something in its artwork."""
        corners = self.corners
        across, down = self.place(card, spots.x[row], spots.y[row])
        inwards, lower = self.place(card, corners.x[card], corners.y[card])
        wider, taller = abs(across) - abs(inwards), abs(down) - abs(lower)
        if faint and wider < 12 and taller < 12:
            return True
        if spots.heat[row] < self._least["heat"] and wider < _SIDE_EDGE and taller < _END_EDGE:
            return True  # a hint on its very edge has no room to peep from under it
        same_way = spots.down_x[row] * corners.down_x[card] + spots.down_y[row] * corners.down_y[card] > 0
        return (
            abs(wider) + abs(taller) < _SAME_PLACE
            and same_way == (down < 0)
            and (spots.right_hand[row] > 0) == (across * down < 0)
        )
