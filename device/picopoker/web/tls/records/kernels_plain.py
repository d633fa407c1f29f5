"""The two loops of AES-GCM that touch every byte, for a runtime that has no Thumb.

GHASH's state is its sum, a count of the bytes of the next block that are in that, and the key's sixteen
multiples. The numbers are little-endian.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Bytes = bytes | bytearray | memoryview

_BLOCK = const(16)
_FILLED = const(16)
_TABLE = const(20)
_TOP_NIBBLE = const(124)


def mix(text: "bytearray | memoryview", keystream: "Bytes", count: int) -> None:
    mixed = int.from_bytes(text[:count], "big") ^ int.from_bytes(keystream[:count], "big")
    text[:count] = mixed.to_bytes(count, "big")


def absorb(state: bytearray, text: "Bytes", count: int) -> None:
    table = [int.from_bytes(state[at : at + _BLOCK], "little") for at in range(_TABLE, len(state), _BLOCK)]
    total, filled, start = int.from_bytes(state[:_BLOCK], "little"), state[_FILLED], 0
    while start < count:
        size = min(_BLOCK - filled, count - start)
        filled += size
        total ^= int.from_bytes(text[start : start + size], "big") << 8 * (_BLOCK - filled)
        start += size
        if filled == _BLOCK:
            product = filled = 0
            for shift in range(0, 8 * _BLOCK, 4):
                lost = (product & 15) << _TOP_NIBBLE
                product = product >> 4 ^ lost ^ lost >> 1 ^ lost >> 2 ^ lost >> 7 ^ table[total >> shift & 15]
            total = product
    state[:_BLOCK], state[_FILLED] = total.to_bytes(_BLOCK, "little"), filled
