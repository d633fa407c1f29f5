"""Reads a ClientHello in small pieces, as a browser's is 2 KB, and answers it (RFC 8446, section 4.1)."""

from errno import ECONNABORTED
from hashlib import sha256
from struct import pack

from micropython import const

from picopoker.web.tls import ALERT, CHANGE_CIPHER_SPEC, HANDSHAKE_MESSAGE, HEADER, KEY_BYTES, RECORD_VERSION
from picopoker.web.tls.hello.messages import Transcript, message, plain_record, sized

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

# The one choice of each kind that the board has.
_TLS_1_3 = const(0x0304)
_AES_128_GCM = const(0x1301)
_X25519 = const(0x001D)
ECDSA_P256 = const(0x0403)
# Extensions.
_SERVER_NAME = const(0)
_SUPPORTED_GROUPS = const(10)
_SIGNATURE_ALGORITHMS = const(13)
_SUPPORTED_VERSIONS = const(43)
_KEY_SHARE = const(51)
# Alerts.
_FATAL = const(2)
_HANDSHAKE_FAILURE = const(40)
ILLEGAL_PARAMETER = const(47)
_DECODE_ERROR = const(50)
_PROTOCOL_VERSION = const(70)
_UNRECOGNIZED_NAME = const(112)

RANDOM_BYTES = const(32)
_CLIENT_HELLO = const(1)
_SERVER_HELLO = const(2)
_MESSAGE_HASH = const(254)
_LONGEST_HELLO = const(8192)
_PIECE = const(200)
_LOCALHOST = const(b"\x00\x0c\x00\x00\x09localhost")  # as a list of one name


class Hello:
    """A client, until its records are encrypted. `fill` and `write` are its connection's."""

    def __init__(
        self, fill: "Callable[[memoryview], Awaitable[None]]", write: "Callable[[bytes], None]"
    ) -> None:
        self._fill, self._write, self.transcript = fill, write, Transcript()
        self._piece, self._unread = memoryview(bytearray(_PIECE)), 0
        self._session = self.share = b""
        self._is_greeted = False
        self._has_version = self._has_group = self._has_signature = False

    def refusal(self, alert: int) -> OSError:
        """Tell the client why, and return the error to raise."""
        self._write(plain_record(ALERT, bytes([_FATAL, alert])))
        return OSError(ECONNABORTED)

    async def _take(self, size: int) -> bytes:
        """Of more than a piece, only the last is kept."""
        if size > self._unread:
            raise self.refusal(_DECODE_ERROR)
        self._unread -= size
        piece = self._piece[:0]
        while size:
            piece = self._piece[: min(size, _PIECE)]
            await self._fill(piece)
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
        if kind == _SUPPORTED_VERSIONS:
            self._has_version = await self._lists(_TLS_1_3, 1)
        elif kind == _SUPPORTED_GROUPS:
            self._has_group = await self._lists(_X25519)
        elif kind == _SIGNATURE_ALGORITHMS:
            self._has_signature = await self._lists(ECDSA_P256)
        elif kind == _KEY_SHARE:
            await self._number()
            while self._unread > end:
                group, length = await self._number(), await self._number()
                share = await self._take(length)
                if (group, length) == (_X25519, KEY_BYTES):
                    self.share = share
        if self._unread < end:
            raise self.refusal(_DECODE_ERROR)
        await self._take(self._unread - end)

    async def _read(self) -> None:
        """It must come in one record. The client is refused unless it offers what the board has."""
        header = self._piece[:HEADER]
        await self._fill(header)
        if header[0] == CHANGE_CIPHER_SPEC:  # a record of one byte, which may precede a second hello
            await self._fill(header[:1])
            await self._fill(header)
        self._unread = header[3] << 8 | header[4]
        if header[0] != HANDSHAKE_MESSAGE or self._unread > _LONGEST_HELLO:
            raise self.refusal(_DECODE_ERROR)
        if await self._number(1) != _CLIENT_HELLO or await self._number(3) != self._unread:
            raise self.refusal(_DECODE_ERROR)
        await self._take(2 + RANDOM_BYTES)  # an outdated version, and the client's random
        self._session = await self._take(await self._number(1))
        has_cipher = await self._lists(_AES_128_GCM)
        await self._take(await self._number(1))  # ways of compressing
        await self._take(min(2, self._unread))  # the extensions' length
        while self._unread:
            await self._read_extension()
        if not self._has_version:
            raise self.refusal(_PROTOCOL_VERSION)
        if not (has_cipher and self._has_signature and self._has_group) or len(self._session) > RANDOM_BYTES:
            raise self.refusal(_HANDSHAKE_FAILURE)

    def greet(self, random: bytes, public: bytes) -> None:
        """Send a ServerHello. After the first, clients expect a record that only older versions use."""
        version = pack(">HHH", _SUPPORTED_VERSIONS, 2, _TLS_1_3)
        share = pack(">H", _KEY_SHARE) + sized(2, pack(">H", _X25519) + public)
        start = pack(">H", RECORD_VERSION) + random + sized(1, self._session)
        greeting = message(_SERVER_HELLO, start + pack(">HB", _AES_128_GCM, 0) + sized(2, version + share))
        self.transcript.add(greeting)
        self._write(plain_record(HANDSHAKE_MESSAGE, greeting))
        if not self._is_greeted:
            self._write(plain_record(CHANGE_CIPHER_SPEC, b"\x01"))
        self._is_greeted = True

    async def hear(self) -> None:
        """A client that has guessed at another curve is asked to try again."""
        await self._read()
        if not self.share:
            first, self.transcript = self.transcript.digest(), Transcript()
            self.transcript.add(message(_MESSAGE_HASH, first))
            self.greet(sha256(b"HelloRetryRequest").digest(), b"")
            await self._read()
        if not self.share:
            raise self.refusal(ILLEGAL_PARAMETER)
