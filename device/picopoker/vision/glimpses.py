"""What looks saw among overlapping cards. A corner can be lost in the crowd, so a card must explain each."""

from micropython import const

from picopoker.vision.card import BELIEVED, CLEAR, JOKER, UNSETTLED, Cards
from picopoker.vision.corner import FIRST_SUIT, JOINED
from picopoker.vision.search import SURELY_AN_INDEX
from picopoker.vision.table import length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

    from picopoker.vision.search import Search

_PLAIN = const(110)  # a corner's heat and legibility together
_TRACE = const(16)  # its heat, in a cascade's gap
_PLAUSIBLE = const(1280)  # how far a reading may trail the best, in 512ths of log-odds
_MOST_GLIMPSES = const(10)


def _is_any_of(scores: "array[int]", cards: Cards, found: list[int]) -> bool:
    best_suit = max(scores[FIRST_SUIT:])
    least = max(scores[:FIRST_SUIT]) + best_suit - _PLAUSIBLE
    for card in found:
        letter = cards.letter[card]
        if scores[letter] + (scores[FIRST_SUIT + cards.suit[card]] if letter < JOKER else best_suit) >= least:
            return True
    return False


class Glimpses:
    def __init__(self, search: "Search") -> None:
        self._search = search
        # A pose, and its scores if it was legible.
        self._kept: list[tuple[int, int, int, int, array[int] | None]] = []

    def note(self, seen: list[int], gaps: dict[int, int]) -> None:
        """Keep what those corners showed, unless it is a card that has been read, or bare paper in a gap."""
        cards, corners, kept = self._search.cards, self._search.corners, self._kept
        if cards.rows(UNSETTLED):
            clear = cards.with_flag(CLEAR)
            for row in seen:
                heat, legible, paper = corners.heat[row], corners.legible[row], gaps.get(row)
                if max(heat, legible) + legible > _PLAIN:  # the very highest heat wraps around
                    scores = corners.pooled([row])
                    if not _is_any_of(scores, cards, clear):
                        kept.append(corners.pose(row) + (scores[:],))
                elif paper and (heat > _TRACE or 7 * abs((corners.exposure[row] >> 16) - paper) > paper):
                    kept.append(corners.pose(row) + (None,))
            del kept[:-_MOST_GLIMPSES]
        gaps.clear()

    def leave_leads(self) -> None:
        """Each that no card explains becomes a hot lead, which the report takes for a missed card."""
        search = self._search
        cards = search.cards
        for x, y, down_x, down_y, seen in self._kept:
            size = length(down_x, down_y)
            if seen:
                sizes = [cards.size[card] for card in cards.near(x, y, 4 * size, UNSETTLED)]
                doubtful = any([4 * size < 5 * other < 6 * size for other in sizes]) and not _is_any_of(
                    seen, cards, cards.rows(BELIEVED)
                )
            else:
                doubtful = not search.corners.near(x, y, size >> 2, JOINED)
            if doubtful and search.leads.add(x, y, down_x, down_y, SURELY_AN_INDEX) < 0:
                search.cut_short = True
