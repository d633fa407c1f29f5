"""Finds indices, cards' centres and card face in a view: a small picture of the photo, or of a part of it."""

from array import array

from micropython import const

from picopoker.vision.corner import LARGEST_INDEX
from picopoker.vision.kernels import clear
from picopoker.vision.pixels import add_enlarged, has_colour, invert, stretch, take_peak
from picopoker.vision.table import FARTHEST, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.vision.kernels import Network
    from picopoker.vision.pack import Pack

    Box = tuple[int, int, int, int]  # left, top, right and bottom
    Pose = tuple[int, int, int, int]  # a place, and the step down the thing that is there

# The locator describes a grid of places, 8 view pixels apart. Two maps of 32 bytes a place, each with a
# border of zeros, and one set of weights must fit the arena.
MOST_PLACES = const(503)
MOST_COLUMNS = const(48)
_MAP_BYTES = const(32 * MOST_PLACES)
_HALF_MAP_BYTES = const(32 * 251)
_STEM_ROOM = const(20736)  # between the first map and the second layer's weights
LAYERS_BEFORE_CONTEXT = const(3)
_RIM = const(2)  # places
_FAINTEST = const(-20)  # a peak's heat
_USUAL_INDEX = const(12)  # in view pixels
USUAL_CARD = const(56)
_EIGHTH_OCTAVES = b"\x80\x8c\x98\xa6\xb5\xc5\xd7\xeb"  # 128 * 2 ** (n / 8)


def _inside(start: int, columns: int) -> tuple[int, int]:
    """Where a map's first place lies, and the step between its rows, which share one column of border."""
    return start + 32 * columns + 64, 32 * columns + 32


def _map_to_map(
    network: "Network",
    layer: list[int],
    source: int,
    source_columns: int,
    target: int,
    columns: int,
    rows: int,
) -> None:
    first, source_row = _inside(source, source_columns)
    inside, target_row = _inside(target, columns)
    window = source if layer[2] == 3 else first
    network.apply(layer, rows, columns, (window, source_row, 0), (inside, target_row, 0))


class View:
    """A box of the photo, at the finest scale that fits a number of places."""

    coloured = 0
    faces = bytearray()  # see `witness`
    negative = False
    faint: "tuple[int, int] | None" = None  # the levels of black and of paper, if they need stretching

    def __init__(self, left: int, top: int, width: int, height: int, places: int = MOST_PLACES) -> None:
        self.levels = bytearray()  # a sprinkling of its brightness, away from the edges
        pitch, coarsest = max(16, max(width, height) // MOST_COLUMNS), max(width, height, 16)
        while pitch < coarsest:
            middle = (pitch + coarsest) >> 1
            if ((width - 1) // middle + 2) * ((height - 1) // middle + 3) < places:
                coarsest = middle
            else:
                pitch = middle + 1
        self.columns, self.rows, self.pitch = (width - 1) // pitch + 1, (height - 1) // pitch + 1, pitch
        self.left, self.top = (
            left + (width - self.columns * pitch) // 2,
            top + (height - self.rows * pitch) // 2,
        )

    def patch(self) -> list[int]:
        step = 4 * self.pitch
        return [
            32 * self.left - 3 * step,
            32 * self.top - 3 * step,
            step,
            0,
            0,
            step,
            8 * self.columns + 6,
            8 * self.rows + 6,
        ]

    def _take(self, cells: memoryview) -> "Generator[memoryview, None, None]":
        yield cells
        self.coloured = self.coloured or has_colour(cells, len(cells))
        if self.negative:
            invert(cells)
        if self.faint:
            black, paper = self.faint
            stretch(cells, len(cells), black - 1, (190 << 8) // max(paper - black, 8))

    def scan(self, network: "Network", pack: "Pack") -> "Generator[memoryview, None, None]":
        """Take the view in strips, yielded to be filled. Leaves 16 outputs a place at the arena's start."""
        layers, columns, rows = pack["locator"], self.columns, self.rows
        yield from self._stem(network, layers)
        source, target = 0, _MAP_BYTES
        clear(network.arena, target, target + _MAP_BYTES)
        for done in range(3, len(layers)):
            _map_to_map(network, layers[done - 1], source, columns, target, columns, rows)
            source, target = target, source
            if done == LAYERS_BEFORE_CONTEXT and pack["context"]:
                self._add_context(network, pack["context"], source, target)
        inside, map_row = _inside(source, columns)
        network.apply(layers[-1], rows, columns, (inside, map_row, 0), (0, 16 * columns, 0))

    def _add_context(self, network: "Network", layers: list[list[int]], fine: int, spare: int) -> None:
        """Layers at half the scale see a whole card at little cost. Their two maps share the spare one."""
        columns, rows = self.columns + 1 >> 1, self.rows + 1 >> 1
        clear(network.arena, spare, spare + _MAP_BYTES)
        source, target = spare, spare + _HALF_MAP_BYTES
        _map_to_map(network, layers[0], fine, self.columns, source, columns, rows)
        for layer in layers[1:]:
            _map_to_map(network, layer, source, columns, target, columns, rows)
            source, target = target, source
        add_enlarged(
            network.arena,
            _inside(fine, self.columns)[0],
            _inside(source, columns)[0],
            self.columns,
            self.rows,
        )
        clear(network.arena, spare, spare + _MAP_BYTES)

    def _stem(self, network: "Network", layers: list[list[int]]) -> "Generator[memoryview, None, None]":
        """The first two layers, which leave the first map."""
        columns, rows, memory, apply = self.columns, self.rows, network.memory, network.apply
        cell_row, edge_row, map_row = 24 * columns + 18, 32 * columns + 16, 32 * columns + 32
        strip = (_STEM_ROOM - cell_row - edge_row) // (4 * cell_row + 2 * edge_row)
        cells, inside = _MAP_BYTES + (2 * strip + 1) * edge_row, map_row + 32
        last_cells = cells + 2 * cell_row
        yield from self._take(memory[cells : last_cells + cell_row])
        clear(memory, 0, _MAP_BYTES)
        apply(layers[0], 1, 2 * columns + 1, (cells, cell_row, 0), (_MAP_BYTES, edge_row, 0))
        for row in range(0, rows, strip):
            count = min(strip, rows - row)
            # Windows overlap, so each strip begins with the last row of the one before.
            network.move(cells, last_cells, cell_row)
            last_cells, last_edges = cells + 4 * count * cell_row, _MAP_BYTES + 2 * count * edge_row
            yield from self._take(memory[cells + cell_row : last_cells + cell_row])
            middle = cells + 2 * cell_row + 6 * columns
            end = middle + 12 * columns
            while middle < end:
                self.levels.append(memory[middle])
                middle += 30
            apply(
                layers[0],
                2 * count,
                2 * columns + 1,
                (cells, cell_row, 0),
                (_MAP_BYTES + edge_row, edge_row, 0),
            )
            apply(layers[1], count, columns, (_MAP_BYTES, edge_row, 0), (inside + row * map_row, map_row, 0))
            network.move(_MAP_BYTES, last_edges, edge_row)

    def peaks(
        self, arena: bytearray, of_cards: bool, most: int
    ) -> "Generator[tuple[Pose, tuple[int, int, int]], None, None]":
        """The scan's indices, hottest first. Or its card centres, whose `down` is the card's long side.

        Each comes with its heat, and an index with its card's centre.
        """
        first, radius, usual_size = (8, 56, USUAL_CARD) if of_cards else (0, 18, _USUAL_INDEX)
        peak = array("i", (first, self.columns, self.columns * self.rows, radius, 0, 0, 0, 0, 0, 0, 0, 0))
        pitch = self.pitch
        for _ in range(most):
            heat = (take_peak(arena, peak) - 64) * 8 // 3
            if heat < _FAINTEST:
                break
            _, _, _, _, weight, x, y, octaves, way_x, way_y, centre_x, centre_y = peak
            size = self.size_of(octaves // weight + 66 >> 2, usual_size)
            if of_cards:  # the way is twice the card's angle: adding its length along x halves it
                way_x += length(way_x, way_y)
                if 8 * way_x < max(abs(way_y), weight * 24):
                    way_x, way_y = 0, 1
            norm = length(way_x, way_y) or 1
            x, y = self.left + ((x // weight + 16) * pitch >> 5), self.top + ((y // weight + 16) * pitch >> 5)
            if 8 < size < (FARTHEST if of_cards else LARGEST_INDEX) and (way_x or way_y):
                centre_x, centre_y = centre_x // weight * size >> 4, centre_y // weight * size >> 4
                yield (x, y, way_x * size // norm, way_y * size // norm), (heat, x + centre_x, y + centre_y)

    def size_of(self, eighth_octaves: int, usual_size: int) -> int:
        """The locator gives sizes on a scale of octaves, which begins at a quarter of the usual."""
        return (
            usual_size * self.pitch * _EIGHTH_OCTAVES[eighth_octaves & 7] >> 7 << (eighth_octaves >> 3)
        ) >> 5

    def trusted_part(self, width: int, height: int) -> "Box":
        """All but its rim, where it may show too little of a card. The photo's own edge is no such rim."""
        right, bottom, rim = (
            self.left + self.columns * self.pitch,
            self.top + self.rows * self.pitch,
            _RIM * self.pitch,
        )
        return (
            self.left + (rim if self.left > 0 else -rim),
            self.top + (rim if self.top > 0 else -rim),
            right - (rim if right < width else -rim),
            bottom - (rim if bottom < height else -rim),
        )

    def shows(self, x: int, y: int, margin: int) -> bool:
        x, y = x - self.left, y - self.top
        return (
            margin <= x <= self.columns * self.pitch - margin
            and margin <= y <= self.rows * self.pitch - margin
        )
