"""The collector takes whatever earlier calls left in the stack's gaps for pointers.

One that is never overwritten would hold a whole game, or an unloaded scene, in the heap. So each task calls
`wipe` from its outermost frames, and `scenes` does before it collects.
"""

import micropython
from micropython import const

from picopoker.runtime.processor import IS_THUMB

_WIPED_BYTES = const(7168)  # of 8 KB

if IS_THUMB:
    from picopoker.runtime.stack_thumb import zero_beyond


def wipe() -> None:
    if IS_THUMB and (unused := _WIPED_BYTES - micropython.stack_use()) > 0:  # type: ignore[attr-defined]
        zero_beyond(unused >> 2)
