"""Any allocation may fail while a photo fills the heap, even one in asyncio's own code."""

import asyncio
import sys

from micropython import const

from picopoker.runtime import scenes, stack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable


def mend_waiting() -> None:
    """Call this once for each event loop.

    If the heap runs out while MicroPython adds a socket to those that it polls, it leaves half an entry
    behind, and the next poll is a hard fault. So that entry is taken out again.
    """
    if sys.implementation.name != "micropython":
        return
    waiting = asyncio.core._io_queue  # type: ignore[attr-defined]
    enqueue = waiting._enqueue

    def enqueue_or_undo(stream: object, direction: int) -> None:
        try:
            enqueue(stream, direction)
        except MemoryError:
            waiting.remove(asyncio.current_task())
            raise

    waiting._enqueue = enqueue_or_undo


async def _wipe() -> None:
    stack.wipe()


def fresh_stack() -> "Awaitable[None]":
    """Let the other tasks run, and go on with no stale pointer in the caller's own C frames.

    `stack.wipe` cannot reach those. But they are made anew after an `await`, so another task can wipe first.
    """
    return asyncio.create_task(_wipe())


async def keep_running(work: "Callable[[], Awaitable[None]]") -> None:
    """For a task that the board cannot do without: start it again whenever it runs out of memory."""
    has_failed = False
    while True:
        try:
            if has_failed:
                await asyncio.sleep(0)
                scenes.free_all()
            return await work()
        except MemoryError:
            has_failed = True
