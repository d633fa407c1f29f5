"""Accepts connections for Microdot, and sees that none of lwIP's five is held for long."""

import asyncio

from microdot import Request, Response
from micropython import const

from picopoker.web.connection import Connection, Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

TICK_SECONDS = 0.25
_SOCKETS = const(5)
_MAX_PATH = const(64)
# In ticks. One that passes while the board computes counts once, however long it took.
_SILENCE = const(16)
_SILENCE_WHEN_CROWDED = const(2)
_LIFETIME = const(80)


def refuse(status: int, line: str) -> "Any":
    return Response({"error": line}, status, reason="Refused")


class Server:
    def __init__(self, web: "Any") -> None:
        # Bodies are streamed, and each route knows its own limit.
        Request.max_body_length = 0
        Request.max_content_length = 1 << 29
        Response.send_file_buffer_size = 800
        self._web = web
        self._connections: list[Connection] = []
        self._bulk = asyncio.Lock()
        self._listener: Any = None

    async def start(self, host: str, port: int) -> None:
        self._listener = await asyncio.start_server(self._serve, host, port, backlog=_SOCKETS)

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        for connection in self._connections:
            connection.task.cancel()

    async def watch(self) -> None:
        """One timer for all connections: `wait_for` would cost two tasks for every segment."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            crowded = len(self._connections) >= _SOCKETS
            for connection in self._connections:
                connection.age += 1
                if not connection.waiting:
                    continue
                connection.silence += 1
                # Browsers open sockets in case they need them. Those are the first to go.
                patience = _SILENCE_WHEN_CROWDED if crowded and not connection.head_bytes else _SILENCE
                if connection.silence > patience or connection.age > _LIFETIME:
                    connection.timed_out = True
                    connection.task.cancel()

    async def _respond(self, connection: Connection) -> "Any":
        try:
            request = await Request.create(self._web, connection, connection, None)
        except Refusal as refusal:
            return refuse(*refusal.args)
        except (ValueError, IndexError):
            request = None
        if request is None:
            return refuse(400, "That is not an HTTP request")
        if len(request.path) > _MAX_PATH:  # matching a route recurses for each character, on an 8 KiB stack
            return refuse(414, f"A path is limited to {_MAX_PATH} characters")
        return await self._web.dispatch_request(request)

    async def _serve(self, reader: "Any", writer: "Any") -> None:
        connection = Connection(reader, writer, self._bulk)
        self._connections.append(connection)
        try:
            response = await self._respond(connection)
            if connection.head_bytes:
                try:
                    await response.write(connection)
                finally:
                    if hasattr(response.body, "close"):
                        response.body.close()
                await connection.finish()
        except (OSError, Refusal):
            pass  # the client has gone, or stopped reading
        finally:
            self._connections.remove(connection)
            try:
                await connection.close()
            except OSError:
                pass
