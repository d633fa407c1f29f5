"""MicroPython's millisecond ticks, which wrap around as the board's do."""

import time

_PERIOD = 1 << 30


def _ticks_ms() -> int:
    return time.monotonic_ns() // 1_000_000 % _PERIOD


def _ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % _PERIOD


def _ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def install() -> None:
    vars(time).update(ticks_ms=_ticks_ms, ticks_add=_ticks_add, ticks_diff=_ticks_diff)
