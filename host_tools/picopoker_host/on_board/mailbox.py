"""Stands in for `socket` beneath the real asyncio, on the emulator, whose network.mjs does lwIP's work."""

import gc
import io
import sys

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr32

AF_INET, SOCK_STREAM, SOCK_DGRAM, SOL_SOCKET, SO_REUSEADDR = 2, 1, 2, 1, 4
_POLL = const(3)
_LISTEN = const(4)
_ACCEPT = const(5)
_READ = const(6)
_WRITE = const(7)
_CLOSE = const(8)
_OBEY = const(9)
_ANSWER = const(10)
_ORDER_WAITING = const(256)
_EAGAIN = const(-11)
_UNBOUND = const(0)


@micropython.viper
def _call(what: int, number: int, buffer: object, size: int) -> int:
    page = 0x5080
    mailbox = ptr32(page << 16)
    mailbox[0] = number
    mailbox[1] = int(ptr32(buffer))
    mailbox[2] = size
    return mailbox[what]


def _count(result: int) -> "Any":
    if result >= 0:
        return result
    if result != _EAGAIN:
        raise OSError(-result)
    return None


def _obey() -> None:
    """Runs the host's source, and sends back its `answer`. A single letter asks for the heap."""
    names = {"answer": ""}
    try:
        source = bytearray(_call(_OBEY, 0, 0, 0))
        if _call(_OBEY, 0, source, len(source)) > 1:
            exec(source, names)
        else:
            gc.collect()
            micropython.mem_info()  # type: ignore[attr-defined]
    except Exception as error:
        names["answer"] = repr(error)
    answer = names["answer"].encode()
    _call(_ANSWER, 0, answer, len(answer))


class socket(io.IOBase):
    def __init__(self, *_: int) -> None:
        self.number = _UNBOUND

    def setblocking(self, *_: object) -> None:
        pass

    setsockopt = listen = setblocking

    def bind(self, address: "tuple[str, int]") -> None:
        self.number = _call(_LISTEN, address[1], 0, 0)

    def ioctl(self, request: int, wanted: int) -> int:
        ready = _call(_POLL, self.number, 0, wanted)
        if ready != _ORDER_WAITING:
            return ready
        _obey()
        return 0

    def accept(self) -> "tuple[socket, tuple[str, int]]":
        accepted = socket()
        accepted.number = _call(_ACCEPT, self.number, 0, 0)
        if accepted.number < 0:
            raise OSError(-accepted.number)
        return accepted, ("192.168.4.16", accepted.number)

    def readinto(self, buffer: "Any") -> "Any":
        return _count(_call(_READ, self.number, buffer, len(buffer)))

    def read(self, size: int = -1) -> "Any":
        """Like the firmware's, it needs one block of `size`, and a small one after it has taken the bytes."""
        data = bytes(size)
        count = _count(_call(_READ, self.number, 0, size))
        if count is None:
            return None
        if count < size:
            data = b""  # so that the shorter one can take its place
            data = bytes(count)
        self.readinto(data)
        bytearray(0)  # in place of the object that the firmware makes last
        return data

    def write(self, data: "Any") -> "Any":
        return _count(_call(_WRITE, self.number, data, len(data)))

    def close(self) -> None:
        _call(_CLOSE, self.number, 0, 0)


def getaddrinfo(host: str, port: int) -> "list[tuple[Any]]":
    return [((host, port),)]


sys.modules["socket"] = sys.modules[__name__]
