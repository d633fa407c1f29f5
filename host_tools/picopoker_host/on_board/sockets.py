"""Stands in for `socket` beneath the real asyncio: connections come over the serial port, one at a time.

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
_POLL, _READABLE, _WRITABLE = const(3), const(1), const(4)
_WINDOW = const(6400)  # the most that lwIP can have waiting
_CTRL_C = const(3)

started_ms = 0  # power-on, unless the host starts the app itself
_serial: "Any" = sys.stdin.buffer
_arrivals: "Any" = select.poll()
_arrivals.register(sys.stdin, _READABLE)
_connected = False


class _Socket(io.IOBase):
    def _ignore(self, *_: object) -> None:
        pass

    setblocking = setsockopt = bind = listen = close = _ignore

    def ready(self) -> int:
        return 0

    def ioctl(self, request: int, wanted: int) -> int:
        return self.ready() & wanted if request == _POLL else -errno.EINVAL


class _Datagrams(_Socket):
    def bind(self, *_: object) -> None:
        """DNS is the last thing that the app starts."""
        meter.ready_ms = ticks_diff(ticks_ms(), started_ms)


class _Connection(_Socket):
    def __init__(self, length: int) -> None:
        global _connected
        _connected, self._unread = True, length
        micropython.kbd_intr(-1)  # a body may hold any byte
        print("@send")
        meter.enter("http")
        meter.spent.clear()

    def ready(self) -> int:
        return _WRITABLE | _READABLE if self._unread else _WRITABLE

    def readinto(self, buffer: "Any") -> int:
        meter.enter("wire")
        count: int = _serial.readinto(buffer, min(len(buffer), self._unread, _WINDOW))
        self._unread -= count
        meter.enter("http")
        return count

    def read(self, size: int = _WINDOW) -> bytes:
        meter.enter("wire")
        data: bytes = _serial.read(min(size, self._unread))
        self._unread -= len(data)
        meter.enter("http")
        return data

    def write(self, data: bytes) -> int:
        meter.enter("wire")
        if meter.sampling:
            meter.heap()
        print("@data", (len(data), meter.spent))  # whatever follows the last byte belongs to the show
        sys.stdout.buffer.write(data)
        meter.enter("http")
        return len(data)

    def close(self, *_: object) -> None:
        global _connected
        while self._unread:
            self.read()
        micropython.kbd_intr(_CTRL_C)
        _connected = False
        meter.enter("wire")
        print("@closed")


class _Listener(_Socket):
    def ready(self) -> int:
        if meter.ready_ms and not _connected:
            for _ in _arrivals.ipoll(0):
                return _READABLE
        return 0

    def accept(self) -> tuple[_Connection, None]:
        line = _serial.readline().strip().decode()
        if line.isdigit():
            return _Connection(int(line)), None
        try:
            print("@done", getattr(meter, line)())
        except Exception as error:  # asyncio would hide it
            print("@failed", repr(error))
        raise OSError(errno.EAGAIN)


def socket(family: int = AF_INET, kind: int = SOCK_STREAM) -> _Socket:
    return _Datagrams() if kind == SOCK_DGRAM else _Listener()


def getaddrinfo(host: str, port: int) -> list[tuple[tuple[str, int]]]:
    return [((host, port),)]


sys.modules["socket"] = sys.modules[__name__]
