"""Reads corner patches: projects each, matches it with the templates, and corrects its pose."""

from array import array

from micropython import const

from picopoker.vision.corner import LARGEST, Corner, length
from picopoker.vision.kernels import match
from picopoker.vision.pixels import even_out

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.vision.kernels import Network
    from picopoker.vision.likeness import Likeness

PATCH_BYTES = const(2304)  # 16 by 24 cells of six bytes
# The first three layers take two patches at a time, and the large last three take all of them at once.
MOST_PATCHES = const(14)
_STEM_BYTES = const(1440)  # 9 by 5 places of 32 channels
_PATCHES = const(MOST_PATCHES * _STEM_BYTES)
_EDGES = const(_PATCHES + 2 * 2464)


class Matcher:
    likeness: "Likeness | None" = None

    def __init__(self, network: "Network", templates: bytearray) -> None:
        self.network, self.templates = network, templates

    def project(self, count: int) -> "Generator[memoryview, None, list[int]]":
        """Take patches, yielded to be filled, and leave 64 outputs each at the arena's start.

        Returns how each was exposed.
        """
        network, exposures = self.network, []
        apply, memory = network.apply, network.memory
        for first in range(0, count, 2):
            batch = min(2, count - first)
            yield memory[_PATCHES : _PATCHES + batch * PATCH_BYTES]
            for patch in range(batch):
                exposures.append(even_out(network.arena, _PATCHES + patch * PATCH_BYTES))
            apply(6, 23, 15, (_PATCHES, 96, PATCH_BYTES), (_EDGES, 240, 5520), batch)
            apply(7, 11, 7, (_EDGES, 240, 5520), (_PATCHES, 224, 2464), batch)
            apply(8, 9, 5, (_PATCHES, 224, 2464), (first * _STEM_BYTES, 160, _STEM_BYTES), batch)
        apply(9, 4, 2, (0, 160, _STEM_BYTES), (_PATCHES, 128, 512), count)
        memory[: 512 * count] = memory[
            _PATCHES : _PATCHES + 512 * count
        ]  # the next layer's weights reach that far
        apply(10, 1, 1, (0, 128, 512), (_PATCHES, 96, 96), count)
        apply(11, count, 1, (_PATCHES, 96, 0), (0, 64, 0))
        return exposures

    def read(self, corners: list[Corner]) -> "Generator[memoryview, None, None]":
        exposures = yield from self.project(len(corners))
        memory, at = self.network.memory, 0
        scratch = memory[_PATCHES:]
        for corner, exposure in zip(corners, exposures):
            features = memory[at : at + 48]
            scores = match(self.templates, features, scratch)
            if self.likeness:
                self.likeness.amend(scores, features, scratch)
            corner.scores, corner.exposure, corner.looks = array("h", scores), exposure, corner.looks + 1
            _correct(corner, memory[at + 48 : at + 59])
            at += 64


def _correct(corner: Corner, outputs: memoryview) -> None:
    presence, right_hand, x, y, across_x, across_y, down_x, down_y, inwards, lower, legible = (
        outputs  # each 64 high
    )
    corner.presence, corner.legible = 3 * presence - 192, 3 * legible - 192
    corner.right_hand = 3 * right_hand - 192
    old_x, old_y = corner.x, corner.y
    across_x, across_y = corner.moved(2 * across_x - 64, 2 * across_y - 128)
    down_x, down_y = corner.moved(2 * down_x - 128, 2 * down_y - 64)
    size = length(down_x - old_x, down_y - old_y)
    if 0 < size < LARGEST and length(across_x - old_x, across_y - old_y) < LARGEST:
        corner.x, corner.y = corner.moved(x - 64, y - 64)
        corner.axes, corner.size = (across_x - old_x, across_y - old_y, down_x - old_x, down_y - old_y), size
    corner.centre = corner.moved(256 - 4 * inwards if right_hand > 64 else 4 * inwards - 256, 4 * lower - 256)
