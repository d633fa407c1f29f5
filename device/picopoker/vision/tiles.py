"""A crowd of cards is too small in the first view for their indices to be framed, so it is seen in tiles."""

from micropython import const

from picopoker.vision.locate import View

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.table import Spots

# A card's height in a view, in pixels.
_SMALL_CARD = const(33)
_AMPLE_CARD = const(48)
_GRIDS = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (3, 2), (2, 3))


def tiles_over(marks: "Spots", faces: list[int], first: View, width: int, height: int) -> list[View]:
    """The fewest views that show those faces amply, overlapping by half a card. None if the first did."""
    tall = sorted([marks.size[face] for face in faces])[len(faces) >> 1]
    if 8 * tall >= _SMALL_CARD * first.pitch:
        return []
    xs, ys = [marks.x[face] for face in faces], [marks.y[face] for face in faces]
    margin, overlap = 3 * tall >> 2, tall >> 1
    left, top = max(min(xs) - margin, 0), max(min(ys) - margin, 0)
    width, height = min(max(xs) + margin, width) - left, min(max(ys) + margin, height) - top
    for columns, rows in _GRIDS:
        across, down = (width - overlap) // columns, (height - overlap) // rows
        if 8 * tall >= _AMPLE_CARD * View(0, 0, across + overlap, down + overlap).pitch:
            break
    return [
        View(left + column * across, top + row * down, across + overlap, down + overlap)
        for row in range(rows)
        for column in range(columns)
    ]


def is_left_to_another(tiles: list[View], view: View, x: int, y: int, size: int) -> bool:
    """Whether a tile shows that index whole, and this view is either no tile or has it at its edge."""
    if view in tiles and view.shows(x, y, size):
        return False
    for tile in tiles:  # noqa: SIM110 - a generator would take heap
        if tile.shows(x, y, size):
            return True
    return False
