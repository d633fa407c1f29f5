"""Chooses the next view: the whole photo, that with more contrast, or a part that needs a closer one."""

from micropython import const

from picopoker.vision.card import BELIEVED, COVERED, SETTLED
from picopoker.vision.locate import MOST_COLUMNS, MOST_PLACES, View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.doubts import Gap
    from picopoker.vision.search import Search

    # A place, how far around it to look, and the coarsest pitch that will do.
    Need = tuple[int, int, int, int]

# Heights in a view, in its pixels.
_CROWDED_INDEX = const(11)  # the least for an index to be told from its neighbours in a fan
_SMALL_CARD = const(26)  # below it, a card may be overlooked
_SMALL_IN_A_CROWD = const(33)  # below it, many cards cost more in badly framed patches than tiles do
_AMPLE_CARD = const(42)  # what settles a doubt about one
# A view's pitch is the size of one of its places, 8 by 8 pixels. Finer ones would show nothing more.
_FINEST_TILE = const(48)
_FINEST_PITCH = const(64)
_LONGEST_REACH = const(9)  # places around a need, so that one view can hold it
_TILE_SHARE = const(35)  # of the photo's side, in 64ths: tiles overlap
_WIDE_VIEW = const(170)  # places
_CROWD = const(12)  # cards
_MOST_VIEWS = const(12)
_MOST_FOR_GAPS = const(9)
_FEATURELESS = const(3)  # levels between black and paper, which stretching would only turn into noise


def are_small(search: "Search") -> bool:
    """Whether the cards are so small in the first view that it may have overlooked some."""
    cards, marks = search.cards, search.marks
    heights = [cards.height[card] for card in cards.rows(BELIEVED)] or [
        marks.size[row] for row in marks.hottest(0)
    ]
    least = _SMALL_IN_A_CROWD if len(heights) >= _CROWD else _SMALL_CARD
    return bool(heights) and 8 * sorted(heights)[len(heights) // 2] < least * search.views[0].pitch


def tiles(search: "Search") -> list[View]:
    """A view of each quarter of the photo, unless it has too few pixels for them to show more."""
    width, height = search.width, search.height
    across, down = width * _TILE_SHARE >> 6, height * _TILE_SHARE >> 6
    views = [View(left, top, across, down) for top in (0, height - down) for left in (0, width - across)]
    return views if views[0].pitch >= _FINEST_TILE else []


def next_view(search: "Search", gaps: "list[Gap]") -> View | None:
    width, height, views = search.width, search.height, search.views
    if not views:
        return View(0, 0, width, height)
    # Small cards can lie between the levels that a view samples, and stretching would then wash them out.
    trusts_levels = search.cards.rows(BELIEVED) or not (search.tiles and search.marks.hottest(0))
    if len(views) == 1 and trusts_levels and (faint := search.faintness(True)):
        if faint[1] - faint[0] < _FEATURELESS and not gaps:
            return None
        view = View(0, 0, width, height)
        view.faint = faint
        return view
    is_at_a_loss = search.is_last_try and not search.cards.rows(BELIEVED)
    if is_at_a_loss and search.tiles is None:
        search.tiles = tiles(search)
    if closer := search.tiles[0] if search.tiles else _closer_view(search, _needs(search, gaps)):
        closer.faint = search.faintness(False) if trusts_levels else None
        return closer
    if is_at_a_loss:  # perhaps they are too large to have shown
        wide = View(0, 0, width, height, _WIDE_VIEW)
        if wide.pitch > max([view.pitch for view in views]):
            return wide
    return None


def _needs(search: "Search", gaps: "list[Gap]") -> "list[Need]":
    """Those of cards come first: a table's grain can show gaps enough to use up every view."""
    cards, corners, first_pitch = search.cards, search.corners, search.views[0].pitch
    needs = []
    for card in cards.rows(BELIEVED):
        size, tall = cards.size[card], cards.height[card]
        if cards.flags[card] & COVERED or cards.kind[card] != SETTLED:
            # A second view is a second chance, however large the first showed it.
            coarsest = min(8 * size // _CROWDED_INDEX, first_pitch - 1)
            needs.append((corners.x[card], corners.y[card], 2 * size, coarsest))
        coarsest = 8 * tall // (_AMPLE_CARD if search.thorough else _SMALL_CARD)
        if coarsest < first_pitch:
            needs.append((cards.x[card], cards.y[card], tall, coarsest))
    needs.sort()
    if len(search.views) < _MOST_FOR_GAPS:
        needs += sorted([(x, y, tall * 3 >> 2, 8 * tall // _AMPLE_CARD) for x, y, tall in gaps])
    return needs if len(search.views) < _MOST_VIEWS else []


def _is_met(search: "Search", x: int, y: int, reach: int, coarsest: int) -> bool:
    margin = min(reach >> 1, x, y, search.width - x, search.height - y)
    for view in search.views:  # noqa: SIM110 - a generator would take heap
        if view.pitch <= coarsest and view.shows(x, y, margin):
            return True
    return False


def _closer_view(search: "Search", needs: "list[Need]") -> View | None:
    """A view of as many as it can hold of the places that none has shown closely enough."""
    width, height = search.width, search.height
    box: tuple[int, int, int, int, int] | None = None
    for x, y, reach, coarsest in needs:
        x, y, coarsest = max(0, min(x, width)), max(0, min(y, height)), max(coarsest, _FINEST_PITCH)
        reach = min(reach, _LONGEST_REACH * coarsest)
        if _is_met(search, x, y, reach, coarsest):
            continue
        left, top, right, bottom = (
            max(x - reach, 0),
            max(y - reach, 0),
            min(x + reach, width),
            min(y + reach, height),
        )
        if box:
            left, top, right, bottom = (
                min(left, box[0]),
                min(top, box[1]),
                max(right, box[2]),
                max(bottom, box[3]),
            )
            coarsest = min(coarsest, box[4])
        columns, rows = (right - left) // coarsest + 2, (bottom - top) // coarsest + 3
        if not box or (columns * rows < MOST_PLACES and max(columns, rows) < MOST_COLUMNS):
            box = left, top, right, bottom, coarsest
    if not box:
        return None
    left, top, right, bottom, coarsest = box
    pitch = coarsest * 3 >> 2  # closer than need be, if it can
    places = ((right - left) // pitch + 2) * ((bottom - top) // pitch + 3) + 1
    return View(left, top, right - left, bottom - top, min(places, MOST_PLACES))
