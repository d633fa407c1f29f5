"""The order of the stages: a view, looks at what it shows, and closer views of what is not accounted for."""

from micropython import const

from picopoker.vision import MOST_CARDS, doubts, looks
from picopoker.vision.card import BELIEVED, CLEAR, QUEEN, SETTLED
from picopoker.vision.gather import explain, gather
from picopoker.vision.table import highest_first
from picopoker.vision.views import are_small, next_view, tiles

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.vision.doubts import Gap
    from picopoker.vision.job import Steps
    from picopoker.vision.locate import View
    from picopoker.vision.search import Search

# In millions of cycles on the RP2040, roughly. A try may spend its budget once it has read a card, and
# otherwise only its patience.
_BUDGET = const(400)
_BUDGET_A_CARD = const(20)
_PATIENCE = const(100)
_LAST_PATIENCE = const(160)
_ROUND_COST = const(6)
_PATCH_COST = const(2)
_PLACES_A_MILLION = const(28)  # of a view


def explore(search: "Search", expected: "Sequence[int]" = ()) -> "Steps":
    """`expected` has the numbers of cards that the game would take, if it knows.

    If no card is read, they may be black, so it tries the negative, on which the locator is less sure.
    """
    for negative, patience in ((False, _PATIENCE), (True, _PATIENCE), (False, _LAST_PATIENCE)):
        search.start_over(negative)
        search.is_last_try = patience == _LAST_PATIENCE
        yield from _pursue(search, patience)
        if search.cards.with_flag(CLEAR):
            break
    is_surprising = expected and len(search.cards.rows(BELIEVED)) not in expected
    if (is_surprising or search.negative) and not search.thorough:
        search.thorough = True
        yield from _pursue(search, _LAST_PATIENCE)


def _pursue(search: "Search", patience: int) -> "Steps":
    """Take views and looks until nothing is left to ask. If the print reads backwards, mirror the photo."""
    start, cards = search.spent, search.cards
    while (found := len(cards.with_flag(CLEAR))) <= MOST_CARDS:
        if search.matcher.mirrored > 0 and not search.mirrored:
            search.mirrored, start = True, search.spent
            search.start_over(search.negative)
        view = _choose(search)
        budget = _BUDGET + _BUDGET_A_CARD * len(cards.rows()) if found else patience
        search.cut_short = bool(view or search.wanted)
        if not search.cut_short or search.spent - start > budget:
            return
        _charge(search, view)
        if view:
            yield from search.scan(view)
            for card in cards.rows(SETTLED):
                if view.shows(cards.x[card], cards.y[card], -cards.height[card] >> 1):
                    explain(search, card)
        else:
            yield from search.look()
            gather(search)
            if not (search.matcher.mirrored or search.has_looked_backwards):
                yield from _check_queen(search)


def _check_queen(search: "Search") -> "Steps":
    """A mirrored 9 can pass for a Q, if no other index shows which way round the photo is."""
    cards = search.cards
    if queens := [card for card in cards.with_flag(CLEAR) if cards.letter[card] == QUEEN]:
        yield from search.look_backwards(
            highest_first(cards.corners_of(queens[0]), search.corners.legible)[0]
        )


def _choose(search: "Search") -> "View | None":
    """The next view, or else the next look's corners, or neither. Looks cost less, and so come first."""
    search.wanted, search.has_gaps = [], True
    if search.views and search.tiles is None and are_small(search):
        search.tiles = tiles(search)
        if search.tiles and len(search.views) == 1:
            search.leads.clear()  # the tiles will frame them better
    looks.look_again(search)
    looks.follow_leads(search)
    if search.wanted:
        return None
    gaps = [] if search.tiles else doubts.gaps(search, False)
    search.has_gaps, view = bool(gaps or search.tiles), next_view(search, gaps)
    if not view:
        _probe(search, gaps)
    return view


def _probe(search: "Search", gaps: "list[Gap]") -> None:
    """Last, places that no view pointed at. Faint leads matter only where something is amiss."""
    is_tidy = search.cards.rows() and not (gaps or search.thorough or looks.partly_hidden(search.cards))
    looks.probe_runs(search)
    looks.probe_behind(search)
    looks.probe_faces(search)
    looks.follow_leads(search)
    if not is_tidy:
        looks.follow_hints(search, gaps)


def _charge(search: "Search", view: "View | None") -> None:
    cost = _ROUND_COST + (
        view.columns * view.rows // _PLACES_A_MILLION if view else _PATCH_COST * len(search.wanted)
    )
    to_come = cost + (2 * _ROUND_COST if view else _PATCH_COST * len(search.leads.rows()))
    percent = 100 * search.spent // (search.spent + to_come)
    search.progress["percent"] = max(search.progress["percent"], percent)
    search.spent += cost
