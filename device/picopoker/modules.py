"""Loaded code lives in the heap, so what is not in use is kept out of it."""

import gc
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_COLLECT_EVERY_BYTES = const(4096)


def load(name: str) -> "Any":
    """Collects as it goes. Otherwise the code would lie scattered among its loader's garbage, for good."""
    gc.collect()
    gc.threshold(_COLLECT_EVERY_BYTES)  # type: ignore[attr-defined]
    try:
        __import__(name)
    finally:
        gc.threshold(-1)  # type: ignore[attr-defined]
    return sys.modules[name]


def drop(prefix: str) -> None:
    """Forget every module whose name starts with `prefix`. What is still running of them lives on."""
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
        package, _, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def borrow(name: str) -> "Any":
    """A module that is collected as soon as the caller lets go of it."""
    module = load(name)
    drop(name)
    return module
