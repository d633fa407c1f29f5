"""Accepts connections for Microdot, and sees that none of lwIP's five is held for long."""

import asyncio
import gc

from micropython import const

from picopoker.web.connection import Connection, Refusal, refuse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

TICK_SECONDS = 0.25
_SOCKETS = const(5)
# In ticks. One that passes while the board computes counts once, however long it took.
_SILENCE = const(16)
_SILENCE_WHEN_CROWDED = const(2)
_LIFETIME = const(80)
_LULL = const(2)


class Server:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.web: Any = None
        self._connections: list[Connection] = []
        self._bulk = asyncio.Lock()
        self._listener: Any = None
        self._idle = 0

    async def start(self) -> None:
        self._listener = await asyncio.start_server(self._serve, self.host, self.port, backlog=_SOCKETS)
        self._watcher = asyncio.create_task(self._watch())

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        for connection in self._connections:
            connection.task.cancel()

    async def _watch(self) -> None:
        """One timer for all connections: `wait_for` would cost two tasks for every segment."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._idle = 0 if self._connections else self._idle + 1
            if self._idle == _LULL:
                gc.collect()  # now, rather than while the next photo waits
            self._cancel_stalled()

    def _cancel_stalled(self) -> None:
        """Apart from `_watch`, whose locals would keep the last connection on the heap."""
        crowded = len(self._connections) >= _SOCKETS
        for connection in self._connections:
            connection.age += 1
            if connection.silence < 0:
                continue
            connection.silence += 1
            # Browsers open sockets in case they need them. Those are the first to go.
            patience = _SILENCE_WHEN_CROWDED if crowded and not connection.head_bytes else _SILENCE
            if connection.silence > patience or connection.age > _LIFETIME:
                connection.timed_out = True
                connection.task.cancel()

    async def _serve(self, reader: "Any", writer: "Any") -> None:
        connection = Connection(reader, writer)
        self._connections.append(connection)
        self._idle = 0
        try:
            try:
                response = await self.web.dispatch_request(await connection.request(self.web))
            except Refusal as refusal:
                response = refuse(*refusal.args)
            except asyncio.CancelledError:
                if not connection.timed_out:
                    raise
                response = refuse(408, "The request stalled. Move closer to the board and try again")
            if connection.head_bytes:
                await connection.respond(response, self._bulk)
                if connection.unread and not connection.timed_out:
                    await connection.discard()
        except (OSError, MemoryError, Refusal, asyncio.CancelledError):
            pass  # the client has gone or stopped reading, or the board is closing
        finally:
            self._connections.remove(connection)
            writer.close()
            try:
                await writer.wait_closed()
            except OSError:
                pass
