"""Reads corner patches: projects each, matches it with the templates, and corrects its pose."""

from micropython import const

from picopoker.vision.card import STRANGER
from picopoker.vision.corner import FIRST_SUIT, LARGEST_INDEX, SCORES, Corners
from picopoker.vision.kernels import Templates
from picopoker.vision.pixels import even_out
from picopoker.vision.table import length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable

    from picopoker.vision.kernels import Network
    from picopoker.vision.likeness import Likeness
    from picopoker.vision.pack import Pack

PATCH_BYTES = const(2304)  # 16 by 24 cells of six bytes
# The first layers take two patches at a time, and the large later ones take all of them at once.
MOST_PATCHES = const(14)
_FIRST_LAYERS = const(3)
# The arena holds what the first layers made of each patch, and then two areas that layers write in turn.
_PATCHES = const(20160)
_EDGES = const(25088)
_FEATURES = const(48)
_TEMPLATES = const(38304)  # 33 rows, at its end
_SURELY_UNMIRRORED = const(-64)
_STRANGERS_HANDICAP = const(768)  # they are rarer on a table than in training


class Matcher:
    likeness: "Likeness | None" = None
    mirrored = 0  # how many more indices have seemed mirrored than not

    def __init__(self, network: "Network", pack: "Pack") -> None:
        self.network, self.pack = network, pack
        self.templates = Templates(network.memory[_TEMPLATES:], _FEATURES, network.memory[_PATCHES:])

    def _apply(
        self, layer: list[int], shape: tuple[int, int], source: int, target: int, count: int, skipped: int = 0
    ) -> tuple[int, int]:
        """Run a layer on pictures with that many rows and columns, and return its outputs' shape."""
        inputs, outputs, height, width, stride, _, _ = layer
        rows, columns = (shape[0] - height) // stride + 1, (shape[1] - width) // stride + 1
        row, new_row = shape[1] * inputs, columns * outputs
        made = target + skipped * rows * new_row, new_row, rows * new_row
        self.network.apply(layer, rows, columns, (source, row, shape[0] * row), made, count)
        return rows, columns

    def project(
        self, count: int, take: "Callable[[memoryview], Iterable[memoryview]] | None" = None
    ) -> "Generator[memoryview, None, list[int]]":
        """Take patches, and leave `templates`, and 64 outputs each at the start.

        Their room is yielded to be filled, or else whatever `take` makes of it. Returns how each was exposed.
        """
        memory, layers, exposures = self.network.memory, self.pack["matcher"], []
        for first in range(0, count, 2):
            batch = min(2, count - first)
            cells = memory[_PATCHES : _PATCHES + batch * PATCH_BYTES]
            yield from take(cells) if take else (cells,)
            for patch in range(batch):
                exposures.append(even_out(memory, _PATCHES + patch * PATCH_BYTES))
            shape = self._apply(layers[0], (24, 16), _PATCHES, _EDGES, batch)
            shape = self._apply(layers[1], shape, _EDGES, _PATCHES, batch)
            shape = self._apply(layers[2], shape, _PATCHES, 0, batch, first)
        for layer in layers[_FIRST_LAYERS:]:
            shape = self._apply(layer, shape, 0, _PATCHES, count)
            # The next layer's weights may reach that far.
            self.network.move(0, _PATCHES, count * shape[0] * shape[1] * layer[1])
        self.network.fetch(self.pack["templates"], _TEMPLATES)  # to where the weights were
        return exposures

    def read(self, corners: Corners, rows: list[int], exposures: list[int], coloured: int) -> None:
        """Take in what `project` left."""
        memory, at = self.network.memory, 0
        for row, exposure in zip(rows, exposures):
            features = memory[at : at + _FEATURES]
            scores = self.templates.match(features)
            if not coloured:
                scores[FIRST_SUIT:STRANGER] = scores[SCORES:]
            scores[STRANGER] -= _STRANGERS_HANDICAP
            if self.likeness:
                self.likeness.amend(scores, features, memory[_PATCHES:])
            corners.score(row, scores)
            corners.exposure[row] = exposure
            corners.looks[row] += 1
            _correct(corners, row, memory[at + 48 : at + 59])
            mirrored = 3 * memory[at + 59] - 192
            if corners.legible[row] > 0:
                if mirrored > self.pack["thresholds"]["mirrored"]:
                    self.mirrored += 1
                    corners.legible[row] = 0
                elif mirrored < _SURELY_UNMIRRORED:
                    self.mirrored -= 1
            at += 64


def _correct(corners: Corners, row: int, outputs: memoryview) -> None:
    """Each output is 64 too high."""
    presence, right_hand, x, y, across_x, across_y, down_x, down_y, inwards, lower, legible = outputs
    corners.heat[row], corners.legible[row] = 3 * presence - 192, 3 * legible - 192
    corners.right_hand[row] = 3 * right_hand - 192
    old_x, old_y = corners.x[row], corners.y[row]
    across_x, across_y = corners.moved(row, 2 * across_x - 64, 2 * across_y - 128)
    down_x, down_y = corners.moved(row, 2 * down_x - 128, 2 * down_y - 64)
    size = length(down_x - old_x, down_y - old_y)
    if 8 < size < LARGEST_INDEX and length(across_x - old_x, across_y - old_y) < LARGEST_INDEX:
        corners.x[row], corners.y[row] = corners.moved(row, x - 64, y - 64)
        corners.across_x[row], corners.across_y[row] = across_x - old_x, across_y - old_y
        corners.down_x[row], corners.down_y[row], corners.size[row] = down_x - old_x, down_y - old_y, size
    inwards = 256 - 4 * inwards if right_hand > 64 else 4 * inwards - 256
    corners.centre_x[row], corners.centre_y[row] = corners.moved(row, inwards, 4 * lower - 256)
