"""Where to look: the whole photo, its likely corners, and then whatever is in doubt, within an allowance."""

from micropython import const

from picopoker.vision.corner import Corner, length
from picopoker.vision.locate import MOST_PLACES, View
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.search import HOT, MOST_LOOKS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps
    from picopoker.vision.search import Search

# In millions of cycles on the RP2040. With the first two rounds, they keep a photo within 2 s and 300 KB.
_ALLOWANCE = const(170)
_ROUND_COST = const(10)
_VIEW_COST = const(22)
_PATCH_COST = const(2)
_WELL_FRAMED = const(40)
_WARM = const(-16)
_CLOSE_INDEX = const(18)  # an index's height in a close view, in pixels


def explore(search: "Search") -> "Steps":
    yield from search.scan(View(0, 0, search.width, search.height))
    if wanted := search.leads_above(HOT):
        yield from search.look(wanted[:MOST_PATCHES])
    left = _ALLOWANCE
    if faint := search.faintness(True):
        left -= _ROUND_COST + _VIEW_COST
        yield from search.scan(View(0, 0, search.width, search.height), faint)
    mirrored: list[Corner] = []
    while (room := min(MOST_PATCHES, (left - _ROUND_COST) // _PATCH_COST)) > 0:
        wanted = search.leads_above(HOT) + _second_looks(search, mirrored)
        if not wanted:
            if search.is_complete():
                wanted = _peeping_out(search)
            # A finer view finds more than the faint leads of a coarse one do.
            elif left > _VIEW_COST + 2 * _ROUND_COST + 4 * _PATCH_COST and (view := _next_view(search)):
                left -= _ROUND_COST + _VIEW_COST
                yield from search.scan(view, search.faintness(False))
                continue
            else:
                wanted = search.leads_above(-64)
            if not wanted:
                return
        left -= _ROUND_COST + _PATCH_COST * len(wanted[:room])
        yield from search.look(wanted[:room])


def _peeping_out(search: "Search") -> list[Corner]:
    """Faint leads beside a card, which may be the index of one that lies under it."""
    return [
        lead
        for lead in search.leads_above(_WARM)
        if any([length(lead.x - card.x, lead.y - card.y) < card.height for card in search.cards])
    ]


def _second_looks(search: "Search", mirrored: list[Corner]) -> list[Corner]:
    """Doubtful corners again, now better framed, and the corner opposite each that stands alone."""
    settled = [
        corner
        for card in search.cards
        if card in search.settled or (card.clear and card.spanned)
        for corner in card.corners
    ]
    used = [corner for card in search.cards + search.suspects for corner in card.corners]
    wanted = [
        corner
        for corner in search.corners
        if corner not in settled
        and corner.looks < (2 if corner.legible >= _WELL_FRAMED else MOST_LOOKS)
        and (corner in used or not search.is_explained(corner))
    ]
    for card in search.cards:
        corner, x, y = card.corners[0], card.x, card.y
        if len(card.corners) == 1 and corner not in mirrored and corner not in settled:
            mirrored.append(corner)
            for mark in search.marks:
                if 4 * length(mark.x - card.x, mark.y - card.y) < mark.size:
                    x, y = mark.x, mark.y
            x, y = 2 * x - corner.x, 2 * y - corner.y
            other = Corner(x, y, -corner.axes[2], -corner.axes[3], 0)
            if 0 < x < search.width and 0 < y < search.height and not search.is_covered(card):
                wanted.append(other)
    return wanted


def _view_of_indices(search: "Search") -> list[View]:
    """A close view around the indices of half-hidden cards, which is where a fan has its others."""
    corners = [card.corners[0] for card in search.cards if not card.spanned and card not in search.settled]
    if not corners:
        return []
    size = sorted([corner.size for corner in corners])[len(corners) // 2]
    xs, ys = [corner.x for corner in corners], [corner.y for corner in corners]
    width, height, pitch = (
        max(xs) - min(xs) + 6 * size,
        max(ys) - min(ys) + 6 * size,
        8 * size // _CLOSE_INDEX,
    )
    places = min((width // (pitch or 1) + 3) * (height // (pitch or 1) + 3), MOST_PLACES)
    view = View(min(xs) - 3 * size, min(ys) - 3 * size, width, height, places)
    return [view] if 5 * view.pitch < 4 * search.views[0].pitch else []


def _next_view(search: "Search") -> View | None:
    """The whole photo smaller, for large cards. Or the cards' part of it closer, whole and then in halves."""
    width, height, pitch = search.width, search.height, search.views[0].pitch
    spots = [(card.x, card.y, card.height) for card in search.cards] + [
        (mark.x, mark.y, mark.size) for mark in search.unexplained
    ]
    spots = spots or [(width // 2, height // 2, min(width, height) // 2)]
    size = 8 * sorted([size for _, _, size in spots])[len(spots) // 2]
    views = [View(0, 0, width, height, 170)] if size > 76 * pitch or not search.cards else []
    if size < 100 * pitch:
        left, top = (max(0, min([spot[axis] - spot[2] * 7 // 8 for spot in spots])) for axis in (0, 1))
        right, bottom = (max([spot[axis] + spot[2] * 7 // 8 for spot in spots]) for axis in (0, 1))
        width, height = max(min(right, width) - left, 64), max(min(bottom, height) - top, 64)
        views.append(View(left, top, width, height))
        if size < 66 * views[-1].pitch:
            across, down = (width * 2 // 5, 0) if width > height else (0, height * 2 // 5)
            views += [
                View(left + part * across, top + part * down, width - across, height - down)
                for part in (0, 1)
            ]
    for view in views + _view_of_indices(search):
        if not any(
            [
                8 * abs(view.pitch - seen.pitch) < seen.pitch
                and length(view.left - seen.left, view.top - seen.top) < 4 * seen.pitch
                for seen in search.views
            ]
        ):
            return view
    return None
