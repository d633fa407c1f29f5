"""The collector takes whatever earlier calls left in the stack's gaps for pointers.

One that is never overwritten would hold a whole game, or an unloaded scene, in the heap. So each task calls
`wipe` from its outermost frames, and `scenes` does before it collects.
"""

import sys

import micropython
from micropython import const

_WIPED_BYTES = const(7168)  # of 8 KB
_IS_THUMB = 4 <= getattr(sys.implementation, "_mpy", 0) >> 10 & 15 <= 8

if _IS_THUMB:
    from picopoker.stack_thumb import zero_beyond


def wipe() -> None:
    if _IS_THUMB and (unused := _WIPED_BYTES - micropython.stack_use()) > 0:  # type: ignore[attr-defined]
        zero_beyond(unused >> 2)
