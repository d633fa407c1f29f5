"""The convolution of `conv_viper` with `np.dot`, for runtimes that have no native code."""

from micropython import const
from ulab import numpy as np

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def _grid(memory: memoryview, start: int, rows: int, step: int) -> "Any":
    return np.frombuffer(memory[start : start + rows * step], dtype=np.uint8).reshape((rows, step))


def _unpack(memory: memoryview, start: int, count: int) -> "Any":
    weights = np.frombuffer(memory[start : start + 32 * count], dtype=np.int16).reshape((count, 16)).copy()
    # A negative weight in the low half of a word borrows one from the high half.
    weights[:, 1::2] = weights[:, 1::2] + (weights[:, ::2] < 0)
    return weights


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
        sums = np.zeros((places, 16)) + bias
        for offset, weights in parts:
            inputs = _grid(memory, source + row * row_step + offset, places, step)[:, : len(weights)]
            sums += np.dot(inputs * 1.0, weights)
        sums[:, 1::2] = sums[:, 1::2] + np.floor(sums[:, ::2] / 65536)
        # In steps, so that the board's heap holds the temporaries when this is its baseline.
        sums = np.floor(sums / 256)
        sums -= np.floor(sums / 256) * 256
        _grid(memory, target + row * target_row_step, places, target_step)[:, :16] = sums * (sums < 128)
    return 0
