"""Runs viper functions as ordinary Python, where a pointer is a bounds-checked memoryview."""

import builtins
import gc
import sys
from types import ModuleType
from typing import Any

import numpy


def _pointer(layout: Any) -> type:
    class Pointer:
        def __new__(cls, buffer: Any) -> Any:
            raw = memoryview(buffer).cast("B")
            return raw[: len(raw) - len(raw) % numpy.dtype(layout).itemsize].cast(layout)

    return Pointer


def _unchanged(value: Any) -> Any:
    return value


def install() -> None:
    """Provide `micropython`, `ulab` and viper's casts. Viper code casts its buffers: `p = ptr8(buffer)`."""
    micropython, ulab = ModuleType("micropython"), ModuleType("ulab")
    vars(micropython).update(const=_unchanged, native=_unchanged, viper=_unchanged)
    vars(ulab).update(numpy=numpy)
    sys.modules.update(micropython=micropython, ulab=ulab)
    vars(gc).update(mem_free=lambda: sys.maxsize, threshold=lambda *_: -1)  # so no scene is unloaded
    vars(builtins).update(ptr8=_pointer("B"), ptr16=_pointer("H"), ptr32=_pointer("i"), uint=int)
