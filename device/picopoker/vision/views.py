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

# Heights in a view, in pixels. An index: the least to be told from its neighbours.
_CROWDED_INDEX = const(11)
# A card: the least for another to show beneath it, and for a doubt about it to be settled.
_FAR_CARD = const(26)
_SMALL_CARD = const(26)
_TILE_SHARE = const(35)
_AMPLE_CARD = const(42)
_FINEST_PITCH = const(48)  # a view's pixel need be little smaller than the photo's
_FIRST_VIEW = const(503)  # places
_WIDE_VIEW = const(170)
_MOST_VIEWS = const(12)
_FEATURELESS = const(3)  # levels between black and paper, which stretching would only turn into noise


def are_small(search: "Search") -> bool:
    """Whether the cards are so small in the first view that it may have overlooked some."""
    cards, marks = search.cards, search.marks
    heights = [cards.height[card] for card in cards.rows(BELIEVED)] or [
        marks.size[row] for row in marks.hottest(0)
    ]
    return bool(heights) and 8 * sorted(heights)[len(heights) // 2] < _SMALL_CARD * search.views[0].pitch


def next_view(search: "Search", gaps: "list[Gap]") -> View | None:
    width, height, views, cards = search.width, search.height, search.views, search.cards
    if not views:
        return View(0, 0, width, height, _FIRST_VIEW)
    if len(views) == 1 and (faint := search.faintness(True)):
        if faint[1] - faint[0] < _FEATURELESS and not gaps:
            return None
        view = View(0, 0, width, height)
        view.faint = faint
        return view
    if tile := _next_tile(search):
        return tile
    needs = [(x, y, tall * 3 >> 2, 8 * tall // _AMPLE_CARD) for x, y, tall in gaps]
    for card in cards.rows(BELIEVED):
        size, tall = cards.size[card], cards.height[card]
        if (
            cards.flags[card] & COVERED or cards.kind[card] != SETTLED
        ):  # a second view is a second chance, however large the first showed it
            coarsest = min(8 * size // _CROWDED_INDEX, views[0].pitch - 1)
            needs.append((search.corners.x[card], search.corners.y[card], 2 * size, coarsest))
        needs.append(
            (cards.x[card], cards.y[card], tall, 8 * tall // (_AMPLE_CARD if search.thorough else _FAR_CARD))
        )
    closer = _closer_view(search, needs) if len(views) < _MOST_VIEWS else None
    if (
        closer
        or cards.rows(BELIEVED)
        or not search.is_last_try
        or max([view.pitch for view in views]) > views[0].pitch
    ):
        return closer
    wide = View(0, 0, width, height, _WIDE_VIEW)  # perhaps they are too large to have shown
    return wide if wide.pitch > views[0].pitch else None


def _next_tile(search: "Search") -> View | None:
    """Each quarter of the photo in turn, if its cards are small, or may be."""
    width, height = search.width, search.height
    if not (search.is_tiled or (search.is_last_try and not search.cards.rows(BELIEVED))):
        return None
    across, down = width * _TILE_SHARE >> 6, height * _TILE_SHARE >> 6
    for left, top in ((0, 0), (width - across, 0), (0, height - down), (width - across, height - down)):
        tile = View(left, top, across, down)
        if tile.pitch >= _FINEST_PITCH and not [
            view for view in search.views if view.patch() == tile.patch()
        ]:
            tile.faint = search.faintness(False)
            return tile
    return None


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
    for x, y, reach, coarsest in sorted(needs):
        x, y, coarsest = max(0, min(x, width)), max(0, min(y, height)), max(coarsest, _FINEST_PITCH + 16)
        reach = min(reach, 9 * coarsest)  # so that one view can hold it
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
    view = View(left, top, right - left, bottom - top, min(places, MOST_PLACES))
    view.faint = search.faintness(False)
    return view
