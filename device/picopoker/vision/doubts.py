"""What a finished search leaves in doubt, and what the cards that it read explain."""

from micropython import const

from picopoker.vision.card import (
    BELIEVED,
    CLEAR,
    COVERED,
    IN_SIGHT,
    JOKER,
    NO_RANK,
    SETTLED,
    SPANNED,
    SUSPECT,
    UNSETTLED,
    Cards,
)
from picopoker.vision.corner import BLUR, JOINED
from picopoker.vision.search import SURELY_A_CARD, SURELY_AN_INDEX

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.search import Search
    from picopoker.vision.table import Spots

# A card's margin may fall this far short of the pack's, if each of its corners is this legible.
_LENIENCE = const(16)
_VERY_LEGIBLE = const(80)
_SURELY_LEFT = const(-80)
_MERE_HUNCH = const(40)  # a margin
_TWO_GOOD_CORNERS = const(100)  # their legibility
_SUSPICIOUS = const(64)  # an illegible corner's heat
_LIKELY_A_CARD = const(12)  # a mark's heat, where cards overlap and so make false ones
# What a suspect's heat and half of its legibility and margin must come to, and what counts against it.
_BELIEVABLE = const(56)
_OTHER_SIZE = const(184)  # times the difference from its neighbour's size over their sum
_ASKEW = const(24)
_NO_RANK_AT_ALL = const(32)


def accept(cards: Cards, usual_margin: int) -> None:
    """Once there is nothing left to look at, a narrower margin will do if the print is very legible."""
    for card in cards.rows(UNSETTLED):
        if (
            cards.margin[card] >= usual_margin - _LENIENCE
            and cards.letter[card] < NO_RANK
            and cards.legible[card] >= _VERY_LEGIBLE * len(cards.corners_of(card))
        ):
            cards.flags[card] |= CLEAR


def _is_suspicious(cards: Cards, suspect: int) -> bool:
    """An index is likelier to be real if it is of the same size as its neighbour's, and lies as that does."""
    corners, size = cards.corners, cards.size[suspect]
    x, y = cards.x[suspect], cards.y[suspect]
    if cards.flags[suspect] & SPANNED and cards.near(x, y, size, SETTLED):
        return False  # the other diagonal of a card with four indices
    belief = max(corners.heat[suspect], corners.legible[suspect])  # the very highest heat wraps around
    belief += cards.legible[suspect] + cards.margin[suspect] >> 1
    if clear := cards.with_flag(CLEAR):
        x, y = corners.x[suspect], corners.y[suspect]
        nearest = (
            min([corners.apart(row, x, y) << 8 | row for card in clear for row in cards.corners_of(card)])
            & 255
        )
        belief -= _OTHER_SIZE * abs(size - corners.size[nearest]) // (size + corners.size[nearest])
        belief -= _ASKEW * (corners.cosine(suspect, nearest) < 14) + _NO_RANK_AT_ALL * (
            cards.letter[suspect] >= JOKER
        )
    return belief > _BELIEVABLE


def _is_faceless(search: "Search", card: int) -> bool:
    """Whether something hides its face that is neither a card that was read nor the edge of the photo."""
    cards, marks = search.cards, search.marks
    x, y, edge = cards.x[card], cards.y[card], cards.height[card] >> 2
    return (
        not cards.flags[card] & (SPANNED | IN_SIGHT)
        and (len(cards.corners_of(card)) == 1 or cards.legible[card] < _TWO_GOOD_CORNERS)
        and edge < x < search.width - edge
        and edge < y < search.height - edge
        and len(cards.near(x, y, 4 * edge, BELIEVED)) == 1
        and not any([marks.heat[mark] >= SURELY_A_CARD for mark in marks.near(x, y, edge * 4 // 3)])
    )


def is_hunch(search: "Search", card: int) -> bool:
    """A doubtful index with no face beside it, or on far darker paper than the rest, is only unexplained."""
    cards, exposure = search.cards, search.corners.exposure
    if cards.flags[card] & (CLEAR | IN_SIGHT) or not (clear := cards.with_flag(CLEAR)):
        return False
    if 3 * (exposure[card] >> 16) < 2 * min([exposure[other] >> 16 for other in clear]):
        return True
    return (cards.margin[card] < _MERE_HUNCH or cards.letter[card] >= JOKER) and _is_faceless(search, card)


def _may_deceive(search: "Search", card: int) -> bool:
    cards, corners = search.cards, search.corners
    if not cards.flags[card] & COVERED:
        return _is_faceless(search, card) or is_hunch(search, card)
    # In a cascade, one card's rank, upside down, and the next one's suit can pass for a third card.
    x, y = corners.moved(card, 0, -32)
    for other in corners.near(x, y, corners.size[card] // 3, JOINED):
        if corners.cosine(card, other) < -12 and cards.kind[other] != SUSPECT:
            return True
    # In a fan, two copies of a card can pass for one with four indices.
    ways = [
        corners.cosine(row, card) > 0
        for row in cards.corners_of(card)
        if corners.right_hand[row] < _SURELY_LEFT
    ]
    return len(set(ways)) < len(ways) or is_hunch(search, card)


def _may_be_a_card(search: "Search", mark: int) -> bool:
    """The strip that shows of a covered card can pass for a small card that lies across it."""
    cards, corners, marks = search.cards, search.corners, search.marks
    x, y, down_x, down_y = marks.pose(mark)
    size = marks.size[mark]
    for card in cards.near(x, y, size, BELIEVED):
        along = abs(down_x * corners.down_x[card] + down_y * corners.down_y[card])
        if 4 * size < 3 * cards.height[card] and along < size * corners.size[card] >> 1:
            across, down = cards.place(card, x, y)
            inwards, lower = cards.place(card, corners.x[card], corners.y[card])
            if abs(across) < abs(inwards) + 20 and abs(down) < abs(lower) + 40:
                return False
    return marks.heat[mark] >= (_LIKELY_A_CARD if cards.with_flag(COVERED) else 0)


def unexplained(search: "Search") -> "list[tuple[Spots, int]]":
    """Whatever may be another card."""
    cards, corners = search.cards, search.corners
    rows = [card for card in cards.rows(SUSPECT) if _is_suspicious(cards, card)]
    rows += [card for card in cards.rows(UNSETTLED) if _may_deceive(search, card)]
    rows += [row for row in corners.rows(BLUR) if corners.heat[row] > _SUSPICIOUS]
    spots: list[tuple[Spots, int]] = [(corners, row) for row in rows]
    spots += [(search.leads, lead) for lead in search.leads.hottest(SURELY_AN_INDEX)]
    return spots + [(search.marks, mark) for mark in search.unexplained() if _may_be_a_card(search, mark)]
