"""One client's socket, with the limits that Microdot and asyncio lack.

Microdot routes and dispatches, but the head is read and written here. Its own reader holds a line of any
length, and its reader and writer together cost the RP2040 over a million cycles more for each request.
"""

import asyncio

from microdot import Request, Response
from micropython import const

from picopoker.board.storage import encode

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MAX_HEAD = const(8192)
_MAX_LINE = const(512)
_MAX_PATH = const(64)  # matching a route recurses for each character, on a stack of 8 KiB
_MAX_DISCARD = const(131072)
_SEGMENT = const(800)  # lwIP's
# By first letter, so that most lines are passed over without being copied.
_USED_HEADERS = {
    name[0]: name
    for name in (b"host:", b"origin:", b"content-length:", b"if-none-match:", b"transfer-encoding:")
}


class Refusal(Exception):
    """Its arguments are an HTTP status and a line that names the cause."""


class Reply(Response):
    """`body` is bytes, or a file whose length is among the `head` lines."""

    is_head = False

    def __init__(
        self, body: "Any", status: int = 200, head: str = "Content-Type: application/json\r\n"
    ) -> None:
        self.body, self.status_code, self.head = body, status, head


def refuse(status: int, line: str) -> Reply:
    return Reply(encode({"error": line}), status)


class Connection:
    """The server counts `age` in ticks, and `silence` too, which is negative unless the peer is awaited."""

    age = head_bytes = _start = 0
    silence = -1
    timed_out = False
    unread = _MAX_DISCARD  # until the head says how long the body is
    _ahead = b""

    def __init__(self, reader: "Any", writer: "Any") -> None:
        self.task: Any = asyncio.current_task()
        self.headers: dict[bytes, bytes] = {}  # by names like b"host:"
        self._reader, self._writer = reader, writer

    async def _head(self) -> bytes:
        """The request line. Headers that the board does not use are skipped, however long."""
        first, data, start = b"", b"", 0
        while True:
            end = data.find(b"\n", start)
            if end < 0:
                if self.head_bytes >= _MAX_HEAD:
                    break
                self.silence = 0
                more = await self._reader.read(min(_SEGMENT, _MAX_HEAD - self.head_bytes))
                self.silence = -1
                if not more:
                    raise Refusal(400, "The request ended before its headers did")
                self.head_bytes += len(more)
                data = data[start : start + _MAX_LINE + 1] + more  # enough of a long line to know it by
            elif not first:
                if end > _MAX_LINE:
                    break
                first = data[: end + 1]
            elif end - start <= 1:
                self._ahead, self._start = data, end + 1
                return first
            elif name := _USED_HEADERS.get(data[start] | 32):
                value = start + len(name)
                if data[start:value].lower() == name:
                    if end - start > _MAX_LINE:
                        break
                    self.headers[name] = data[value:end].strip()
            start = end + 1
        limits = f"Headers are limited to {_MAX_HEAD} bytes, and a line to {_MAX_LINE}"
        raise Refusal(431 if first else 414, limits)

    async def request(self, web: "Any") -> "Any":
        """Its `stream` is this connection, which has the headers, and the body for the route to limit."""
        try:
            method, url, _ = (await self._head()).split()
            request = Request(web, None, method.decode(), url.decode(), "1.0", {}, None, self)  # type: ignore[arg-type]
        except ValueError:
            raise Refusal(400, "That is not an HTTP request")
        if b"transfer-encoding:" in self.headers:
            raise Refusal(411, "Send a Content-Length rather than chunks")
        length = self.headers.get(b"content-length:", b"0")
        if not length.isdigit():
            raise Refusal(400, "Content-Length is not a number")
        self.unread = int(length)
        if len(request.path) > _MAX_PATH:
            raise Refusal(414, f"A path is limited to {_MAX_PATH} characters")
        return request

    async def fill(self, buffer: memoryview) -> None:
        """Fill `buffer` from the body. Past the first segment, bytes go from the socket straight into it."""
        size, start = len(buffer), self._start
        filled = min(size, len(self._ahead) - start)
        if filled:
            buffer[:filled] = self._ahead[start : start + filled]
            self._start += filled
        try:
            while filled < size:
                self.silence = 0
                count = await self._reader.readinto(buffer[filled:] if filled else buffer)
                if count:
                    filled += count
                elif count == 0:  # None only means "not yet"
                    break
        except OSError:
            pass
        self.silence = -1
        self.unread -= filled
        if filled < size:
            raise Refusal(400, "The body ended before its Content-Length")

    async def _send(self, data: bytes) -> None:
        self._writer.write(data)
        self.silence = 0
        await self._writer.drain()
        self.silence = -1

    async def respond(self, reply: Reply, bulk: asyncio.Lock) -> None:
        body: Any = reply.body
        status = reply.status_code
        length = "Content-Length: %d\r\n" % len(body) if isinstance(body, bytes) else ""
        reason = "OK" if status < 400 else "Refused"
        head = ("HTTP/1.0 %d %s\r\n%s%s\r\n" % (status, reason, reply.head, length)).encode()
        if length:
            if reply.is_head or len(body) <= _SEGMENT - len(head):
                await self._send(head if reply.is_head else head + body)
            else:  # the heap may have no second piece of that size
                self._writer.write(head)  # with no pause after it, in which a show could start
                await self._send(body)
            return
        with body:
            # All sockets share 8,000 bytes to send from, and a write that finds none stops the whole board.
            async with bulk:
                await self._send(head)
                while not reply.is_head and (piece := body.read(_SEGMENT)):
                    await self._send(piece)

    async def discard(self) -> None:
        """Take what the client is still sending. Otherwise it would see a reset instead of the answer."""
        self.unread = min(self.unread, _MAX_DISCARD)
        scrap = memoryview(bytearray(min(self.unread, _SEGMENT)))
        while self.unread:
            await self.fill(scrap[: self.unread])
