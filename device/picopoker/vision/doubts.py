"""The reckoning: whatever any witness saw that the cards which were read do not account for."""

from micropython import const

from picopoker.vision import witness
from picopoker.vision.card import BELIEVED, CLEAR, COVERED, SPANNED, SUSPECT, UNSETTLED
from picopoker.vision.corner import BLUR, JOINED
from picopoker.vision.gather import WELL_FRAMED, is_part_of_another
from picopoker.vision.search import INDICES_A_CARD, OPEN
from picopoker.vision.table import PARALLEL, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Cards
    from picopoker.vision.corner import Corners
    from picopoker.vision.search import Search
    from picopoker.vision.table import Spots

    Gap = tuple[int, int, int]  # where a card may be, and how tall it would be

# Each pair is what is worth a closer look, and what is worth a question once there has been one.
_PIECE_WEIGHT = (8, 20)  # of a piece of face
_OVERLAID_WEIGHT = (7, 24)  # of one on a card that was read
_STRIP_WEIGHT = (7, 15)  # and of one just beside a card
_MARK_HEAT = (0, 10)
_LEAD_HEAT = (20, 48)
_NEXT_BELIEF = (8, 20)  # of a corner, that another index lies close by
_CORNER_BELIEF = (50, 94)  # its heat and half its legibility
_CROWDED_BELIEF = (50, 68)  # the same among many covered cards, whose faces hide any that is lost
_MANY_COVERED = const(6)
_ASKEW = const(30)  # what a corner's belief loses if it does not lie as the nearest card does
# In 64ths of an index.
_STRIP_WIDTH = const(110)
_SAME_INDEX = const(26)
_AT_A_CORNER = const(24)
_NEXT_REACH = const(46)
# The sizes at which something may be one of the deck, in sixteenths of the nearest card's.
_SMALLEST = const(6)
_SMALLEST_MARK = const(10)  # a chip passes for a smaller card
_LARGEST = const(36)


def _is_lone(cards: "Cards", marks: "Spots", mark: int) -> bool:
    x, y, size = marks.x[mark], marks.y[mark], marks.size[mark]
    if cards.near(x, y, size // 3, BELIEVED):
        return False
    for card in cards.near(x, y, size, BELIEVED):  # a part of a large card can pass for a small one
        if (cards.flags[card] & SPANNED or 4 * size < 3 * cards.height[card]) and max(
            cards.beyond(card, x, y)
        ) < 0:
            return False
    return True


def lone_marks(search: "Search", least: int) -> list[int]:
    """The marks where no card has been read."""
    return [mark for mark in search.marks.hottest(least, OPEN) if _is_lone(search.cards, search.marks, mark)]


def _centres(search: "Search", is_final: bool) -> "list[Gap]":
    marks = search.marks
    return [(marks.x[row], marks.y[row], marks.size[row]) for row in lone_marks(search, _MARK_HEAT[is_final])]


def _faces(search: "Search", is_final: bool) -> "list[Gap]":
    cards, found = search.cards, []
    for weight, x, y, height in witness.unaccounted(search.views, cards, _STRIP_WEIGHT[is_final]):
        distances = [max(cards.beyond(card, x, y)) for card in cards.near(x, y, 2 * height, BELIEVED)]
        distance = min(distances + [_STRIP_WIDTH])
        least = (
            _OVERLAID_WEIGHT if distance <= 0 else _STRIP_WEIGHT if distance < _STRIP_WIDTH else _PIECE_WEIGHT
        )
        if weight >= least[is_final]:
            found.append((x, y, height))
    return found


def _is_taken(search: "Search", lead: int) -> bool:
    """Whether it is an index that has been read, or a corner of a card that has."""
    cards, leads = search.cards, search.leads
    x, y, size = leads.x[lead], leads.y[lead], leads.size[lead]
    return bool(search.corners.near(x, y, size * _SAME_INDEX >> 6, JOINED)) or any(
        [
            length(*cards.beyond(card, x, y)) < _AT_A_CORNER
            for card in cards.near(x, y, INDICES_A_CARD * size, BELIEVED)
        ]
    )


def _belief(cards: "Cards", clear: list[int], corner: int) -> int:
    """That a corner which is no card's is an index all the same."""
    corners = cards.corners
    belief = corners.heat[corner] + (corners.legible[corner] >> 1)
    if clear:
        card, size = cards.nearest(clear, corners.x[corner], corners.y[corner]), corners.size[corner]
        if not 3 * cards.size[card] < 5 * size < 9 * cards.size[card]:
            return 0
        belief -= _ASKEW * (abs(corners.cosine(corner, card)) < PARALLEL)
    return belief


def _lacks_its_next(corners: "Corners", row: int, least: int) -> bool:
    """Whether it told of an index close by, and none has been read there."""
    if corners.followed[row] <= least or corners.legible[row] <= WELL_FRAMED:
        return False
    reach = corners.size[row] * _NEXT_REACH >> 6
    return not [
        other
        for other in corners.near(corners.next_x[row], corners.next_y[row], reach, JOINED)
        if other != row
    ]


def _is_second_reading(cards: "Cards", card: int) -> bool:
    if not cards.flags[card] & SPANNED:
        return cards.kind[card] == UNSETTLED and is_part_of_another(cards, card)
    near = cards.near(cards.x[card], cards.y[card], cards.size[card] >> 1, BELIEVED)
    return len(near) > 1 and any([other > card and cards.flags[other] & SPANNED for other in near])


def _indices(search: "Search", is_final: bool) -> "list[Gap]":
    """Corners that could not be read or told of another, two readings of one card, and idle leads."""
    cards, corners, leads = search.cards, search.corners, search.leads
    unread, clear = corners.rows(BLUR) + cards.rows(SUSPECT), cards.with_flag(CLEAR)
    least = _CROWDED_BELIEF if len(cards.with_flag(COVERED)) >= _MANY_COVERED else _CORNER_BELIEF
    rows = [row for row in unread if _belief(cards, clear, row) > least[is_final]]
    rows += [row for row in corners.rows(JOINED) if _lacks_its_next(corners, row, _NEXT_BELIEF[is_final])]
    rows += [card for card in cards.rows(BELIEVED) if _is_second_reading(cards, card)]
    return [(corners.x[row], corners.y[row], INDICES_A_CARD * corners.size[row]) for row in rows] + [
        (leads.x[row], leads.y[row], INDICES_A_CARD * leads.size[row])
        for row in leads.hottest(_LEAD_HEAT[is_final])
        if not _is_taken(search, row)
    ]


def gaps(search: "Search", is_final: bool) -> "list[Gap]":
    """Where to look closer, or once there is no more to look at, what to ask about."""
    cards, found = search.cards, []
    clear = cards.with_flag(CLEAR)
    for find, smallest in ((_centres, _SMALLEST_MARK), (_faces, _SMALLEST), (_indices, _SMALLEST)):
        for x, y, height in find(search, is_final):
            usual = cards.height[cards.nearest(clear, x, y)] if clear else height
            if not is_final or smallest * usual <= 16 * height < _LARGEST * usual:
                found.append((x, y, usual))
    return found
