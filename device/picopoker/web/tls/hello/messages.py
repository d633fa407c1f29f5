"""How a handshake's messages are written, and the hash of them all."""

from hashlib import sha256
from struct import pack

from micropython import const

from picopoker.web.tls import RECORD_VERSION

_HASHES_A_HANDSHAKE = const(4)


class Transcript:
    """The hash of the messages so far. MicroPython's can be read only once, so this keeps several."""

    def __init__(self) -> None:
        self._hashes = [sha256() for _ in range(_HASHES_A_HANDSHAKE)]

    def add(self, data: "bytes | memoryview") -> None:
        for one in self._hashes:
            one.update(data)

    def digest(self) -> bytes:
        return self._hashes.pop().digest()


def sized(length_bytes: int, data: bytes) -> bytes:
    return len(data).to_bytes(length_bytes, "big") + data


def message(kind: int, body: bytes) -> bytes:
    return bytes([kind]) + sized(3, body)


def plain_record(kind: int, body: bytes) -> bytes:
    return pack(">BH", kind, RECORD_VERSION) + sized(2, body)
