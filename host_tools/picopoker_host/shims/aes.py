"""The firmware's `cryptolib`, as far as the board uses it: encrypting whole blocks, each by itself."""

import sys
from types import ModuleType

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes


class _Aes:
    def __init__(self, key: bytes, mode: int) -> None:
        self._encryptor = Cipher(algorithms.AES(key), modes.ECB()).encryptor()

    def encrypt(self, blocks: bytes | memoryview, into: memoryview | None = None) -> bytes:
        encrypted = self._encryptor.update(blocks)
        if into is not None:
            into[:] = encrypted
        return encrypted


def install() -> None:
    cryptolib = sys.modules["cryptolib"] = ModuleType("cryptolib")
    vars(cryptolib).update(aes=_Aes)
