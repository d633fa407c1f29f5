"""Reads corner patches: projects each, matches it with the templates, and corrects its pose."""

from micropython import const

from picopoker.vision.card import STRANGER
from picopoker.vision.corner import FIRST_SUIT, LARGEST_INDEX, SCORES, Corners
from picopoker.vision.kernels import Templates
from picopoker.vision.pixels import even_out, invert
from picopoker.vision.table import length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.vision.kernels import Network
    from picopoker.vision.likeness import Likeness
    from picopoker.vision.locate import Pose
    from picopoker.vision.pack import Pack

PATCH_BYTES = const(2304)  # 16 by 24 cells of six bytes
# The first layers take two patches at a time, and the large later ones take all of them at once.
MOST_PATCHES = const(14)
_FIRST_LAYERS = const(3)
# The arena holds what the first layers made of each patch, and then two areas that layers write in turn.
_PATCHES = const(20160)
_EDGES = const(25088)
# A patch's outputs: features, then its pose, then verdicts on it. Each is stored too high.
_FEATURES = const(48)
_VERDICTS = const(58)
_OUTPUTS = const(64)
_ZERO = const(64)
_TEMPLATES = const(38304)  # 33 rows, at its end
_SURELY_UNMIRRORED = const(-64)
_FOLLOWED = const(-16)  # the belief in a next index that is worth a look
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
        inputs, outputs, height, width, stride, _, _, _, _ = layer
        rows, columns = (shape[0] - height) // stride + 1, (shape[1] - width) // stride + 1
        row, new_row = shape[1] * inputs, columns * outputs
        made = target + skipped * rows * new_row, new_row, rows * new_row
        self.network.apply(layer, rows, columns, (source, row, shape[0] * row), made, count)
        return rows, columns

    def project(self, count: int, negative: bool = False) -> "Generator[memoryview, None, list[int]]":
        """Take patches, whose room is yielded to be filled, and leave `templates` and each one's outputs.

        Returns how each was exposed.
        """
        memory, layers, exposures = self.network.memory, self.pack["matcher"], []
        for first in range(0, count, 2):
            batch = min(2, count - first)
            cells = memory[_PATCHES : _PATCHES + batch * PATCH_BYTES]
            yield cells
            if negative:
                invert(cells)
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

    def read(self, corners: Corners, row: int, number: int, coloured: int) -> "Pose | None":
        """Take in what `project` made of one patch. Returns where a fan's next index should be, if any."""
        memory, start = self.network.memory, _OUTPUTS * number
        features = memory[start : start + _FEATURES]
        scores = self.templates.match(features)
        if not coloured:
            scores[FIRST_SUIT:STRANGER] = scores[SCORES:]
        scores[STRANGER] -= _STRANGERS_HANDICAP
        legible, mirrored, followed, next_x, next_y, strange = memory[start + _VERDICTS : start + _OUTPUTS]
        witnesses = self.pack["witnesses"]
        corners.strange[row] = strange = _belief(strange if witnesses else 0)
        if self.likeness:
            corners.taught[row] = self.likeness.amend(scores, features, strange, memory[_PATCHES:])
        corners.score(row, scores)
        corners.looks[row] += 1
        _correct(corners, row, memory[start + _FEATURES : start + _VERDICTS])
        corners.legible[row] = _belief(legible)
        corners.followed[row] = _FOLLOWED
        if corners.legible[row] <= 0:
            return None
        if _belief(mirrored) > self.pack["thresholds"]["mirrored"]:
            self.mirrored += 1
            corners.legible[row] = 0
        elif _belief(mirrored) < _SURELY_UNMIRRORED:
            self.mirrored -= 1
        if witnesses and _belief(followed) > _FOLLOWED:
            x, y = corners.moved(row, 2 * (next_x - _ZERO), 2 * (next_y - _ZERO))
            corners.followed[row], corners.next_x[row], corners.next_y[row] = _belief(followed), x, y
            return x, y, corners.down_x[row], corners.down_y[row]
        return None

    def reads_forwards(self) -> bool:
        """Whether the first patch that was projected is legible, and surely not mirrored."""
        legible, mirrored = self.network.memory[_VERDICTS : _VERDICTS + 2]
        return _belief(legible) > 0 and _belief(mirrored) < _SURELY_UNMIRRORED


def _belief(output: int) -> int:
    return 3 * (output - _ZERO)


def _correct(corners: Corners, row: int, outputs: memoryview) -> None:
    presence, right_hand, x, y, across_x, across_y, down_x, down_y, inwards, lower = outputs
    corners.heat[row], corners.right_hand[row] = _belief(presence), _belief(right_hand)
    old_x, old_y = corners.x[row], corners.y[row]
    across_x, across_y = corners.moved(row, 2 * (across_x - _ZERO) + 64, 2 * (across_y - _ZERO))
    down_x, down_y = corners.moved(row, 2 * (down_x - _ZERO), 2 * (down_y - _ZERO) + 64)
    size = length(down_x - old_x, down_y - old_y)
    corners.x[row], corners.y[row] = corners.moved(row, x - _ZERO, y - _ZERO)
    # Where it is unsure which way the index runs, the axes that it gives shrink to nothing.
    least = max(corners.size[row] * 9 >> 4, 8)
    if (
        least < size < LARGEST_INDEX
        and least >> 1 < length(across_x - old_x, across_y - old_y) < LARGEST_INDEX
    ):
        corners.across_x[row], corners.across_y[row] = across_x - old_x, across_y - old_y
        corners.down_x[row], corners.down_y[row], corners.size[row] = down_x - old_x, down_y - old_y, size
    corners.inwards[row] = 4 * abs(inwards - _ZERO)
    inwards = 4 * (_ZERO - inwards if right_hand > _ZERO else inwards - _ZERO)
    corners.centre_x[row], corners.centre_y[row] = corners.moved(row, inwards, 4 * (lower - _ZERO))
