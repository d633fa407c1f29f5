"""The heap and the arena serve one job at a time: a move, or a photo from its first request to its last."""

import asyncio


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

    async def __aexit__(self, *_: object) -> None:
        self.give_back()
