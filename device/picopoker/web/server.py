"""Keeps connections alive, as each new one stalls for up to 250 ms in lwIP, but never all five of them."""

import asyncio
import socket

from micropython import const

from picopoker.errors import Refusal
from picopoker.runtime import scenes, stack
from picopoker.runtime.lock import JobLock
from picopoker.web.connection import Connection
from picopoker.web.listener import PLACES
from picopoker.web.reply import refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from picopoker.web.reply import Reply
    from picopoker.web.secure import SecureLink

# A connection that the board closes holds its place until the peer notices. One that is told to go is gone.
_MOST_KEPT = const(3)
# In ticks. One that passes while the board computes counts once, however long it took.
_SILENCE = const(16)
_SILENCE_WHEN_CROWDED = const(7)  # a phone that finds no place knocks again after 1, 3 and 7 s
_UNUSED_WHEN_CROWDED = const(2)
_IDLE = const(240)
_LIFETIME = const(80)
# In half seconds, until lwIP takes back the place of a connection that the peer has not closed too.
_PARTING = const(4)
_PARTING_WHEN_CUT_OFF = const(1)


class Server:
    def __init__(self, answer: "Callable[[Connection], Awaitable[Reply]]", secure: "SecureLink") -> None:
        self._answer, self._secure = answer, secure
        self.connections: list[Connection] = []
        self._streaming = JobLock()  # one long answer at a time, as all share 8,000 bytes to send from
        self._quiet_ticks = 0

    def close(self) -> None:
        for connection in self.connections:
            connection.task.cancel()

    def tick(self) -> int:
        """Four times a second; `wait_for` would cost two tasks a segment. Gives the ticks since a request."""
        self._quiet_ticks += 1
        crowded = len(self.connections) >= PLACES
        for connection in self.connections:
            if connection.head_bytes:
                self._quiet_ticks = 0
                connection.age += 1
            if connection.head_bytes or connection.lwip.unacknowledged():
                patience = _SILENCE_WHEN_CROWDED if crowded else _SILENCE
            elif connection.answered or connection.is_secure:
                patience = _IDLE
            else:  # browsers open sockets in case they need them
                patience = _UNUSED_WHEN_CROWDED if len(self.connections) >= _MOST_KEPT else _SILENCE
            if connection.silence >= 0:
                connection.silence += 1
                if connection.silence > patience or connection.age > _LIFETIME:
                    connection.cut_off()
        self._secure.tick()
        return self._quiet_ticks

    def _keep_a_place_free(self) -> None:
        """lwIP drops a sixth client unseen, so an idle connection must go as soon as a fifth has come."""
        if len(self.connections) >= PLACES:
            for one in self.connections:
                is_busy = one.head_bytes or one.timed_out or one.lwip.unacknowledged()
                if one.answered and not (is_busy or one.is_secure):  # whose successor would take seconds
                    one.cut_off()
                    return

    async def _reply(self, connection: Connection) -> "Reply | None":
        try:
            return await self._answer(connection) if await connection.next_request() else None
        except Refusal as error:
            return refusal(error)
        except asyncio.CancelledError:
            if not (connection.timed_out and connection.head_bytes):
                raise
            return refusal(
                Refusal(408, "stalled", "The request stalled. Move closer to the board and try again")
            )

    async def _send(self, connection: Connection, reply: "Reply") -> None:
        crowded = len(self.connections) > _MOST_KEPT and not (reply.keeps_its_place or connection.is_secure)
        if crowded or reply.length is None or connection.unread or connection.timed_out:
            connection.keep_alive = False
        if isinstance(reply.body, list):
            await connection.send(reply)
            reply.body.clear()  # a dead slot of a waiting frame may point at it until the next answer
            return
        try:
            if reply.length is None:
                await connection.send(reply, self._streaming)
            else:
                async with self._streaming:
                    await connection.send(reply)
        finally:
            reply.body.close()  # type: ignore[attr-defined]

    async def _converse(self, connection: Connection) -> None:
        while reply := await self._reply(connection):
            stack.wipe()
            await self._send(connection, reply)
            reply, self._quiet_ticks = None, 0
            if not connection.keep_alive:
                if connection.unread and not connection.timed_out:
                    await connection.discard()
                await connection.finish()
                return
            connection.answered += 1
            self.connections.remove(connection)  # so that the first has been idle longest
            self.connections.append(connection)

    async def serve(self, reader: "Any", writer: "Any", is_secure: bool) -> None:
        connection = None
        try:
            connection = Connection(reader, writer, self.connections)
            self.connections.append(connection)
            self._keep_a_place_free()
            _send_at_once(writer)
            if not is_secure or await self._secure.take(connection, reader, writer):
                await self._converse(connection)
        except (OSError, Refusal, asyncio.CancelledError):
            pass  # the client has gone or stopped reading, or the board is closing
        except MemoryError:
            scenes.free_all()  # clients ask again when a connection drops
        finally:
            self._secure.release(connection)
            if connection and connection in self.connections:
                self.connections.remove(connection)
                connection.lwip.close_within(_PARTING_WHEN_CUT_OFF if connection.timed_out else _PARTING)
            _close(writer)


def _close(writer: "Any") -> None:
    """MicroPython's stream closes its socket only in a coroutine, which would need the heap."""
    getattr(writer, "s", writer).close()


def _send_at_once(writer: "Any") -> None:
    """Or lwIP would hold an answer's last segment until the phone acknowledged the one before it."""
    if hasattr(writer, "s") and hasattr(socket, "TCP_NODELAY"):  # CPython's asyncio does this itself
        writer.s.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
