"""Runs the pack's layers in the arena, with this runtime's fastest kernels. All give the same bytes."""

from array import array
from struct import pack_into

import micropython
from micropython import const

from picopoker import ARENA_BYTES
from picopoker.errors import InputError
from picopoker.runtime.processor import HAS_NATIVE_CODE, IS_THUMB

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr32

    # Where pictures start in the arena, and the steps between their rows and between one and the next.
    Map = tuple[int, int, int]

convolve: "Any"
clear: "Any"
hottest: "Any"
rescale: "Any"
widen: "Any"
if IS_THUMB:
    from uctypes import addressof

    from picopoker.vision.conv_thumb import convolve
    from picopoker.vision.kernels_thumb import clear, gather, hottest, rescale, widen
else:
    from picopoker.vision.kernels_viper import clear, hottest, rescale, widen

    if HAS_NATIVE_CODE:
        from picopoker.vision.conv_viper import convolve
    else:
        from picopoker.vision.conv_ulab import convolve

try:
    from picopoker.vision.match_ulab import Templates
except ImportError:
    from picopoker.vision.match_viper import Templates  # type: ignore[assignment]

__all__ = ["Network", "Templates", "clear", "convolve", "hottest", "rescale"]


@micropython.viper
def _each_picture(kernel: object, arena: object, plan: object) -> int:
    """The plan's last three words count the pictures, and give the source's and target's steps."""
    job = ptr32(plan)
    for _ in range(job[13]):
        kernel(arena, plan)  # type: ignore[operator]
        job[0] += job[14]
        job[1] += job[15]
    job[0] -= job[13] * job[14]
    job[1] += 16 - job[13] * job[15]
    return 0


class Network:
    """It reads the pack from its `extents` in flash, if they are known, and otherwise from its file."""

    def __init__(self, arena: bytearray, file: "Any", extents: "array[int] | None" = None) -> None:
        self.arena, self.memory, self._file, self._extents = arena, memoryview(arena), file, extents
        self._plan = array("i", range(16))

    def _read(self, at: int, start: int, size: int) -> None:
        if self._extents:
            gather(addressof(self.arena) + at, self._extents, start, size)
        else:
            self._file.seek(start)
            self._file.readinto(self.memory[at : at + size])

    def fetch(self, runs: list[list[int]], at: int) -> None:
        """Bring runs of the pack to the arena, end to end. One that starts at 0 is zeros."""
        for start, size in runs:
            if start:
                self._read(at, start, size)
            else:
                clear(self.arena, at, at + size)
            at += size

    def move(self, target: int, source: int, size: int) -> None:
        # Assigning to a slice of the arena itself would also move all that follows it, onto itself.
        self.memory[target : target + size][:] = self.memory[source : source + size]

    def apply(
        self, layer: list[int], rows: int, columns: int, source: "Map", target: "Map", count: int = 1
    ) -> None:
        """Compute `rows` by `columns` outputs of a layer, for each of `count` pictures.

        The weights come from flash to the arena's end, 16 channels at a time.
        """
        inputs, outputs, runs, run, stride, weight_bytes, gain, start, ceiling = layer
        source_at, source_row, source_picture = source
        target_at, target_row, target_picture = target
        arena, plan, step = self.arena, self._plan, stride * inputs
        run *= inputs
        weights = ARENA_BYTES - 32 * (1 + runs * run)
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
            raise InputError("a layer of the template pack is too large")  # the kernels check no bounds
        pack_into(
            b"16i", plan, 0, source_at, target_at, weights, rows, columns, runs, run, source_row,
            step, stride * source_row, outputs, target_row, ceiling, count, source_picture, target_picture,
        )  # fmt: skip
        size = 16 * weight_bytes * runs * run
        for _ in range(outputs >> 4):
            if weight_bytes == 2:
                self._read(weights, start, 32 + size)
            else:
                self._read(weights, start, 32)
                self._read(ARENA_BYTES - size, start + 32, size)
                widen(arena, weights + 32, ARENA_BYTES, gain)
            _each_picture(convolve, arena, plan)
            start += 32 + size
