"""Chooses the corners of the next look: new leads first, and then whatever is in doubt."""

from micropython import const

from picopoker.vision.card import BELIEVED, CLEAR, COVERED, SETTLED, SPANNED, SUSPECT, UNSETTLED
from picopoker.vision.corner import BLUR, JOINED
from picopoker.vision.doubts import lone_marks
from picopoker.vision.gather import AMPLE_MARGIN, MOST_LOOKS, WELL_FRAMED, is_firm
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.search import FOLLOWED, FRESH, INDICES_A_CARD
from picopoker.vision.table import PARALLEL, length
from picopoker.vision.witness import may_be_overlaid

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Cards
    from picopoker.vision.doubts import Gap
    from picopoker.vision.locate import Pose
    from picopoker.vision.search import Search
    from picopoker.vision.table import Spots

# A mark's heat: at which the leads that point to it are one card's, and at which it is worth a probe.
_SURELY_A_CARD = const(12)
_FAINT_MARK = const(-14)
# A lead's heat: at which it is worth a look where there is doubt, and just outside a card.
_HINT = const(-20)
_PEEPING_HINT = const(-14)
# In 64ths of an index: the least step from one card to the next, sideways and downwards.
_FAN_STEP = const(27)
_CASCADE_STEP = const(50)
# And how far outside a card's own indices another's may peep out.
_ON_THE_RIM = const(20)
_BESIDE = const(100)
# Where to probe for one, beside and above an index, and how close another index makes that needless.
_PEEP_ASIDE = const(44)
_PEEP_ABOVE = const(76)
_PEEP_ROOM = const(32)
_LOST = const(-24)  # a legibility at which the matcher seldom mends its own framing
_NEIGHBOURS = const(3)  # indices apart


def _follow(search: "Search", lead: int, clear: list[int]) -> None:
    """A card that has been read nearby knows the size of an index better than a view does."""
    cards, leads = search.cards, search.leads
    x, y, down_x, down_y = leads.pose(lead)
    if clear:
        size, guess = cards.size[cards.nearest(clear, x, y)], leads.size[lead]
        if size < 3 * guess < 6 * size:
            down_x, down_y = down_x * size // guess, down_y * size // guess
    if search.want((x, y, down_x, down_y)):
        leads.kind[lead] = FOLLOWED


def follow_leads(search: "Search") -> None:
    """The hot ones. If there are many, one for each face in sight comes first, as that settles most cards."""
    leads, marks = search.leads, search.marks
    centres_x, centres_y = search.lead_centres
    clear = search.cards.with_flag(CLEAR)
    faces: list[int] = []
    hot = leads.hottest(search.hot, FRESH)
    takes_all = search.thorough or len(hot) + len(search.wanted) <= MOST_PATCHES
    for lead in hot:
        x, y, size = centres_x[lead], centres_y[lead], leads.size[lead]
        near = () if takes_all or search.cards.near(x, y, size) else marks.near(x, y, size * 5 >> 2)
        face = near[0] if near and marks.heat[near[0]] >= _SURELY_A_CARD else -1
        if face < 0 or face not in faces:
            faces.append(face)
            _follow(search, lead, clear)


def _align(cards: "Cards", row: int) -> None:
    """Frame a corner as the nearest index that has been read, as they lie alike in a fan or a cascade."""
    corners = cards.corners
    x, y = corners.x[row], corners.y[row]
    if near := corners.near(x, y, _NEIGHBOURS * corners.size[row], JOINED):
        other = corners.nearest(near, x, y)
        if corners.cosine(row, other) > 0:
            for column in (corners.size, corners.across_x, corners.across_y, corners.down_x, corners.down_y):
                column[row] = column[other]


def _opposite(cards: "Cards", card: int) -> "Pose":
    """Where the index across the card from its first corner should be."""
    x, y, down_x, down_y = cards.corners.pose(card)
    return 2 * cards.x[card] - x, 2 * cards.y[card] - y, -down_x, -down_y


def look_again(search: "Search") -> None:
    """Doubtful corners, now better framed, and the corner opposite each that stands alone."""
    cards, corners = search.cards, search.corners
    again = []
    for card in cards.rows(SUSPECT | UNSETTLED):
        flags, rows = cards.flags[card], cards.corners_of(card)
        if is_firm(cards, card) and (
            flags & SPANNED or (flags & COVERED and cards.margin[card] >= AMPLE_MARGIN)
        ):
            continue
        again += [
            row
            for row in rows
            if corners.looks[row] < (2 if corners.legible[row] >= WELL_FRAMED else MOST_LOOKS)
        ]
        if len(rows) == 1 and cards.kind[card] == UNSETTLED and not flags & COVERED:
            x, y, _, _ = opposite = _opposite(cards, card)
            if 0 < x < search.width and 0 < y < search.height:
                search.suggest(opposite)
    for row in corners.rows(BLUR):
        if corners.looks[row] < MOST_LOOKS:
            again.append(row)
            if corners.legible[row] < _LOST:
                _align(cards, row)
    search.wanted += again[: MOST_PATCHES - len(search.wanted)]


def partly_hidden(cards: "Cards") -> list[int]:
    return [
        card for card in cards.rows(BELIEVED) if cards.flags[card] & COVERED or cards.kind[card] != SETTLED
    ]


def probe_runs(search: "Search") -> None:
    """In a fan or a cascade: wherever two neighbours have room between them, and beyond its ends."""
    cards, corners = search.cards, search.corners
    for one in [row for card in partly_hidden(cards) for row in cards.corners_of(card)]:
        x, y, down_x, down_y = corners.pose(one)
        for other in corners.near(x, y, 4 * corners.size[one], JOINED):
            same_side = corners.right_hand[one] * corners.right_hand[other] > 0
            far_x, far_y = corners.x[other] - x, corners.y[other] - y
            if (
                other != one
                and same_side
                and corners.cosine(one, other) >= PARALLEL
                and not corners.near(
                    x + (far_x >> 1), y + (far_y >> 1), length(far_x, far_y) * 3 >> 3, JOINED
                )
            ):
                across, down = corners.step(one, other)
                steps = max(abs(across) // _FAN_STEP, abs(down) // _CASCADE_STEP, 1)
                if not corners.near(x - far_x, y - far_y, length(far_x, far_y) * 3 >> 2, JOINED):
                    search.suggest((x - far_x, y - far_y, down_x, down_y))
                for step in range(1, steps if other > one else 0):
                    search.suggest((x + far_x * step // steps, y + far_y * step // steps, down_x, down_y))


def probe_behind(search: "Search") -> None:
    """Beside and above each index that may lie on another card: a view cannot part two that are so close."""
    cards, corners = search.cards, search.corners
    for card in cards.rows(BELIEVED):
        outwards = -_PEEP_ASIDE if cards.inwards[card] > 0 else _PEEP_ASIDE
        rows = cards.corners_of(card)
        for row in rows:
            if row != card:
                outwards = _PEEP_ASIDE if corners.right_hand[row] > 0 else -_PEEP_ASIDE
            for x, y in (corners.moved(row, outwards, 0), corners.moved(row, 0, -_PEEP_ABOVE)):
                if not corners.near(x, y, corners.size[row] * _PEEP_ROOM >> 6, JOINED) and (
                    may_be_overlaid(search.views, x, y)
                    or may_be_overlaid(search.views, corners.x[row], corners.y[row])
                ):
                    search.suggest((x, y, corners.down_x[row], corners.down_y[row]))
        if len(rows) == 1 and cards.kind[card] == SETTLED:
            x, y, _, _ = opposite = _opposite(cards, card)
            if may_be_overlaid(search.views, x, y):
                search.suggest(opposite)


def probe_faces(search: "Search") -> None:
    """Where each card that has only been marked should have its indices."""
    for mark in lone_marks(search, _FAINT_MARK):
        search.suggest(search.index_of(mark, 1))
        search.suggest(search.index_of(mark, -1))


def _may_peep(cards: "Cards", leads: "Spots", lead: int) -> bool:
    """Whether it lies among overlapping cards, or just outside a card."""
    x, y = leads.x[lead], leads.y[lead]
    for card in cards.near(x, y, INDICES_A_CARD * leads.size[lead], BELIEVED):
        if cards.flags[card] & COVERED or (
            leads.heat[lead] >= _PEEPING_HINT and _ON_THE_RIM < max(cards.beyond(card, x, y)) < _BESIDE
        ):
            return True
    return False


def follow_hints(search: "Search", gaps: "list[Gap]") -> None:
    """Faint leads, where something is not accounted for or a card may peep from under another."""
    cards, leads = search.cards, search.leads
    clear = cards.with_flag(CLEAR)
    for lead in leads.hottest(_HINT, FRESH):
        x, y = leads.x[lead], leads.y[lead]
        if (
            search.thorough
            or any([length(x - gap_x, y - gap_y) < height for gap_x, gap_y, height in gaps])
            or _may_peep(cards, leads, lead)
        ):
            _follow(search, lead, clear)
