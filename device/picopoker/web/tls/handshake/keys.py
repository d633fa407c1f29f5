"""The board's own keys and certificate. docs/https.md has the file's format."""

from errno import EINVAL

from micropython import const

from picopoker import open_file
from picopoker.web.tls import KEY_BYTES, KEYS_PATH
from picopoker.web.tls.handshake.curves import TEETH

VERSION = const(1)
# Where each part starts.
SIGNING_KEY = const(1)
EXCHANGE_KEY = const(33)
_EXCHANGE_PUBLIC = const(65)
_MULTIPLES = const(97)
CERTIFICATE = _MULTIPLES + ((1 << TEETH) - 1) * 2 * KEY_BYTES
_LONGEST_CERTIFICATE = const(600)


class Keys:
    """Each is read as it is needed, so use this in a `with` block."""

    def __init__(self) -> None:
        self._file = open_file(KEYS_PATH)

    def __enter__(self) -> "Keys":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._file.close()

    def _read(self, start: int, size: int = KEY_BYTES) -> bytes:
        self._file.seek(start)
        return self._file.read(size)  # type: ignore[no-any-return]

    def certificate(self) -> bytes:
        certificate = self._read(CERTIFICATE, _LONGEST_CERTIFICATE)
        if not certificate or self._read(0, 1)[0] != VERSION:
            raise OSError(EINVAL)
        return certificate

    def signing_key(self) -> bytes:
        return self._read(SIGNING_KEY)

    def exchange_key(self) -> bytes:
        return self._read(EXCHANGE_KEY)

    def exchange_public(self) -> bytes:
        return self._read(_EXCHANGE_PUBLIC)

    def multiple(self, teeth: int) -> tuple[int, int]:
        """As `curves.sign` wants them."""
        start = _MULTIPLES + (teeth - 1) * 2 * KEY_BYTES
        return int.from_bytes(self._read(start), "big"), int.from_bytes(self._read(start + KEY_BYTES), "big")
