"""Stands in for `socket` beneath the real asyncio, on an attached board: requests come over the serial port.

The host sends a line: a request's length, or the name of a function in meter.py. Answers start with "@".
"""

import errno
import io
import select
import sys
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker_host.on_board import meter
else:
    import meter

AF_INET, SOCK_STREAM, SOCK_DGRAM, SOL_SOCKET, SO_REUSEADDR = 2, 1, 2, 1, 4
_POLL = const(3)
_READABLE = const(1)
_WRITABLE = const(4)
_WINDOW = const(6400)  # the most that lwIP can have waiting
_CTRL_C = const(3)
_HTTP_PORT = const(80)

started_ms = own_heap = 0
_serial: "Any" = sys.stdin.buffer
_arrivals: "Any" = select.poll()
_arrivals.register(sys.stdin, _READABLE)
_ready = _connected = False
_unread = 0


def _has_request() -> bool:
    """Takes the host's next line, if the last request has been read."""
    global _unread
    for _ in _arrivals.ipoll(0) if _ready and not _unread else ():
        line = _serial.readline().strip().decode()
        if line.isdigit():
            _unread = int(line)
            micropython.kbd_intr(-1)  # a body may hold any byte
            print("@send")
            meter.enter("http")
            meter.take()
        else:
            try:
                print("@done", getattr(meter, line)())
            except Exception as error:  # asyncio would hide it
                print("@failed", repr(error))
    return _unread > 0


def _taken(count: int) -> None:
    global _unread
    _unread -= count
    if not _unread:
        micropython.kbd_intr(_CTRL_C)
    meter.enter("http")


class _Socket(io.IOBase):
    def _ignore(self, *_: object) -> None:
        pass

    setblocking = setsockopt = bind = listen = close = _ignore

    def ready(self, wanted: int) -> int:
        return 0

    def ioctl(self, request: int, wanted: int) -> int:
        return self.ready(wanted) & wanted if request == _POLL else -errno.EINVAL


class _Datagrams(_Socket):
    def bind(self, *_: object) -> None:
        """DNS is the last thing that the app starts."""
        global _ready
        _ready = True
        print("@ready", (ticks_diff(ticks_ms(), started_ms), own_heap, meter.attach(_Connection)))


class _Connection(_Socket):
    def ready(self, wanted: int) -> int:
        return _WRITABLE | _READABLE if wanted & _READABLE and _has_request() else _WRITABLE

    def readinto(self, buffer: "Any") -> int:
        meter.enter("wire")
        count: int = _serial.readinto(buffer, min(len(buffer), _unread, _WINDOW))
        _taken(count)
        return count

    def read(self, size: int = _WINDOW) -> bytes:
        meter.enter("wire")
        data: bytes = _serial.read(min(size, _unread))
        _taken(len(data))
        return data

    def write(self, data: bytes) -> int:
        meter.enter("wire")
        print("@data", (len(data), meter.answered))
        sys.stdout.buffer.write(data)
        meter.enter("http")
        return len(data)

    def close(self, *_: object) -> None:
        global _connected
        while _unread:
            self.read()
        _connected = False
        print("@closed")


class _Listener(_Socket):
    def bind(self, address: tuple[str, int], *_: object) -> None:  # type: ignore[override]
        self._is_plain = address[1] == _HTTP_PORT

    def ready(self, wanted: int) -> int:
        return _READABLE if self._is_plain and not _connected and _has_request() else 0

    def read(self, size: int = 0) -> bytes:
        return b""

    def accept(self) -> tuple[_Connection, None]:
        global _connected
        _connected = True
        return _Connection(), None


def socket(family: int = AF_INET, kind: int = SOCK_STREAM) -> _Socket:
    return _Datagrams() if kind == SOCK_DGRAM else _Listener()


def getaddrinfo(host: str, port: int) -> list[tuple[tuple[str, int]]]:
    return [((host, port),)]


sys.modules["socket"] = sys.modules[__name__]
