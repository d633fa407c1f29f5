"""Chooses the next view: the whole photo, that with more contrast or smaller, a tile, or a part closer."""

from micropython import const

from picopoker.vision.card import BELIEVED, CLEAR, COVERED, SETTLED
from picopoker.vision.locate import MOST_COLUMNS, MOST_PLACES, View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.search import Search

    # A place, the size of an index there, how far around it to look, and the least pixels for that index.
    Need = tuple[int, int, int, int, int]

# An index's height in a view, in pixels: the least to be seen, to be framed well, and to be told from others.
_FAR_INDEX = const(8)
_SMALL_INDEX = const(11)
_CROWDED_INDEX = const(17)
_SPARE_PIXELS = const(4)  # a view is made that much closer, if it can be
# A card's height in the first view, in pixels. Beside a far one, others may have gone unseen.
_FAR_CARD = const(29)
_LARGE_CARD = const(76)
_FEATURELESS = const(3)  # levels between black and paper, which stretching would only turn into noise
_WIDE_VIEW = const(170)  # places


def next_view(search: "Search") -> View | None:
    width, height, views, cards, marks = search.width, search.height, search.views, search.cards, search.marks
    if not views:
        return View(0, 0, width, height)
    if len(views) == 1 and (faint := search.faintness(True)):
        if faint[1] - faint[0] < _FEATURELESS and not search.leads.hottest(0):
            return None
        view = View(0, 0, width, height)
        view.faint = faint
        return view
    for tile in search.tiles:
        if tile not in views:
            tile.faint = search.faintness(False)
            return tile
    pitch, needs, largest = views[0].pitch, [], 0
    for mark in search.unexplained():
        size = marks.size[mark]
        needs.append((marks.x[mark], marks.y[mark], size // 5, size * 2 // 3, _SMALL_INDEX))
        largest = max(largest, size)
    leads = search.leads
    needs += [
        (leads.x[lead], leads.y[lead], leads.size[lead], 4 * leads.size[lead], _SMALL_INDEX)
        for lead in leads.hottest(0)
    ]
    for card in cards.rows():
        x, y, size, tall, flags = (
            cards.x[card],
            cards.y[card],
            cards.size[card],
            cards.height[card],
            cards.flags[card],
        )
        if flags & COVERED:
            needs.append((search.corners.x[card], search.corners.y[card], size, 2 * size, _CROWDED_INDEX))
            largest = max(largest, 4 * size)
        elif cards.kind[card] != SETTLED and not (flags & CLEAR and len(cards.corners_of(card)) > 1):
            needs.append((x, y, size, tall * 3 // 4, _SMALL_INDEX))
            largest = max(largest, tall)
        elif 8 * tall < _FAR_CARD * pitch:
            needs.append((x, y, tall // 5, 2 * tall, _FAR_INDEX))
    if not (
        cards.rows(BELIEVED) or leads.hottest(0)
    ):  # perhaps they are too large, or too small, to have shown
        needs, largest = (
            needs or [(width >> 1, height >> 1, pitch, min(width, height) // 3, _SMALL_INDEX)],
            width,
        )
    if 8 * largest > _LARGE_CARD * pitch and max([view.pitch for view in views]) == pitch:
        view = View(0, 0, width, height, _WIDE_VIEW)
        if view.pitch > pitch:
            return view
    return _close_view(search, needs)


def _close_view(search: "Search", needs: "list[Need]") -> View | None:
    """A view of as many as it can hold of the places that none has shown closely enough."""
    width, height, box = search.width, search.height, None
    for x, y, size, reach, least in sorted(needs):
        x, y = max(0, min(x, width)), max(0, min(y, height))
        coarsest = max(8 * size // least, 64)  # a view's pixel need be no smaller than the photo's
        reach = min(reach, 9 * coarsest)  # so that one view can hold it
        margin = min(size, x, y, width - x, height - y)
        for view in search.views:
            if view.pitch <= coarsest and view.shows(x, y, margin):
                break
        else:
            left, top, right, bottom = (
                max(x - reach, 0),
                max(y - reach, 0),
                min(x + reach, width),
                min(y + reach, height),
            )
            if not box:
                box, pitch = (
                    (left, top, right, bottom, coarsest),
                    max(8 * size // (least + _SPARE_PIXELS), 48),
                )
                continue
            left, top, right, bottom = (
                min(left, box[0]),
                min(top, box[1]),
                max(right, box[2]),
                max(bottom, box[3]),
            )
            coarsest = min(coarsest, box[4])
            columns, rows = (right - left) // coarsest + 2, (bottom - top) // coarsest + 3
            if columns * rows < MOST_PLACES and max(columns, rows) < MOST_COLUMNS:
                box = left, top, right, bottom, coarsest
    if not box:
        return None
    width, height = box[2] - box[0], box[3] - box[1]
    view = View(
        box[0], box[1], width, height, min((width // pitch + 2) * (height // pitch + 3) + 1, MOST_PLACES)
    )
    view.faint = search.faintness(False)
    return view
