"""Loaded code lives in the heap, so what is not in use is kept out of it."""

import gc
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_COLLECT_EVERY_BYTES = const(4096)
# MicroPython's heap never compacts, so where code lands matters. CPython's collector is only slow.
_gc: "Any" = gc if hasattr(gc, "threshold") else None
_seen: list[str] = []


def _import(name: str) -> "Any":
    if name not in sys.modules:
        if _gc and name not in _seen:
            _seen.append(name)
            _gc.collect()  # its names are interned for good, and should not land amid the free space
        __import__(name)
    return sys.modules[name]


def load(name: str) -> "Any":
    """A module that stays. Collects as it goes, or the code would lie scattered among garbage."""
    if not _gc:
        return _import(name)
    before = _gc.threshold()
    _gc.threshold(_COLLECT_EVERY_BYTES)
    try:
        return _import(name)
    finally:
        _gc.threshold(before)


def drop(prefix: str) -> None:
    """Forget every module whose name starts with `prefix`. What is still running of them lives on."""
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        _forget(name)


def _forget(name: str) -> None:
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def borrow(name: str) -> "Any":
    """A module that is collected as soon as the caller lets go of it, unless it was loaded already."""
    stays = name in sys.modules
    module = _import(name)
    if not stays:
        _forget(name)
    return module
