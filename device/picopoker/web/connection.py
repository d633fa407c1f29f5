"""One client's socket, and the request that is now on it, with the limits that asyncio's streams lack."""

import asyncio

from micropython import const

from picopoker.errors import InputError, Refusal
from picopoker.runtime import scenes
from picopoker.storage import files
from picopoker.web.lwip import ControlBlock

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from picopoker.runtime.lock import JobLock
    from picopoker.web.reply import Reply

    Made = TypeVar("Made")

SEGMENT = const(800)  # lwIP's
SCRAP = const(200)  # a block of this size is there even while a photo has scattered the heap
# Unacknowledged bytes. With their headers, they leave room in lwIP's pool of 8,000 to greet a new phone.
_MOST_IN_FLIGHT = const(5600)
_MOST_FOR_A_STREAM = const(3200)  # so that one whose phone has vanished holds up no other answer
_ACKNOWLEDGEMENT_SECONDS = 0.002
_USUAL_HEAD = const(512)
_COLON = const(58)
_MAX_HEAD = const(8192)
_MAX_LINE = const(512)
_MAX_PATH = const(64)
_MAX_BODY = const(2048)  # for a table of long names, with all its levels
_MAX_DISCARD = const(131072)
# By first letter, so that most lines are passed over without being copied.
_USED_HEADERS = {
    ord("c"): (b"content-length:", b"connection:"),
    ord("h"): (b"host:",),
    ord("i"): (b"if-none-match:",),
    ord("o"): (b"origin:",),
    ord("t"): (b"transfer-encoding:",),
}


def _with_room(make: "Callable[[Any], Made]", given: object) -> "Made":
    """A long body needs larger blocks than a full heap has, and cannot be asked for again."""
    try:
        return make(given)
    except MemoryError:
        pass
    scenes.free_all()
    return make(given)


class Connection:
    """The server counts a request's `age` in ticks, and its `silence`, or -1 if none is awaited."""

    age = head_bytes = answered = unread = _start = 0
    silence = -1
    timed_out = keep_alive = is_secure = False
    _fields: "dict[str, Any] | None" = None  # of a request that is safe to repeat
    method = path = ""
    _ahead = b""  # what has arrived beyond the head, from `_start` on

    def __init__(self, reader: "Any", writer: "Any", all_open: "list[Connection]") -> None:
        self.task: Any = asyncio.current_task()
        self.headers: dict[bytes, bytes] = {}  # by names like b"host:"
        self._reader, self._writer = reader, writer
        # MicroPython's stream goes round the event loop even for bytes that have arrived.
        self._socket = getattr(reader, "s", None)
        self.lwip, self._all_open = ControlBlock(self._socket), all_open

    def secure(self, stream: "Any") -> None:
        """From now on all passes through that TLS stream."""
        self._reader = self._writer = stream
        self._socket, self.is_secure = None, True

    def cut_off(self) -> None:
        self.timed_out = True
        self.task.cancel()

    def _note_header(self, data: bytes, start: int, end: int) -> None:
        for name in _USED_HEADERS[data[start] | 32]:
            value = start + len(name)
            if value <= end and data[value - 1] == _COLON and data[start:value].lower() == name:
                if end - start > _MAX_LINE:
                    raise _too_long(431)
                self.headers[name] = data[value:end].strip()

    async def _read_head(self) -> bytes:
        """The request line, or nothing if the client has left. Unused headers are skipped, however long."""
        first, data, start = b"", self._ahead[self._start :], 0
        self._ahead, self._start, self.head_bytes, most = b"", 0, len(data), _USUAL_HEAD
        while True:
            end = data.find(b"\n", start)
            if end < 0:
                if self.head_bytes >= _MAX_HEAD:
                    raise _too_long(431 if first else 414)
                size = min(SCRAP if self.head_bytes else most, _MAX_HEAD - self.head_bytes)
                try:
                    more = self._socket.read(size) if self._socket and self.head_bytes else None
                    if more is None:
                        self.silence = 0
                        more = await self._reader.read(size)
                        self.silence = -1
                except MemoryError:
                    if size <= SCRAP or _has_block(size):  # then the read may have taken bytes, and lost them
                        raise
                    most = SCRAP
                    continue
                if not more:
                    if self.head_bytes:
                        raise Refusal(400, "bad_request", "The request ended before its headers did")
                    return b""
                self.head_bytes += len(more)
                data = data[start : start + _MAX_LINE + 1] + more  # enough of a long line to know it by
            elif not first:
                if end > _MAX_LINE:
                    raise _too_long(414)
                first = data[: end + 1]
            elif end - start <= 1:
                self._ahead, self._start = data, end + 1
                return first
            elif data[start] | 32 in _USED_HEADERS:
                self._note_header(data, start, end)
            start = end + 1

    async def next_request(self) -> bool:
        """False if there will be no more. The body is left for the route to take."""
        self.headers.clear()
        self.age, self.method, self.keep_alive, self._fields = 0, "", False, None
        self.unread = _MAX_DISCARD  # until the head says how long the body is
        if not (line := await self._read_head()):
            return False
        try:
            method, target, version = line.split()
            self.method, self.path = method.decode(), target.split(b"?")[0].decode()
        except ValueError:
            raise Refusal(400, "bad_request", "That is not an HTTP request")
        if b"transfer-encoding:" in self.headers:
            raise Refusal(411, "length_required", "Send a Content-Length rather than chunks")
        length = self.headers.get(b"content-length:", b"0")
        if not length.isdigit():
            raise Refusal(400, "bad_request", "Content-Length is not a number")
        self.unread = int(length)
        if len(self.path) > _MAX_PATH:
            raise Refusal(414, "too_long", f"A path is limited to {_MAX_PATH} characters")
        closing = b"close" in self.headers.get(b"connection:", b"").lower()
        self.keep_alive = version == b"HTTP/1.1" and not closing
        return True

    async def fill(self, buffer: memoryview) -> None:
        """Fill `buffer` from the body. All but its first few bytes go from the socket straight into it."""
        size, start = len(buffer), self._start
        filled = min(size, len(self._ahead) - start)
        if filled:
            buffer[:filled][:] = self._ahead[start : start + filled]  # which leaves the rest unmoved
            self._start += filled
        try:
            while filled < size:
                self.silence = 0
                rest = buffer[filled:] if filled else buffer
                count = self._socket.readinto(rest) if self._socket else None
                if count is None:
                    count = await self._reader.readinto(rest)
                if count:
                    filled += count
                elif count == 0:  # None only means "not yet"
                    break
        except OSError:
            pass
        finally:
            self.silence = -1
            self.unread -= filled
        if filled < size:
            raise Refusal(400, "bad_request", "The body ended before its Content-Length")

    async def body(self) -> bytearray:
        if self.unread > _MAX_BODY:
            raise Refusal(413, "too_long", f"This body is limited to {_MAX_BODY} bytes")
        body = _with_room(bytearray, self.unread)
        await self.fill(memoryview(body))
        return body

    async def json(self) -> "dict[str, Any]":
        body = await self.body()
        try:
            return _with_room(files.decode, body)
        except ValueError:
            raise InputError("The body must be a JSON object")

    async def repeatable_json(self) -> "dict[str, Any]":
        """For a route that does no harm if it is run again, as it will be if the heap runs out."""
        if self._fields is None:
            self._fields = await self.json()
        return self._fields

    def is_repeatable(self) -> bool:
        return self.method in ("GET", "HEAD") or self._fields is not None

    def ask_for_state(self) -> None:
        """Once a move is made, a shortage must not turn its answer into a refusal."""
        self.method, self.path = "GET", "/state"

    async def discard(self) -> None:
        """Take what the client is still sending. Otherwise it would see a reset instead of the answer."""
        self.unread = min(self.unread, _MAX_DISCARD)
        scrap = memoryview(bytearray(min(self.unread, SCRAP)))
        while self.unread:
            await self.fill(scrap[: self.unread])

    def _write(self, data: bytes) -> bool:
        """Say whether some is left for `_drain`. MicroPython's stream would need a block for a copy of it."""
        if not self._socket:
            self._writer.write(data)
            return False
        sent: int = self._socket.write(data) or 0
        if sent < len(data):
            self._writer.out_buf = memoryview(data)[sent:]
        return sent < len(data)

    async def _drain(self) -> None:
        self.silence = 0
        await self._writer.drain()
        self.silence = -1

    def _has_room(self, size: int, streamed: bool) -> bool:
        in_flight = 0
        for connection in self._all_open:
            in_flight += connection.lwip.unacknowledged()
        if streamed and self.lwip.unacknowledged() + size > _MOST_FOR_A_STREAM:
            return not in_flight
        return not in_flight or in_flight + size <= _MOST_IN_FLIGHT

    async def _wait_for_room(self, size: int, streamed: bool) -> None:
        """Only a phone that owes an acknowledgement counts as silent. Others wait until it is cut off."""
        while not self._has_room(size, streamed):
            self.silence = max(0, self.silence) if self.lwip.unacknowledged() else -1
            await asyncio.sleep(_ACKNOWLEDGEMENT_SECONDS)
        self.silence = -1

    async def finish(self) -> None:
        """Wait until the phone has the whole answer, as it gets little time once the socket is closed."""
        self.silence = 0
        if self.is_secure:
            self._writer.write_eof()
        while self.lwip.unacknowledged() and not self.timed_out:
            await asyncio.sleep(_ACKNOWLEDGEMENT_SECONDS)

    async def send(self, reply: "Reply", turns: "JobLock | None" = None) -> None:
        """A list goes out with no pause, in which a show could start, unless the socket is full.

        An answer that is slow to work out takes `turns` with the others, and may outlive any request.
        """
        waiting, most = reply.head(self.keep_alive), SEGMENT
        streamed = not isinstance(reply.body, list)
        for piece in () if self.method == "HEAD" else reply.body:
            if len(waiting) + len(piece) <= most:
                try:
                    waiting += piece
                    continue
                except MemoryError:
                    most = 0  # the pieces go as they are
            if not self._has_room(len(waiting), streamed):
                await self._wait_for_room(len(waiting), streamed)
            if turns:
                async with turns:
                    self.age = 0
                    self._write(waiting)
                    await self._drain()
            elif self._write(waiting) or streamed:
                waiting = b""
                await self._drain()
            waiting = piece
        if not self._has_room(len(waiting), streamed):
            await self._wait_for_room(len(waiting), streamed)
        self._write(waiting)
        await self._drain()


def _has_block(size: int) -> bool:
    try:
        bytes(size)
    except MemoryError:
        return False
    return True


def _too_long(status: int) -> Refusal:
    return Refusal(status, "too_long", f"Headers are limited to {_MAX_HEAD} bytes, and a line to {_MAX_LINE}")
