"""Keeps code that is not in use out of the heap."""

import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    __import__(name)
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
