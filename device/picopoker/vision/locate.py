"""Finds indices and card centres in a view: a small picture of the photo, or of a part of it."""

from array import array

from micropython import const

from picopoker.vision.corner import LARGEST, Corner, length
from picopoker.vision.pixels import clear, take_peak

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.vision.pack import Pack

# The locator describes a grid of places, 8 view pixels apart. Two maps of 32 bytes a place, each with a
# border of zeros, and one set of weights must fit the arena.
MOST_PLACES = const(623)
_MOST_COLUMNS = const(48)
_MAP_BYTES = const(32 * MOST_PLACES)
_STEM_END = const(44512)  # where the second layer's weights begin
_FAINTEST_INDEX = const(-32)
_FAINTEST_CARD = const(-16)
_MOST_PEAKS = const(28)
_EIGHTH_OCTAVES = (256, 279, 304, 332, 362, 395, 431, 470)


class View:
    """A box of the photo, in eighths of a pixel, at the finest scale that fits a number of places."""

    def __init__(self, left: int, top: int, width: int, height: int, places: int = MOST_PLACES) -> None:
        for columns in range(_MOST_COLUMNS, 0, -1):
            pitch = max(-(-width // columns), 16)
            rows = -(-height // pitch)
            if (columns + 1) * (rows + 2) < places:
                break
        while (columns + 1) * (rows + 2) >= places:  # only a sliver of a photo gets here
            pitch += pitch >> 2
            rows = -(-height // pitch)
        self.columns, self.rows, self.pitch = min(columns, -(-width // pitch)), rows, pitch
        self.left, self.top = left + (width - self.columns * pitch) // 2, top + (height - rows * pitch) // 2
        self.brightest = 0

    def patch(self) -> list[int]:
        step = 4 * self.pitch
        left, top = 32 * self.left - 3 * step, 32 * self.top - 3 * step
        return [left, top, step, 0, 0, step, 8 * self.columns + 6, 8 * self.rows + 6]

    def is_like(self, other: "View") -> bool:
        """Whether `other` shows about all that this does, at about this scale."""
        slack = 3 * self.pitch
        return (
            8 * abs(self.pitch - other.pitch) < other.pitch
            and other.left - slack
            < self.left
            < other.left + slack + other.columns * other.pitch - self.columns * self.pitch
            and other.top - slack
            < self.top
            < other.top + slack + other.rows * other.pitch - self.rows * self.pitch
        )

    def supersedes(self, mark: Corner) -> bool:
        margin, right, bottom = (
            mark.size // 2,
            self.left + self.columns * self.pitch,
            self.top + self.rows * self.pitch,
        )
        inside = self.left + margin < mark.x < right - margin and self.top + margin < mark.y < bottom - margin
        return inside and 40 * self.pitch < 8 * mark.size < 100 * self.pitch

    def follow_ups(
        self, spots: list[tuple[int, int, int]], trusted: bool, width: int, height: int
    ) -> "list[View]":
        """Other views of the photo to try, best first, given the centre and height of each card thought to be there."""
        spots = spots or [(width // 2, height // 2, min(width, height) // 2)]
        size = 8 * sorted([size for _, _, size in spots])[len(spots) // 2] // self.pitch
        views = [View(0, 0, width, height, 200)] if size > 80 or not trusted else []
        if size < 100:
            left, top = (max(0, min([spot[axis] - spot[2] * 3 // 4 for spot in spots])) for axis in (0, 1))
            right, bottom = (max([spot[axis] + spot[2] * 3 // 4 for spot in spots]) for axis in (0, 1))
            width, height = max(min(right, width) - left, 64), max(min(bottom, height) - top, 64)
            views.append(View(left, top, width, height))
            if size * self.pitch < 66 * views[-1].pitch:  # still small: take it in two overlapping parts
                for part in (0, 1):
                    if width > height:
                        views.append(View(left + part * width * 2 // 5, top, width * 3 // 5, height))
                    else:
                        views.append(View(left, top + part * height * 2 // 5, width, height * 3 // 5))
        return views

    def scan(self, pack: "Pack") -> "Generator[memoryview, None, tuple[list[Corner], list[Corner]]]":
        """Take the view in strips, each yielded to be filled. Returns its indices and its card centres, whose
        `down` is the card's long side, either way round."""
        columns, rows, memory = self.columns, self.rows, pack.memory
        cell_row, edge_row, map_row = 6 * (4 * columns + 3), 16 * (2 * columns + 1), 32 * (columns + 1)
        strip = (_STEM_END - _MAP_BYTES - cell_row - edge_row) // (4 * cell_row + 2 * edge_row)
        edges = _MAP_BYTES
        cells = edges + (2 * strip + 1) * edge_row
        inside = map_row + 32
        yield memory[cells : cells + 3 * cell_row]
        clear(pack.arena, 0, _MAP_BYTES)
        pack.apply(0, 1, 2 * columns + 1, (cells, cell_row, 0), (edges, edge_row, 0))
        last_cells = cells + 2 * cell_row
        for row in range(0, rows, strip):
            count = min(strip, rows - row)
            # Windows overlap, so each strip begins with the last row of the one before.
            memory[cells : cells + cell_row] = memory[last_cells : last_cells + cell_row]
            last_cells, last_edges = cells + 4 * count * cell_row, edges + 2 * count * edge_row
            yield memory[cells + cell_row : last_cells + cell_row]
            self.brightest = max([memory[at] for at in range(cells, last_cells, 6 * 97)] + [self.brightest])
            pack.apply(0, 2 * count, 2 * columns + 1, (cells, cell_row, 0), (edges + edge_row, edge_row, 0))
            pack.apply(1, count, columns, (edges, edge_row, 0), (inside + row * map_row, map_row, 0))
            memory[edges : edges + edge_row] = memory[last_edges : last_edges + edge_row]
        clear(pack.arena, _MAP_BYTES, 2 * _MAP_BYTES)
        source, target = 0, _MAP_BYTES
        for layer in (2, 3, 4):
            pack.apply(layer, rows, columns, (source, map_row, 0), (target + inside, map_row, 0))
            source, target = target, source
        pack.apply(5, rows, columns, (source + inside, map_row, 0), (0, 16 * columns, 0))
        return self._peaks(pack.arena, False), self._peaks(pack.arena, True)

    def _peaks(self, arena: bytearray, of_cards: bool) -> list[Corner]:
        first, radius, usual_size, faintest = (
            (8, 56, 56, _FAINTEST_CARD) if of_cards else (0, 18, 12, _FAINTEST_INDEX)
        )
        grid, sums, pitch = (
            array("i", (first, self.columns, self.rows, radius)),
            array("i", range(8)),
            self.pitch,
        )
        found: list[Corner] = []
        for _ in range(_MOST_PEAKS):
            heat = (take_peak(arena, grid, sums) - 64) * 8 // 3
            if heat < faintest:
                break
            weight, x, y, octaves, way_x, way_y, centre_x, centre_y = sums
            octaves = (octaves // weight + 66) >> 2
            size = (usual_size * pitch * _EIGHTH_OCTAVES[octaves & 7] >> 8 << (octaves >> 3)) >> 5
            if of_cards:  # the way is twice the card's angle: adding its length along x halves it
                way_x += length(way_x, way_y)
                if 8 * way_x < abs(way_y) or not way_y and way_x < weight:
                    way_x, way_y = 0, 1
            norm = length(way_x, way_y) or 1
            x, y = self.left + (x // weight + 16) * pitch // 32, self.top + (y // weight + 16) * pitch // 32
            peak = Corner(x, y, way_x * size // norm, way_y * size // norm, heat)
            if 0 < peak.size < LARGEST and not peak.is_among(found, 4):
                inwards = (centre_x * way_y - centre_y * way_x) // weight // norm
                peak.inwards, peak.right_hand = abs(inwards), -inwards
                peak.lower = (centre_x * way_x + centre_y * way_y) // weight // norm
                found.append(peak)
        return found
