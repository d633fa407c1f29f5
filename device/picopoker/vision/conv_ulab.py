"""The convolution of `conv_viper` with `np.dot`, for runtimes that have no native code."""

from micropython import const
from ulab import numpy as np

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

places_at_once = 64  # the board has heap for fewer, when this is its baseline


def _grid(memory: memoryview, start: int, rows: int, step: int) -> "Any":
    return np.frombuffer(memory[start : start + rows * step], dtype=np.uint8).reshape((rows, step))


def _unpack(memory: memoryview, start: int, count: int) -> "Any":
    """In place, since the board's heap has no room for a copy. `_repack` undoes it."""
    weights = np.frombuffer(memory[start : start + 32 * count], dtype=np.int16).reshape((count, 16))
    # A negative weight in the low half of a word borrows one from the high half.
    weights[:, 1::2] = weights[:, 1::2] + (weights[:, ::2] < 0)
    return weights


def _repack(weights: "Any") -> None:
    weights[:, 1::2] = weights[:, 1::2] - (weights[:, ::2] < 0)


def _activate(sums: "Any", ceiling: int) -> "Any":
    sums[:, 1::2] = sums[:, 1::2] + np.floor(sums[:, ::2] / 65536)
    sums = np.floor(sums / 256)
    sums -= np.floor(sums / 256) * 256
    return sums * (sums < 128) + (sums * 0 + ceiling) * (sums >= 128) * (sums < 192)


def convolve(arena: "Any", plan: "Any") -> int:
    source, target, at, rows, places, runs, length, run_step, step, row_step, target_step, target_row_step = (
        plan[:12]
    )
    memory, bias = memoryview(arena), _unpack(memoryview(arena), at, 1)
    # Windows overlap and a matrix's rows cannot, so a run is taken in parts no longer than the step.
    parts = [
        (
            run * run_step + start,
            _unpack(memory, at + 32 * (1 + run * length + start), min(step, length - start)),
        )
        for run in range(runs)
        for start in range(0, length, step)
    ]
    for row in range(rows):
        for first in range(0, places, places_at_once):
            count, start = min(places_at_once, places - first), source + row * row_step + first * step
            sums = np.zeros((count, 16)) + bias
            for offset, weights in parts:
                sums += np.dot(_grid(memory, start + offset, count, step)[:, : len(weights)] * 1.0, weights)
            outputs = _grid(memory, target + row * target_row_step + first * target_step, count, target_step)
            outputs[:, :16] = _activate(sums, plan[12])
    _repack(bias)
    for _, weights in parts:
        _repack(weights)
    return 0
