"""Runs the pack's layers in the arena, with this runtime's fastest kernels. All give the same bytes."""

import sys
from array import array
from struct import pack_into

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from viper import ptr32

    # Where pictures start in the arena, and the steps between their rows and between one and the next.
    Map = tuple[int, int, int]

# The top bits of an .mpy's version name the processor: 4 to 8 are the Thumb ones, and 0 has no native code.
_processor = getattr(sys.implementation, "_mpy", 0) >> 10 & 15
convolve: "Any"
if 4 <= _processor <= 8:
    from picopoker.vision.conv_thumb import convolve
elif _processor:
    from picopoker.vision.conv_viper import convolve
else:
    from picopoker.vision.conv_ulab import convolve

try:
    from picopoker.vision.match_ulab import match
except ImportError:
    from picopoker.vision.match_viper import match

__all__ = ["Network", "convolve", "match"]


@micropython.viper
def _each_picture(kernel: object, arena: object, plan: object) -> int:
    """The plan's last three words count the pictures, and give the source's and target's steps."""
    job = ptr32(plan)
    for _ in range(job[12]):
        kernel(arena, plan)  # type: ignore[operator]
        job[0] += job[13]
        job[1] += job[14]
    job[0] -= job[12] * job[13]
    job[1] += 16 - job[12] * job[14]
    return 0


class Network:
    def __init__(self, arena: bytearray, file: "BinaryIO", layers: list[tuple[int, ...]]) -> None:
        self.arena, self.memory, self._file, self._layers = arena, memoryview(arena), file, layers
        self._plan = array("i", range(15))

    def apply(
        self, layer: int, rows: int, columns: int, source: "Map", target: "Map", count: int = 1
    ) -> None:
        """Compute `rows` by `columns` outputs of a layer, for each of `count` pictures.

        The weights come from flash to the arena's end, 16 channels at a time.
        """
        inputs, outputs, runs, run, stride, start = self._layers[layer]
        source_at, source_row, source_picture = source
        target_at, target_row, target_picture = target
        arena, plan, file, step = self.arena, self._plan, self._file, stride * inputs
        run *= inputs
        weights = len(arena) - 32 * (1 + runs * run)
        last_row, last = rows - 1, count - 1
        if (
            (last_row | last | columns - 1 | source_at | target_at) < 0
            or source_at
            + last * source_picture
            + (last_row * stride + runs - 1) * source_row
            + (columns - 1) * step
            + run
            > weights
            or target_at + last * target_picture + last_row * target_row + columns * outputs > weights
        ):
            raise ValueError(layer)  # the kernels check no bounds
        pack_into(
            b"15i", plan, 0, source_at, target_at, weights, rows, columns, runs, run, source_row,
            step, stride * source_row, outputs, target_row, count, source_picture, target_picture,
        )  # fmt: skip
        room = self.memory[weights:]
        file.seek(start)
        for _ in range(outputs >> 4):
            file.readinto(room)  # type: ignore[attr-defined]
            _each_picture(convolve, arena, plan)
