"""The C stack, which the RP2040 has 8 KB of, just above the heap.

The radio's interrupt runs on it too, unchecked, and would write on into the heap. So `guard` keeps the top of
the heap free for that.

The collector takes whatever earlier calls left in the stack's gaps for pointers. One that is never
overwritten would hold a whole game, or an unloaded scene, in the heap. So each task calls `wipe` from its
outermost frames, and `scenes` does before it collects.
"""

import gc
import sys

import micropython
from micropython import const

from picopoker.runtime.processor import IS_THUMB

if IS_THUMB:
    import uctypes

    from picopoker.runtime.stack_thumb import zero_beyond

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

STACK_BYTES = const(8192)
# The app may use nearly all of the stack, and an interrupt takes up to 1,600 bytes.
_GUARD_BYTES = const(1536)
_LATER_GUARD_BYTES = const(2048)
_HEAP_END = const(0x20040000)
_WORD = const(4)
_TUPLE_HEAD_WORDS = const(2)
_UNWIPED_BYTES = const(128)  # as `stack_use` is only rough

_guard = bytearray()


def guard_bytes(version: "tuple[Any, ...]") -> int:
    """For that release of MicroPython. Later ones go deeper into the stack, and have more heap."""
    return _GUARD_BYTES if version[:2] <= (1, 24) else _LATER_GUARD_BYTES


def _take_top_of_heap(wanted: int) -> bytearray:
    """Each block goes into the first gap that fits it. With no collections, they climb to the top."""
    above = _HEAP_END
    while above > wanted:
        # The last filler leaves room for exactly the guard.
        size = above - wanted if 2 * wanted <= above < 3 * wanted else wanted
        # A tuple is one block. A bytearray has a small one too, which a stale pointer is far likelier to hit.
        above = _HEAP_END - id((None,) * (size // _WORD - _TUPLE_HEAD_WORDS)) - size
    block = bytearray(wanted)
    if uctypes.addressof(block) + wanted != _HEAP_END:
        raise MemoryError
    return block


def guard() -> bool:
    """Say whether the heap is safe from the stack. An RP2350's is, as its stack is 4 KB deeper."""
    global _guard
    if IS_THUMB and "RP2040" in sys.implementation._machine and not _guard:
        gc.collect()
        gc.disable()
        try:
            _guard = _take_top_of_heap(guard_bytes(sys.implementation.version))
        except MemoryError:
            return False  # something else lies there
        finally:
            gc.enable()
            wipe()
            gc.collect()
    return True


def borrow(size: int) -> memoryview:
    """Room for what is used at once, and can bear to be overwritten: the guard's far end, if there is one."""
    return memoryview(_guard or bytearray(size))[:size]


def wipe() -> None:
    if IS_THUMB:
        unused = STACK_BYTES + len(_guard) - _UNWIPED_BYTES - micropython.stack_use()  # type: ignore[attr-defined]
        if unused > 0:
            zero_beyond((unused + 3) >> 2)
