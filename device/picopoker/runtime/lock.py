"""The heap and the arena serve one job at a time: a move, or a photo from its first request to its last."""

import asyncio

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

_NO_WAIT: "Generator[None, None, None]" = iter(())  # type: ignore[assignment]


class _Done:
    """What can be awaited with no heap. MicroPython asks for `__iter__`."""

    def __await__(self) -> "Generator[None, None, None]":
        return _NO_WAIT

    def __iter__(self) -> "Generator[None, None, None]":
        return _NO_WAIT


_DONE = _Done()


class JobLock:
    """A lock that knows how many wait for it, so that a photo which has gone silent can give way."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self.waiting = 0

    def is_taken(self) -> bool:
        return self._lock.locked() or self.waiting > 0

    async def take(self) -> None:
        self.waiting += 1
        try:
            await self._lock.acquire()
        finally:
            self.waiting -= 1

    def give_back(self) -> None:
        self._lock.release()

    async def __aenter__(self) -> None:
        await self.take()

    def __aexit__(self, kind: object, error: object, traceback: object) -> _Done:
        """Neither a coroutine nor `*arguments`: they need the heap, and a failure would keep the lock."""
        self.give_back()
        return _DONE
