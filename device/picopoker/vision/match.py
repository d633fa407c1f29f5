"""Reads corner patches: projects each to features, matches those with the templates, and corrects its pose."""

from micropython import const

from picopoker.vision.corner import LARGEST, Corner, length
from picopoker.vision.pack import FEATURES
from picopoker.vision.pixels import PATCH_BYTES, even_out
from picopoker.vision.templates import Templates

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.vision.pack import Pack

# The first three layers take a few patches at a time, and the large last three take all of them at once.
MOST_PATCHES = const(14)
_BATCH = const(3)
_STEM_BYTES = const(1440)  # 9 by 5 places of 32 channels
_PATCHES = const(MOST_PATCHES * _STEM_BYTES)
_EDGES = const(_PATCHES + _BATCH * 2464)


def project(pack: "Pack", count: int, exposures: list[int]) -> "Generator[memoryview, None, None]":
    """Take up to MOST_PATCHES patches, yielded a few at a time to be filled, and leave 64 outputs each at the
    arena's start. `exposures` gets how each patch looked."""
    for first in range(0, count, _BATCH):
        batch = min(_BATCH, count - first)
        yield pack.memory[_PATCHES : _PATCHES + batch * PATCH_BYTES]
        for patch in range(batch):
            exposures.append(even_out(pack.arena, _PATCHES + patch * PATCH_BYTES))
        edges, shapes = (_EDGES, 240, 5520), (_PATCHES, 224, 2464)
        pack.apply(6, 23, 15, (_PATCHES, 96, PATCH_BYTES), edges, batch)
        pack.apply(7, 11, 7, edges, shapes, batch)
        pack.apply(8, 9, 5, shapes, (first * _STEM_BYTES, 160, _STEM_BYTES), batch)
    parts, wholes = (_PATCHES, 128, 512), (_EDGES, 96, 96)
    pack.apply(9, 4, 2, (0, 160, _STEM_BYTES), parts, count)
    pack.apply(10, 1, 1, parts, wholes, count)
    pack.apply(11, count, 1, wholes, (0, 64, 0))


class Matcher:
    def __init__(self, pack: "Pack") -> None:
        self.pack, self.templates = pack, Templates(pack.templates())

    def read(self, corners: list[Corner]) -> "Generator[memoryview, None, None]":
        exposures: list[int] = []
        yield from project(self.pack, len(corners), exposures)
        for number, corner in enumerate(corners):
            outputs = self.pack.memory[64 * number : 64 * number + 64]
            corner.scores = self.templates.scores(outputs[:FEATURES])
            corner.exposure, corner.looks = exposures[number], corner.looks + 1
            _correct(corner, [output - 64 for output in outputs[FEATURES : FEATURES + 11]])


def _correct(corner: Corner, facts: list[int]) -> None:
    presence, right_hand, x, y, across_x, across_y, down_x, down_y, inwards, lower, legible = facts
    corner.presence, corner.right_hand, corner.legible = (
        presence * 16 // 5,
        right_hand * 16 // 5,
        legible * 16 // 5,
    )
    corner.legible = (
        corner.presence - 24 - 3 * max(0, length(x, y) + 2 * length(down_x, down_y) - 12)
    )  # INTERIM
    corner.inwards, corner.lower = inwards, max(lower, 4)
    x, y = corner.offset(x, y)
    across, down = corner.offset(64 + 2 * across_x, 2 * across_y), corner.offset(2 * down_x, 64 + 2 * down_y)
    size = length(*down)
    if 0 < size < LARGEST and length(*across) < LARGEST:
        corner.x, corner.y, corner.across, corner.down, corner.size = (
            corner.x + x,
            corner.y + y,
            across,
            down,
            size,
        )
