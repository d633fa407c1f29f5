"""Reads a ClientHello (RFC 8446, section 4.1.2) in small pieces, as a browser's is 2 KB long."""

from errno import ECONNABORTED
from struct import pack

from micropython import const

from picopoker.web.tls.handshake.keys import KEY_BYTES
from picopoker.web.tls.records.stream import (
    ALERT,
    CHANGE_CIPHER_SPEC,
    HANDSHAKE_MESSAGE,
    HEADER,
    RECORD_VERSION,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.web.tls.handshake.schedule import Transcript
    from picopoker.web.tls.records.stream import Stream

# The one choice of each kind that the board has.
TLS_1_3 = const(0x0304)
AES_128_GCM = const(0x1301)
X25519 = const(0x001D)
ECDSA_P256 = const(0x0403)
# Extensions.
_SERVER_NAME = const(0)
_SUPPORTED_GROUPS = const(10)
_SIGNATURE_ALGORITHMS = const(13)
SUPPORTED_VERSIONS = const(43)
KEY_SHARE = const(51)
# Alerts.
_FATAL = const(2)
_HANDSHAKE_FAILURE = const(40)
ILLEGAL_PARAMETER = const(47)
_DECODE_ERROR = const(50)
_PROTOCOL_VERSION = const(70)
_UNRECOGNIZED_NAME = const(112)

RANDOM_BYTES = const(32)
_CLIENT_HELLO = const(1)
_LONGEST_HELLO = const(8192)
_PIECE = const(200)
_LOCALHOST = const(b"\x00\x0c\x00\x00\x09localhost")  # as a list of one name


class Hello:
    """`share` stays empty if the client has guessed at another curve."""

    def __init__(self, stream: "Stream", transcript: "Transcript") -> None:
        self._stream, self.transcript = stream, transcript
        self._piece, self._unread = memoryview(bytearray(_PIECE)), 0
        self.session = self.share = b""
        self.is_greeted = False
        self._has_version = self._has_group = self._has_signature = False

    def refusal(self, alert: int) -> OSError:
        """Tell the client why, and return the error to raise."""
        self._stream.write_plain(pack(">BHHBB", ALERT, RECORD_VERSION, 2, _FATAL, alert))
        return OSError(ECONNABORTED)

    async def _take(self, size: int) -> bytes:
        """Of more than a piece, only the last is kept."""
        if size > self._unread:
            raise self.refusal(_DECODE_ERROR)
        self._unread -= size
        piece = self._piece[:0]
        while size:
            piece = self._piece[: min(size, _PIECE)]
            await self._stream.fill_plain(piece)
            self.transcript.add(piece)
            size -= len(piece)
        return bytes(piece)

    async def _number(self, size: int = 2) -> int:
        return int.from_bytes(await self._take(size), "big")

    async def _lists(self, choice: int, length_bytes: int = 2) -> bool:
        is_there = False
        for _ in range(await self._number(length_bytes) // 2):
            is_there |= await self._number() == choice
        return is_there

    async def _read_extension(self) -> None:
        kind, size = await self._number(), await self._number()
        end = self._unread - size
        if kind == _SERVER_NAME and await self._take(size) != _LOCALHOST:
            raise self.refusal(_UNRECOGNIZED_NAME)  # on the board's own network, every site's name leads here
        if kind == SUPPORTED_VERSIONS:
            self._has_version = await self._lists(TLS_1_3, 1)
        elif kind == _SUPPORTED_GROUPS:
            self._has_group = await self._lists(X25519)
        elif kind == _SIGNATURE_ALGORITHMS:
            self._has_signature = await self._lists(ECDSA_P256)
        elif kind == KEY_SHARE:
            await self._number()
            while self._unread > end:
                group, length = await self._number(), await self._number()
                share = await self._take(length)
                if (group, length) == (X25519, KEY_BYTES):
                    self.share = share
        if self._unread < end:
            raise self.refusal(_DECODE_ERROR)
        await self._take(self._unread - end)

    async def read(self) -> None:
        """It must come in one record. The client is refused unless it offers what the board has."""
        header = self._piece[:HEADER]
        await self._stream.fill_plain(header)
        if header[0] == CHANGE_CIPHER_SPEC:  # a record of one byte, which may precede a second hello
            await self._stream.fill_plain(header[:1])
            await self._stream.fill_plain(header)
        self._unread = header[3] << 8 | header[4]
        if header[0] != HANDSHAKE_MESSAGE or self._unread > _LONGEST_HELLO:
            raise self.refusal(_DECODE_ERROR)
        if await self._number(1) != _CLIENT_HELLO or await self._number(3) != self._unread:
            raise self.refusal(_DECODE_ERROR)
        await self._take(2 + RANDOM_BYTES)  # an outdated version, and the client's random
        self.session = await self._take(await self._number(1))
        has_cipher = await self._lists(AES_128_GCM)
        await self._take(await self._number(1))  # ways of compressing
        await self._take(min(2, self._unread))  # the extensions' length
        while self._unread:
            await self._read_extension()
        if not self._has_version:
            raise self.refusal(_PROTOCOL_VERSION)
        if not (has_cipher and self._has_signature and self._has_group) or len(self.session) > RANDOM_BYTES:
            raise self.refusal(_HANDSHAKE_FAILURE)
