"""A card, as its corners together describe it."""

from micropython import const

from picopoker.vision.corner import Corner, length
from picopoker.vision.templates import FIRST_SUIT, NO_RANK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

SURE_MARGIN = const(72)
_SURELY_LEGIBLE = const(40)


def _best(scores: "Sequence[int]") -> tuple[int, int]:
    """Which score is highest, and its lead over the next."""
    ranked = sorted(scores)
    return list(scores).index(ranked[-1]), ranked[-1] - ranked[-2]


class Card:
    def __init__(self, corners: list[Corner]) -> None:
        first, count = corners[0], len(corners)
        self.corners, scores = corners, first.scores
        x = y = size = legible = 0
        for corner in corners:
            centre_x, centre_y = corner.card_centre()
            x, y, size, legible = x + centre_x, y + centre_y, size + corner.size, legible + corner.legible
        self.x, self.y, self.size, self.legible = x // count, y // count, size // count, legible
        self.height = (2 * first.lower + 22) * self.size >> 4
        self.spanned = False  # whether opposite corners have been read, which fix where it is
        if count > 1:
            # Corners of one card share a typeface, and so their mistakes: they count for less than their sum.
            scores = [3 * total // (count + 2) for total in map(sum, zip(*[c.scores for c in corners]))]
            pairs = [
                (length(a.x - b.x, a.y - b.y), a, b) for a in corners for b in corners if a.cosine(b) < 0
            ]
            if pairs:
                span, one, other = max(pairs, key=lambda pair: pair[0])
                if count > 2 or (one.right_hand > 0) == (other.right_hand > 0):  # a diagonal
                    self.x, self.y = (one.x + other.x) // 2, (one.y + other.y) // 2
                    self.spanned = True
                    self.height = 13 * span // 16 + self.size * 11 // 8
        self.scores = scores
        self.rank, rank_lead = _best(scores[:FIRST_SUIT])
        self.suit, suit_lead = _best(scores[FIRST_SUIT:])
        self.margin = min(rank_lead, suit_lead)
        self.clear = self.margin >= SURE_MARGIN and self.rank != NO_RANK and legible >= _SURELY_LEGIBLE

    def distance(self, x: int, y: int) -> int:
        return length(x - self.x, y - self.y)

    def half_sides(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """From the centre to the middle of a long side, and of a short one."""
        corner = max(self.corners, key=lambda corner: corner.legible)
        (across_x, across_y), (down_x, down_y) = corner.across, corner.down
        x, y, area = self.x - corner.x, self.y - corner.y, (across_x * down_y - across_y * down_x) // 64 or 1
        inwards, lower = (x * down_y - y * down_x) // area, (y * across_x - x * across_y) // area
        return corner.offset(min(abs(inwards), 200) + 21, 0), corner.offset(0, min(abs(lower), 280) + 45)
