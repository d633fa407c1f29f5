"""One port for the board and its view, so that the two share an origin.

Requests under /sim are answered here. All other bytes pass to the board's own server as they come, each
connection on one of its own, so that clients meet the board's limits and nobody else's.
"""

import asyncio
import contextlib
import http.client
import io
import json
import re
from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any

from picopoker.errors import Refusal
from picopoker.web import elsewhere
from picopoker.web.reply import Reply, refusal

LOOPBACK = "127.0.0.1"
_FOR_THE_VIEW = re.compile(rb"(GET|POST) (/sim(?:[/?][!-~]*)?) HTTP/1\.[01]\r\n")
_CHUNK = 1 << 16
_LONGEST_HEAD = 8192

Answer = Callable[[str, str], Awaitable[Reply]]


def json_reply(value: object) -> Reply:
    return Reply([json.dumps(value).encode()])


def _turn_other_sites_away(head: bytes) -> None:
    """By the board's own rules."""
    try:
        fields = http.client.parse_headers(io.BytesIO(head))
    except http.client.HTTPException:
        raise Refusal(400, "bad_request", "That is not an HTTP request") from None
    host = fields.get("Host", "")
    request: Any = SimpleNamespace(headers={b"host:": host.encode()})
    if elsewhere.is_foreign(request) or fields.get("Origin", f"http://{host}") != f"http://{host}":
        raise Refusal(403, "foreign", "Only the simulator's own page may ask this")


class _Visit:
    """One client's connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, door: "Door") -> None:
        self._reader, self._writer, self._door = reader, writer, door
        self._to_board: asyncio.StreamWriter | None = None
        self._relay: asyncio.Task[None] | None = None
        self._between_requests = True

    async def _relay_answers(self, from_board: asyncio.StreamReader) -> None:
        with contextlib.suppress(OSError), contextlib.closing(self._writer):
            while data := await from_board.read(_CHUNK):
                self._between_requests = True
                self._writer.write(data)
                await self._writer.drain()

    async def _pass_on(self, data: bytes) -> None:
        self._between_requests = False
        if not self._to_board:
            from_board, self._to_board = await asyncio.open_connection(LOOPBACK, self._door.board_port)
            self._relay = asyncio.create_task(self._relay_answers(from_board))
        self._to_board.write(data)
        await self._to_board.drain()

    async def _answer(self, asked: re.Match[bytes]) -> None:
        """The view's requests have no bodies."""
        head = asked.string[asked.end() :]
        while not (b"\r\n" + head).endswith(b"\r\n\r\n"):
            if len(head) > _LONGEST_HEAD or not (more := await self._reader.read(_CHUNK)):
                raise ConnectionAbortedError
            head += more
        try:
            _turn_other_sites_away(head)
            reply = await self._door.answer(asked[1].decode(), asked[2].decode())
        except Refusal as error:
            reply = refusal(error)
        self._writer.write(reply.head(keep_alive=True) + b"".join(reply.body))
        await self._writer.drain()

    async def serve(self) -> None:
        try:
            while data := await self._reader.read(_CHUNK):
                if self._between_requests and (asked := _FOR_THE_VIEW.match(data)):
                    await self._answer(asked)
                else:
                    await self._pass_on(data)
            if self._to_board and self._relay:  # a client that has stopped sending may still be listening
                self._to_board.write_eof()
                await self._relay
        except (OSError, asyncio.CancelledError):
            pass  # either side has gone, or the simulator is stopping
        finally:
            self._writer.close()
            if self._to_board:
                self._to_board.close()


class Door:
    """`answer` takes the method and the target of a request under /sim."""

    def __init__(self, answer: Answer, board_port: int) -> None:
        self.answer, self.board_port = answer, board_port
        # Once a client has stopped sending, asyncio holds its visit only weakly.
        self._visits: set[_Visit] = set()

    async def admit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        visit = _Visit(reader, writer, self)
        self._visits.add(visit)
        try:
            await visit.serve()
        finally:
            self._visits.remove(visit)
