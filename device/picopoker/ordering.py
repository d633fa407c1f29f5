"""MicroPython's sort is not stable, so `sorted(key=...)` may order ties otherwise on the board."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    Item = TypeVar("Item")


def sorted_by(items: "Sequence[Item]", key: "Callable[[Item], Any]") -> "list[Item]":
    """Items with equal keys stay in the order that they came in."""
    return [items[place] for _, place in sorted([(key(items[at]), at) for at in range(len(items))])]
