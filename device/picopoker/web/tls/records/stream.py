"""TLS 1.3's record layer (RFC 8446, section 5), as a stream that a `Connection` can read and write."""

from errno import ECONNABORTED
from struct import pack_into

from micropython import const

from picopoker.web.tls import ALERT, CHANGE_CIPHER_SPEC, DATA, HANDSHAKE_MESSAGE, HEADER, RECORD_VERSION
from picopoker.web.tls.records.gcm import BLOCK, Cipher

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_TRAILER = const(17)  # what it holds, and the tag
_LONGEST_RECORD = const(16384 + _TRAILER)
_LONGEST_SHORT = const(64)  # longer than any record that is not data
_MOST_WRITTEN = const(400)  # in a record: half a segment
_MOST_READ = const(200)  # as new bytes, for which there is always a block
_KEYSTREAM_BYTES = const(512)
_CLOSE_NOTIFY = const(b"\x01\x00")


class Stream:
    """A long record is handed over as it comes, and its last bytes only if its tag is right.

    Any fault is an OSError, and final. The handshake sets the keys.
    """

    def __init__(self, reader: "Any", writer: "Any") -> None:
        self._reader, self._writer = reader, writer
        self._socket = getattr(reader, "s", None)  # as in `Connection`
        self._keystream = memoryview(bytearray(_KEYSTREAM_BYTES))
        self._outgoing = memoryview(bytearray(HEADER + _MOST_WRITTEN + _TRAILER))
        self._incoming = memoryview(bytearray(_LONGEST_SHORT))
        self._receiving: Any = None
        self._sending: Any = None
        self._unread = 0  # of a long record's text
        self._ahead = self._incoming[:0]  # of a short one's
        # False while bytes have been taken and not yet handed over, so that a shortage loses none unnoticed.
        self._is_whole = True

    def receive_with(self, key: bytes, iv: bytes) -> None:
        self._receiving = Cipher(key, iv, self._keystream)

    def send_with(self, key: bytes, iv: bytes) -> None:
        self._sending = Cipher(key, iv, self._keystream)

    def forget_keys(self) -> None:
        self._receiving = self._sending = None

    def give_up(self) -> None:
        """Free the heap at once, though the connection's task has yet to end."""
        self.forget_keys()
        self._keystream = self._outgoing = None  # type: ignore[assignment]
        self._is_whole = False

    def _require(self, is_so: object) -> None:
        if not is_so:
            raise OSError(ECONNABORTED)

    async def _fill(self, buffer: memoryview) -> None:
        while buffer:
            count = self._socket.readinto(buffer) if self._socket else None
            while count is None:
                count = await self._reader.readinto(buffer)
            self._require(count)
            buffer = buffer[count:]

    def _open(self, end: memoryview) -> int:
        """Decrypt a record's last bytes, and say what it held. No browser pads its records."""
        self._require(self._receiving)
        self._receiving.decrypt(end[:-BLOCK])
        self._require(self._receiving.tag() == end[-BLOCK:])
        return end[-_TRAILER]

    async def _next_record(self) -> int:
        """Start a long record, or take a short one. Returns what it holds."""
        header = self._incoming[:HEADER]
        await self._fill(header)
        kind, length = header[0], header[3] << 8 | header[4]
        if kind == CHANGE_CIPHER_SPEC and length == 1:
            await self._fill(header[:1])
            return kind
        self._require(self._receiving and kind == DATA and _TRAILER <= length <= _LONGEST_RECORD)
        self._receiving.begin(header)
        if length > _LONGEST_SHORT:
            self._unread = length - _TRAILER
            return DATA
        await self._fill(self._incoming[:length])
        self._ahead = self._incoming[: length - _TRAILER]
        return self._open(self._incoming[:length])

    async def read_handshake_message(self) -> bytes:
        kind = await self._next_record()
        if kind == CHANGE_CIPHER_SPEC:  # which means nothing in this version
            kind = await self._next_record()
        self._require(kind == HANDSHAKE_MESSAGE)
        message, self._ahead = bytes(self._ahead), self._ahead[:0]
        return message

    async def readinto(self, buffer: memoryview) -> int:
        self._require(self._is_whole)
        self._is_whole = False
        while not (self._unread or self._ahead):
            self._require(await self._next_record() == DATA)
        count = min(len(buffer), self._unread or len(self._ahead))
        text = buffer[:count]
        if self._unread:
            await self._fill(text)
            self._require(self._receiving)
            self._receiving.decrypt(text)
            self._unread -= count
            if not self._unread:
                await self._fill(self._incoming[:_TRAILER])
                self._require(self._open(self._incoming[:_TRAILER]) == DATA)
        else:
            text[:], self._ahead = self._ahead[:count], self._ahead[count:]
        self._is_whole = True
        return count

    async def read(self, size: int) -> bytes:
        self._require(self._outgoing)
        room = self._outgoing[: min(size, _MOST_READ)]  # no answer is being written meanwhile
        count = await self.readinto(room)
        self._is_whole = False
        data = bytes(room[:count])
        self._is_whole = True
        return data

    def write(self, data: bytes, kind: int = DATA) -> None:
        self._require(self._sending)
        for start in range(0, len(data), _MOST_WRITTEN):
            text = memoryview(data)[start : start + _MOST_WRITTEN]
            record = self._outgoing[: HEADER + len(text) + _TRAILER]
            pack_into(">BHH", record, 0, DATA, RECORD_VERSION, len(record) - HEADER)
            record[HEADER:-_TRAILER][:], record[-_TRAILER] = text, kind
            self._sending.begin(record[:HEADER])
            self._sending.encrypt(record[HEADER:-BLOCK])
            record[-BLOCK:] = self._sending.tag()
            self._writer.write(record if self._socket else bytes(record))  # CPython's may keep it uncopied

    async def drain(self) -> None:
        await self._writer.drain()

    def write_eof(self) -> None:
        self.write(_CLOSE_NOTIFY, ALERT)
