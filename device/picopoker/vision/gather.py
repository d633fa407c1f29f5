"""After a look: which corners are indices, which cards they make, and which of those need no more looks."""

from micropython import const

from picopoker.vision.card import (
    BELIEVED,
    CLEAR,
    COVERED,
    END_MARGIN,
    IN_SIGHT,
    SETTLED,
    SIDE_MARGIN,
    SPANNED,
    SUSPECT,
    UNSETTLED,
)
from picopoker.vision.corner import BLUR, JOINED, LOOSE, MOST_CORNERS
from picopoker.vision.fuse import fuse
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.search import CLAIMED, FOLLOWED, INDICES_A_CARD
from picopoker.vision.table import highest_first, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Cards
    from picopoker.vision.search import Search
    from picopoker.vision.table import Spots

MOST_LOOKS = const(3)  # at one corner
# A corner's legibility: below which even its last look is no use, at which any look is, and at which a
# third would add nothing.
_ILLEGIBLE = const(-16)
_FAIRLY_FRAMED = const(12)
WELL_FRAMED = const(40)
_FAINT = const(30)  # a corner's heat and legibility together
_BELIEVABLE = const(180)  # a card's heat, legibility and margin together
_PLAIN_MARGIN = const(90)  # enough from one corner, if the card's face is in sight
AMPLE_MARGIN = const(112)  # and if it is covered, or badly framed
_FACE_IN_SIGHT = const(12)  # a mark's heat
# In 64ths of an index: how far something may lie from where a card has its indices, and still be the card's.
_ON_THE_EDGE = const(16)
_AT_A_CORNER = const(16)
_LEAD_AT_A_CORNER = const(24)
_TOUCHING = const(14)  # and how far two outlines may cross without their cards overlapping


def gather(search: "Search") -> None:
    corners, cards = search.corners, search.cards
    fuse(cards, _sift(search))
    _believe(cards)
    stirred = cards.rows(UNSETTLED)
    for card in stirred:
        _find_face(cards, search.marks, card)
    for card in stirred:
        _find_overlaps(cards, card)
    for card in stirred:
        _settle(search, card)
    _drop_artwork(cards)
    search.wanted, search.progress["found"] = [], len(cards.rows(BELIEVED))
    for card in cards.rows(SETTLED) + cards.with_flag(CLEAR):  # make room for the next look
        if len(corners.rows()) <= MOST_CORNERS - MOST_PATCHES:
            break
        cards.keep_one_corner(card)


def _sift(search: "Search") -> list[int]:
    """The corners that are legible and new. Cards whose corners have been seen again are taken apart."""
    corners, cards, leads, legible = search.corners, search.cards, search.leads, []
    for corner in search.wanted:
        corners.kind[corner] = LOOSE
    for card in cards.rows(SUSPECT | UNSETTLED):
        rows = cards.corners_of(card)
        if LOOSE in [corners.kind[row] for row in rows]:
            cards.kind[card] = 0
            for row in rows:
                corners.kind[row] = LOOSE
    for corner in highest_first(corners.rows(LOOSE), corners.legible):
        x, y, reach = corners.x[corner], corners.y[corner], corners.size[corner] >> 2
        if corners.near(x, y, reach, JOINED):
            corners.kind[corner] = 0
        elif corners.legible[corner] >= (
            _FAIRLY_FRAMED if corners.looks[corner] < MOST_LOOKS else _ILLEGIBLE
        ):
            corners.kind[corner] = JOINED
            corners.free(corners.near(x, y, reach, BLUR))
            for lead in leads.near(x, y, reach):
                leads.kind[lead], leads.heat[lead] = FOLLOWED, search.hot
            legible.append(corner)
        else:
            corners.kind[corner] = BLUR if corners.heat[corner] > 0 else 0
    return legible


def _drop(cards: "Cards", card: int) -> None:
    cards.corners.free(cards.corners_of(card))
    cards.kind[card] = 0


def _believe(cards: "Cards") -> None:
    for card in cards.rows(SUSPECT):
        belief = cards.corners.heat[card] + cards.legible[card] + cards.margin[card]
        if cards.flags[card] & CLEAR or belief > _BELIEVABLE:
            cards.kind[card] = UNSETTLED


def _find_face(cards: "Cards", marks: "Spots", card: int) -> None:
    """A mark gives the centre of a card of which one corner is known, unless another card has it."""
    corners, x, y = cards.corners, cards.x[card], cards.y[card]
    reach = cards.height[card] >> 2
    inwards, lower = corners.offset(
        card, corners.centre_x[card] - corners.x[card], corners.centre_y[card] - corners.y[card]
    )
    # The side on which a corner's card lies may have been misjudged.
    for mark in (
        marks.near(x, y, reach)
        or marks.near(corners.centre_x[card], corners.centre_y[card], reach)
        or marks.near(*corners.moved(card, -inwards, lower) + (reach,))
    ):
        x, y, down_x, down_y = marks.pose(mark)
        along = abs(down_x * corners.down_x[card] + down_y * corners.down_y[card]) // marks.size[mark]
        if marks.heat[mark] >= _FACE_IN_SIGHT and 8 * along > 7 * corners.size[card]:
            if not cards.flags[card] & SPANNED:
                if [other for other in cards.near(x, y, cards.height[card] >> 1, BELIEVED) if other != card]:
                    return
                cards.centre_on(card, x, y)
            cards.flags[card] |= IN_SIGHT
            return


def _reaches(cards: "Cards", card: int, other: int) -> bool:
    """Whether the other, boxed in along this card's axes, crosses this card's outline."""
    cosine = min(abs(cards.corners.cosine(card, other)), 16)
    sine = 0 if cosine > 14 else min(24 - cosine, 16)
    wide, tall = abs(cards.inwards[other]) + SIDE_MARGIN, cards.lower[other] + END_MARGIN
    across, down = cards.place(card, cards.x[other], cards.y[other])
    return abs(across) + _TOUCHING < abs(cards.inwards[card]) + SIDE_MARGIN + (
        cosine * wide + sine * tall >> 4
    ) and abs(down) + _TOUCHING < cards.lower[card] + END_MARGIN + (cosine * tall + sine * wide >> 4)


def _find_overlaps(cards: "Cards", card: int) -> None:
    for other in cards.near(cards.x[card], cards.y[card], cards.height[card], BELIEVED):
        if other != card and _reaches(cards, card, other) and _reaches(cards, other, card):
            cards.flags[card] |= COVERED
            cards.flags[other] |= COVERED if cards.flags[card] & CLEAR else 0


def is_firm(cards: "Cards", card: int) -> bool:
    """Whether it is clear, and no badly framed corner of it might read otherwise on another look."""
    if not cards.flags[card] & CLEAR:
        return False
    corners = cards.corners
    return cards.margin[card] >= AMPLE_MARGIN or all(
        [
            corners.legible[row] >= WELL_FRAMED or corners.looks[row] >= MOST_LOOKS
            for row in cards.corners_of(card)
        ]
    )


def _settle(search: "Search", card: int) -> None:
    cards = search.cards
    flags = cards.flags[card]
    is_plain = not search.thorough and cards.margin[card] >= _PLAIN_MARGIN
    if is_firm(cards, card) and (
        flags & SPANNED or (flags & IN_SIGHT and (is_plain or len(cards.corners_of(card)) > 1))
    ):
        cards.kind[card] = SETTLED
        explain(search, card)


def explain(search: "Search", card: int) -> None:
    """A settled card that lies alone explains the mark at its centre, and a lead at each unread corner."""
    cards, leads = search.cards, search.leads
    if cards.flags[card] & COVERED:
        return
    for mark in search.marks.near(cards.x[card], cards.y[card], cards.height[card] >> 2):
        search.marks.kind[mark] = CLAIMED
    explained = [
        cards.quarter(card, cards.corners.x[row], cards.corners.y[row]) for row in cards.corners_of(card)
    ]
    near = leads.near(cards.x[card], cards.y[card], cards.height[card] * 3 >> 2)
    for closest in sorted(
        [length(*cards.beyond(card, leads.x[lead], leads.y[lead])) << 8 | lead for lead in near]
    ):
        if closest >> 8 >= _LEAD_AT_A_CORNER:
            break
        lead = closest & 255
        if (quarter := cards.quarter(card, leads.x[lead], leads.y[lead])) not in explained:
            explained.append(quarter)
            leads.kind[lead] = 0


def is_part_of_another(cards: "Cards", corner: int) -> bool:
    """Whether it is just where a settled card has an index, or is something faint on one that lies alone."""
    corners = cards.corners
    x, y = corners.x[corner], corners.y[corner]
    is_faint = corners.heat[corner] + corners.legible[corner] < _FAINT
    for card in cards.near(x, y, INDICES_A_CARD * corners.size[corner], SETTLED):
        wider, taller = cards.beyond(card, x, y)
        if cards.flags[card] & SPANNED and length(wider, taller) < _AT_A_CORNER:
            return True
        if is_faint and max(wider, taller) < _ON_THE_EDGE and not cards.flags[card] & COVERED:
            return True
    return False


def _drop_artwork(cards: "Cards") -> None:
    for card in cards.rows(SUSPECT | UNSETTLED):
        if not cards.flags[card] & CLEAR and is_part_of_another(cards, card):
            _drop(cards, card)
    corners = cards.corners
    corners.free([corner for corner in corners.rows(BLUR) if is_part_of_another(cards, corner)])
