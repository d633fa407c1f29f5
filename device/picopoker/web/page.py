"""Serves the phone's page: one gzipped file."""

from micropython import const

from picopoker import open_file
from picopoker.errors import Refusal
from picopoker.web import streaming
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.web.connection import Connection

_PATH = const("page.html.gz")
_GZIP_TRAILER = const(8)  # a checksum and a length
_HEADERS = const(
    b"Cache-Control: no-cache\r\nX-Frame-Options: SAMEORIGIN\r\n"
    b"Content-Type: text/html; charset=UTF-8\r\nContent-Encoding: gzip\r\nETag: "
)


async def serve(request: "Connection") -> Reply:
    """The file stays open, as its block of the heap might not be there again half way through the answer."""
    try:
        file = open_file(_PATH)
    except OSError:
        raise Refusal(503, "no_page", "The page is missing. Flash the board again")
    size = file.seek(0, 2)
    pieces = streaming.stream(file, size)
    next(pieces)
    file.seek(max(0, size - _GZIP_TRAILER))
    version = f'"{file.read(_GZIP_TRAILER).hex()}"'.encode()
    headers = _HEADERS + version + b"\r\n"
    if request.headers.get(b"if-none-match:") == version:
        pieces.close()
        return Reply([], 304, headers)
    file.seek(0)
    return Reply(pieces, 200, headers, size)
