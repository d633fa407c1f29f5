"""The one HTTPS connection that the board has room for: who gets it, and when it gives way."""

import asyncio
import gc

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.tls import HANDSHAKE, HELLO, RECORDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from picopoker.notices import Notices
    from picopoker.web.connection import Connection

    Keys = tuple[bytes, bytes]

_LOOK_SECONDS = 0.05
_IDLE_TICKS = const(12)  # a page that watches is never silent for so long
_NOTICE_TICKS = const(80)  # in which the page has come back, and seen why it was cut off


class SecureLink:
    """`wait_for_heap` returns once no photo is being read."""

    def __init__(self, notices: "Notices", wait_for_heap: "Callable[[], Awaitable[None]]") -> None:
        self._notices, self._wait_for_heap = notices, wait_for_heap
        self._holder: Connection | None = None
        self._stream: Any = None
        self._has_a_queue, self._notice_ticks = False, 0
        self.handshakes = 0  # that got as far as the arithmetic
        scenes.sacrifices.append(self._give_way)

    def _give_way(self) -> bool:
        stream, self._stream = self._stream, None
        if not (stream and self._holder):
            return False
        stream.give_up()
        self._notice_ticks = _NOTICE_TICKS
        # One that is making a move goes on, and ends as it answers.
        if self._holder.silence >= 0 or not self._holder.is_secure:
            self._holder.cut_off()
        try:
            self._notices.post("https", "Memory ran short, so the camera's link gave way. It will come back.")
        except MemoryError:
            pass  # the room that it has made is the game's
        return True

    def tick(self) -> None:
        if self._notice_ticks:
            self._notice_ticks -= 1
            if not self._notice_ticks:
                self._notices.clear("https")

    async def _wait_for_the_link(self) -> bool:
        """One may wait, until the holder shows that it is still there.

        A browser opens a spare connection, and would take its refusal for the page's.
        """
        holder = self._holder
        if holder and not self._has_a_queue:
            self._has_a_queue, answered = True, holder.answered
            try:
                while self._holder is holder and holder.answered == answered:
                    if holder.silence >= _IDLE_TICKS and not holder.head_bytes:
                        holder.cut_off()
                    await asyncio.sleep(_LOOK_SECONDS)
            finally:
                self._has_a_queue = False
        return not self._holder

    async def _shake_hands(self, connection: "Connection", client: "Any") -> "tuple[Keys, Keys]":
        self.handshakes += 1
        with HANDSHAKE:
            from picopoker.web.tls.handshake import server

            secrets = await server.answer(self._stream, client)
            connection.silence = connection.age = 0
            return await server.conclude(self._stream, client, *secrets)

    async def take(self, connection: "Connection", reader: "Any", writer: "Any") -> bool:
        """Say whether the connection now has the link, and is ready for requests. Call `release` after."""
        if not await self._wait_for_the_link():
            return False
        await self._wait_for_heap()
        with HELLO:
            from picopoker.web.tls.hello.client import Hello

            connection.head_bytes = 1  # so that it has the time limits of a request
            client: Any = Hello(connection.fill, writer.write)
            await client.hear()
            if not await self._wait_for_the_link():
                return False
            RECORDS.enter(working=False)
            self._holder = connection
            await self._wait_for_heap()
            # The link stays for hours. Made in an empty heap, it fills gaps and spares the large blocks.
            scenes.unload_idle()
            from picopoker.web.tls.records.stream import Stream

            gc.collect()
            stream = self._stream = Stream(reader, writer)
            theirs, ours = await self._shake_hands(connection, client)
        del Hello, client  # or their code would stay
        scenes.unload_idle()
        stream.receive_with(*theirs)
        stream.send_with(*ours)
        connection.secure(stream)
        return True

    def release(self, connection: "Connection | None") -> None:
        if connection and connection is self._holder:
            self._holder = self._stream = None
            RECORDS.leave()
