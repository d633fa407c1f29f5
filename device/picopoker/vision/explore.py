"""Where to look: the whole photo, its likely corners, and then whatever is in doubt, within a budget."""

from micropython import const

from picopoker.vision import MOST_CARDS
from picopoker.vision.card import BELIEVED, CLEAR, COVERED, PROBED, SPANNED, SUSPECT, UNSETTLED
from picopoker.vision.corner import BLUR
from picopoker.vision.glimpses import Glimpses
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.probes import Probes
from picopoker.vision.search import MOST_LOOKS, SURELY_A_CARD, SURELY_AN_INDEX, WELL_FRAMED
from picopoker.vision.table import FARTHEST
from picopoker.vision.views import next_view

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps
    from picopoker.vision.search import Search

# In millions of cycles on the RP2040. A try ends sooner if it has found no card.
_BUDGET = const(260)
_BUDGET_A_CARD = const(20)
_FIRST_TRY = const(56)
_LAST_TRY = const(120)
_ROUND_COST = const(8)
_PATCH_COST = const(2)
_PLACES_A_MILLION = const(24)
_FAR_INDEX = const(12)  # its height in a view, in half pixels
_FEW_LEADS = const(10)
_AMPLE_MARGIN = const(112)  # for a covered card, of which there is no other corner to ask
_LIKELY_AN_INDEX = const(32)  # a corner's heat
_WARM = const(-16)  # a lead's heat


def explore(search: "Search") -> "Steps":
    """If the print reads backwards, mirror the photo. If no card shows, try a negative: they may be black."""
    for negative, patience in ((False, _FIRST_TRY), (True, _FIRST_TRY), (False, _LAST_TRY)):
        search.start_over(negative)
        yield from _try(search, patience)
        if search.cards.with_flag(CLEAR):
            return


def _try(search: "Search", patience: int) -> "Steps":
    start, looks, probed = search.spent, 0, False
    probes, glimpses = Probes(search), Glimpses(search)
    while True:
        if search.matcher.mirrored > 0 and not search.mirrored:
            search.mirrored, start = True, search.spent
            search.start_over(search.negative)
            probed, probes, glimpses = False, Probes(search), Glimpses(search)
        spent, found = search.spent, len(search.cards.with_flag(CLEAR))
        if found > MOST_CARDS:
            return
        if not search.negative and (search.cards.rows(BELIEVED) or search.leads.hottest(SURELY_AN_INDEX)):
            patience = _LAST_TRY
        if spent - start > (_BUDGET + _BUDGET_A_CARD * len(search.cards.rows()) if found else patience):
            search.cut_short = not probed or _is_half_seen(search) or bool(next_view(search))
            break
        view = None
        if len(search.views) != 1 or looks or not _are_far(search):
            _first_looks(search)
        # A second look often settles what a view would cost more to. After that, a round is worth filling.
        if search.wanted or looks == 1:
            _second_looks(search)
        if not search.wanted and not (view := next_view(search)):
            _second_looks(search)
            probed = probes.want()
            _last_looks(search)
            if not search.wanted:
                break
        cost = _ROUND_COST + (
            view.columns * view.rows // _PLACES_A_MILLION if view else _PATCH_COST * len(search.wanted)
        )
        to_come = cost + (2 * _ROUND_COST if view else _PATCH_COST * len(search.marks.rows()))
        search.progress["percent"] = max(search.progress["percent"], 100 * spent // (spent + to_come))
        search.spent, looks = spent + cost, 0 if view else looks + 1
        asked = search.wanted
        yield from search.scan(view) if view else search.look()
        glimpses.note(asked, probes.gaps)
    glimpses.leave_leads()


def _is_half_seen(search: "Search") -> bool:
    """Whether a likely index is still waiting for the look that might frame it."""
    corners = search.corners
    for row in corners.rows(BLUR) + search.cards.rows(SUSPECT):
        if corners.heat[row] > _LIKELY_AN_INDEX and corners.looks[row] < MOST_LOOKS:
            return True
    return False


def _are_far(search: "Search") -> bool:
    """Whether the first view's indices are too small to be framed, so that a closer one comes first."""
    sizes = sorted([search.leads.size[lead] for lead in search.leads.hottest(0)])
    return bool(sizes) and 16 * sizes[len(sizes) // 2] < _FAR_INDEX * search.views[0].pitch


def _first_looks(search: "Search") -> None:
    """The hot leads. If they would fill a round, each face in sight gets only its diagonal, or one corner."""
    leads, marks = search.leads, search.marks
    faces: list[int] = []
    hot = leads.hottest(search.hot)
    most = (
        len(hot)
        if len(hot) <= _FEW_LEADS
        else 2
        if len(marks.hottest(SURELY_A_CARD)) <= MOST_PATCHES // 2
        else 1
    )
    for lead in [lead for lead in hot if leads.right_hand[lead] <= 0] + [
        lead for lead in hot if leads.right_hand[lead] > 0
    ]:
        face = search.spares.face_of(lead) if most < len(hot) and len(search.wanted) < MOST_PATCHES else -1
        if faces.count(face) < most:
            search.follow(lead)
            is_sure = face >= 0 and marks.heat[face] >= SURELY_A_CARD
            if is_sure and not search.cards.near(marks.x[face], marks.y[face], leads.size[lead]):
                faces.append(face)


def _second_looks(search: "Search") -> None:
    """Doubtful corners again, now better framed, and the corner opposite each that stands alone."""
    cards, corners, again = search.cards, search.corners, []
    for card in cards.rows(SUSPECT | UNSETTLED):
        flags, rows = cards.flags[card], cards.corners_of(card)
        if flags & CLEAR and (flags & SPANNED or (flags & COVERED and cards.margin[card] >= _AMPLE_MARGIN)):
            continue
        again += [
            row
            for row in rows
            if corners.looks[row] < (2 if corners.legible[row] >= WELL_FRAMED else MOST_LOOKS)
        ]
        if len(rows) == 1 and cards.kind[card] == UNSETTLED and not flags & (PROBED | COVERED):
            x, y, down_x, down_y = corners.pose(card)
            x, y = 2 * cards.x[card] - x, 2 * cards.y[card] - y
            if (
                0 < x < search.width
                and 0 < y < search.height
                and not corners.near(x, y, cards.size[card] >> 1)
            ):
                cards.flags[card] |= PROBED if search.want((x, y, -down_x, -down_y)) else 0
    search.wanted += (again + corners.rows(BLUR))[: MOST_PATCHES - len(search.wanted)]


def _last_looks(search: "Search") -> None:
    """Faint leads: all of them if something is amiss, and otherwise those that may peep from under a card."""
    cards, leads = search.cards, search.leads
    sizes = [cards.size[card] for card in cards.with_flag(CLEAR)]
    amiss = not sizes or len(sizes) < len(cards.rows(BELIEVED)) or search.unexplained()
    least, most = (5 * min(sizes) // 8, 8 * max(sizes) // 5) if sizes else (0, FARTHEST)
    for lead in leads.hottest(-FARTHEST if amiss else _WARM):
        if least < leads.size[lead] < most and (
            amiss or cards.near(leads.x[lead], leads.y[lead], max(cards.height))
        ):
            search.follow(lead)
