"""One client's socket, with the limits and timeouts that Microdot and asyncio lack."""

import asyncio

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable
    from typing import Any

_MAX_HEAD = const(8192)
_MAX_LINE = const(512)
_MAX_KEPT_LINES = const(8)
_MAX_DISCARD = const(131072)
_SEGMENT = const(800)  # lwIP's
# Microdot spends about a millisecond on each header, so it sees only those that the board uses.
_HEADERS = (b"host", b"origin", b"content-length", b"if-none-match", b"transfer-encoding")


class Refusal(Exception):
    """Its arguments are an HTTP status and a line that names the cause."""


class Connection:
    """The server counts `silence` and `age` in ticks, and cancels `task` when a peer is too slow."""

    def __init__(self, reader: "Any", writer: "Any", bulk: asyncio.Lock) -> None:
        self.task: Any = asyncio.current_task()
        self.waiting = self.timed_out = False
        self.silence = self.age = self.head_bytes = self.unread = 0
        self._reader, self._writer, self._bulk = reader, writer, bulk
        self._ahead = self._outgoing = b""
        self._start = self._kept_lines = self._sent = 0

    async def _from_peer(self, transfer: "Awaitable[Any]") -> "Any":
        self.waiting = True
        try:
            return await transfer
        except asyncio.CancelledError:
            if self.timed_out:
                raise Refusal(408, "The request stalled. Move closer to the board and try again")
            raise
        except OSError:
            raise Refusal(400, "The connection broke")
        finally:
            self.waiting = False
            self.silence = 0

    async def _read_ahead(self, wanted: bool) -> None:
        partial = self._ahead[self._start :]
        if len(partial) > _MAX_LINE and not wanted:
            partial = b"-:"  # a long cookie, say: skip it without holding it
        if len(partial) > _MAX_LINE or self.head_bytes >= _MAX_HEAD:
            raise self._too_long()
        more = await self._from_peer(self._reader.read(min(_SEGMENT, _MAX_HEAD - self.head_bytes)))
        if more == b"":
            raise Refusal(400, "The request ended before its headers did")
        self._ahead, self._start = partial + (more or b""), 0
        self.head_bytes += len(more or b"")

    def _too_long(self) -> Refusal:
        self.unread = _MAX_DISCARD
        status = 431 if self._kept_lines else 414
        return Refusal(status, f"Headers are limited to {_MAX_HEAD} bytes, and a line to {_MAX_LINE}")

    async def readline(self) -> bytes:
        """The next line of the head that Microdot needs."""
        while True:
            ahead, start = self._ahead, self._start
            end = ahead.find(b"\n", start) + 1
            name = ahead[start : max(start, ahead.find(b":", start, start + 20))].lower()
            wanted = not self._kept_lines or name in _HEADERS
            if not end:
                await self._read_ahead(wanted)
                continue
            self._start = end
            if wanted or end - start <= 2:
                break
        line = ahead[start:end]
        if len(line) > _MAX_LINE or self._kept_lines > _MAX_KEPT_LINES:
            raise self._too_long()
        self._kept_lines += 1
        if name == b"content-length":
            digits = line[15:].strip()
            if not digits.isdigit():
                raise Refusal(400, "Content-Length is not a number")
            self.unread = int(digits)
        elif name == b"transfer-encoding":
            self.unread = _MAX_DISCARD
            raise Refusal(411, "Send a Content-Length rather than chunks")
        return line

    async def fill(self, buffer: memoryview) -> None:
        """Fill `buffer` from the body. Past the first segment, bytes go from the socket straight into it."""
        filled = min(len(buffer), len(self._ahead) - self._start)
        if filled:
            buffer[:filled] = memoryview(self._ahead)[self._start : self._start + filled]
            self._start += filled
            self.unread -= filled
        while filled < len(buffer):
            count = await self._from_peer(self._reader.readinto(buffer[filled:] if filled else buffer))
            if count == 0:
                raise Refusal(400, "The body ended before its Content-Length")
            if count:  # None: woken for nothing
                filled += count
                self.unread -= count

    async def awrite(self, data: bytes) -> None:
        """Microdot writes a line at a time. Gather those, since each write takes a buffer from lwIP."""
        if len(self._outgoing) + len(data) <= _SEGMENT:
            self._outgoing += data
            return
        await self._send(self._outgoing)
        self._outgoing = b""
        await self._send(data)

    async def _send(self, data: bytes) -> None:
        if not data:
            return
        if self._sent <= 4 * _SEGMENT < self._sent + len(data):
            # All sockets share 8,000 bytes to send from, and a write that finds none stops the whole board.
            await self._bulk.acquire()
        self._sent += len(data)
        self._writer.write(data)
        await self._from_peer(self._writer.drain())

    async def finish(self) -> None:
        """Send the rest, and take what the client is still sending: else it sees a reset, not the answer."""
        await self._send(self._outgoing)
        if self.unread > 0 and not self.timed_out:
            left = min(self.unread, _MAX_DISCARD)
            scrap = memoryview(bytearray(_SEGMENT))
            while left > 0:
                await self.fill(scrap[: min(left, _SEGMENT)])
                left -= _SEGMENT

    async def close(self) -> None:
        if self._sent > 4 * _SEGMENT:
            self._bulk.release()
        self._writer.close()
        await self._writer.wait_closed()
