"""AES-128-GCM (NIST SP 800-38D) on a message that comes in pieces of any size, each changed in place."""

from struct import pack

import cryptolib
import micropython
from micropython import const

from picopoker.runtime.processor import IS_THUMB

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from viper import ptr8, ptr32

absorb: "Any"
mix: "Any"
if IS_THUMB:
    from picopoker.web.tls.records.kernels_thumb import absorb, mix
else:
    from picopoker.web.tls.records.kernels_plain import absorb, mix

BLOCK = const(16)
_ECB = const(1)
_TABLE = const(20)  # in GHASH's state, as kernels_plain describes it
_MULTIPLES = const(16)
_POLYNOMIAL = const(0xE1)
_TAG_COUNTER = const(1)
_FIRST_COUNTER = const(2)
_ZEROS = bytes(BLOCK)


@micropython.viper
def _number_blocks(blocks: object, count: int, nonce: object, counter: int) -> int:
    """A record has too few blocks for the counter to pass 16 bits."""
    words = ptr32(blocks)
    octets = ptr8(blocks)
    start = ptr32(nonce)
    for block in range(count):
        at = 4 * block
        words[at] = start[0]
        words[at + 1] = start[1]
        words[at + 2] = start[2]
        words[at + 3] = 0
        octets[4 * at + 14] = (counter + block) >> 8
        octets[4 * at + 15] = (counter + block) & 255
    return 0


class Cipher:
    """One direction of a connection. `keystream` is room to work in, a whole number of blocks long."""

    def __init__(self, key: bytes, iv: bytes, keystream: memoryview) -> None:
        self._aes, self._keystream = cryptolib.aes(key, _ECB), keystream
        self._iv, self._nonce = iv, bytearray(iv)
        self._messages = self._header_bytes = self._text_bytes = 0
        self._hash = bytearray(_TABLE + _MULTIPLES * BLOCK)
        multiple, state = int.from_bytes(self._aes.encrypt(_ZEROS), "big"), memoryview(self._hash)
        for bit in (8, 4, 2, 1):
            for index in range(_MULTIPLES):
                if index & bit:
                    mix(state[_TABLE + index * BLOCK :], multiple.to_bytes(BLOCK, "little"), BLOCK)
            multiple = multiple >> 1 ^ (_POLYNOMIAL << 120 if multiple & 1 else 0)

    def begin(self, header: memoryview) -> None:
        """Start the next message. Its header is not encrypted, but the tag covers it."""
        self._nonce[:] = self._iv
        mix(memoryview(self._nonce)[-4:], pack(">I", self._messages), 4)
        self._messages += 1
        self._hash[:BLOCK] = _ZEROS
        self._header_bytes, self._text_bytes = len(header), 0
        absorb(self._hash, header, len(header))
        absorb(self._hash, _ZEROS, -len(header) % BLOCK)

    def _apply_keystream(self, text: memoryview, counter: int, skip: int) -> None:
        keystream = self._keystream
        while size := min(len(text), len(keystream) - skip):
            count = (skip + size + BLOCK - 1) // BLOCK
            blocks = keystream if count * BLOCK == len(keystream) else keystream[: count * BLOCK]
            _number_blocks(blocks, count, self._nonce, counter)
            self._aes.encrypt(blocks, blocks)
            mix(text, blocks[skip:] if skip else blocks, size)
            text, counter, skip = text[size:], counter + count, 0

    def _crypt(self, text: memoryview) -> None:
        done = self._text_bytes
        self._apply_keystream(text, _FIRST_COUNTER + done // BLOCK, done % BLOCK)
        self._text_bytes = done + len(text)

    def encrypt(self, text: memoryview) -> None:
        self._crypt(text)
        absorb(self._hash, text, len(text))

    def decrypt(self, text: memoryview) -> None:
        absorb(self._hash, text, len(text))
        self._crypt(text)

    def tag(self) -> bytearray:
        """End the message."""
        absorb(self._hash, _ZEROS, -self._text_bytes % BLOCK)
        absorb(self._hash, pack(">IIII", 0, 8 * self._header_bytes, 0, 8 * self._text_bytes), BLOCK)
        tag = bytearray(reversed(self._hash[:BLOCK]))
        self._apply_keystream(memoryview(tag), _TAG_COUNTER, 0)
        return tag
