"""An answer, as pieces that are each small enough to find room in the heap."""

from micropython import const

from picopoker.runtime import pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from picopoker.errors import InputError

_REASONS = const(
    b"200 OK|204 No Content|302 Found|304 Not Modified|400 Bad Request|403 Forbidden|404 Not Found|"
    b"405 Method Not Allowed|408 Request Timeout|409 Conflict|411 Length Required|413 Content Too Large|"
    b"414 URI Too Long|431 Request Header Fields Too Large|500 Internal Server Error|"
    b"503 Service Unavailable|507 Insufficient Storage|"
)
_NO_CONTENT = const(204)


class Reply:
    """`body` is a list of bytes, or a generator of them. One of unknown `length` ends with the connection."""

    keeps_its_place = False  # whether the client is about to ask again, as in the middle of a photo

    def __init__(
        self,
        body: "Iterable[bytes]",
        status: int = 200,
        headers: bytes = b"Content-Type: application/json\r\n",
        length: int | None = None,
    ) -> None:
        self.body, self.status, self.headers = body, status, headers
        self.length = sum(map(len, body)) if isinstance(body, list) else length

    def head(self, keep_alive: bool) -> bytes:
        start = _REASONS.index(b"%d" % self.status)
        lines = [b"HTTP/1.1 ", _REASONS[start : _REASONS.index(b"|", start)], b"\r\n", self.headers]
        if self.length is not None and self.status != _NO_CONTENT:
            lines.append(b"Content-Length: %d\r\n" % self.length)
        lines.append(b"\r\n" if keep_alive else b"Connection: close\r\n\r\n")
        return b"".join(lines)


def refusal(error: "InputError") -> Reply:
    body = {"error": str(error), "code": error.code}
    return Reply(pieces.encode(dict(error.details, **body)), error.status)
