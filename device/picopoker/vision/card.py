"""A card, as its corners together describe it."""

from micropython import const

from picopoker.vision.corner import Corner, length

RANKS, SUITS = "23456789TJQKA", "SHCD"
FIRST_SUIT = const(21)  # among the scores; between the ranks and the suits are letters that are no rank
_SURE_MARGIN = const(72)
_SURELY_LEGIBLE = const(40)


def _best(scores: list[int]) -> tuple[int, int]:
    """Which score is highest, and its lead over the next."""
    top = max(scores)
    where = scores.index(top)
    del scores[where]
    return where, top - max(scores)


class Card:
    spanned = False  # whether opposite corners have been read, which fix where it is

    def __init__(self, corners: list[Corner], scores: list[int]) -> None:
        """`scores` are the sums of the corners'."""
        self.corners, count = corners, len(corners)
        x = y = size = legible = span = 0
        for one in corners:
            centre = one.centre
            x, y, size, legible = x + centre[0], y + centre[1], size + one.size, legible + one.legible
        x, y, size = x // count, y // count, size // count
        for one in corners[:-1]:
            for other in corners[1:]:
                apart, same_side = (
                    length(one.x - other.x, one.y - other.y),
                    (one.right_hand > 0) == (other.right_hand > 0),
                )
                if apart > span and (same_side or count > 2) and one.cosine(other) < 0:
                    span, x, y, self.spanned = apart, (one.x + other.x) >> 1, (one.y + other.y) >> 1, True
        self.x, self.y, self.size, self.legible = x, y, size, legible
        self.height = (13 * (span or 2 * length(x - one.x, y - one.y)) + 22 * size) >> 4
        rank, rank_lead = _best(scores[:FIRST_SUIT])
        self.suit, suit_lead = _best(scores[FIRST_SUIT:])
        self.rank = min(rank, 13)  # 13 is no rank
        # Corners of one card share a typeface, and so their mistakes: they count for less than their sum.
        self.margin = margin = 3 * min(rank_lead, suit_lead) // (count + 2) >> 5
        self.clear = margin >= _SURE_MARGIN and rank < 13 and legible >= _SURELY_LEGIBLE


def pooled(corners: list[Corner]) -> list[int]:
    return list(map(sum, zip(*[corner.scores for corner in corners])))
