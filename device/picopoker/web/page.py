"""Serves the phone's page: one gzipped file."""

from micropython import const

from picopoker import open_file, scenes
from picopoker.errors import Refusal
from picopoker.web.connection import SCRAP, SEGMENT
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import BinaryIO

    from picopoker.web.connection import Connection

_PATH = const("page.html.gz")
_GZIP_TRAILER = const(8)  # a checksum and a length
_HEADERS = const(
    b"Cache-Control: no-cache\r\nX-Frame-Options: SAMEORIGIN\r\n"
    b"Content-Type: text/html; charset=UTF-8\r\nContent-Encoding: gzip\r\nETag: "
)


def _pieces(file: "BinaryIO") -> "Generator[bytes, None, None]":
    size = SEGMENT
    with file:
        piece = b""
        while True:
            yield piece
            try:
                piece = file.read(size)
            except MemoryError:
                size = SCRAP
                piece = scenes.retrying(lambda: file.read(SCRAP))
            if not piece:
                return


async def serve(request: "Connection") -> Reply:
    """The file stays open, as its block of the heap might not be there again half way through the answer."""
    try:
        file = open_file(_PATH)
    except OSError:
        raise Refusal(503, "no_page", "The page is missing. Flash the board again")
    pieces = _pieces(file)
    next(pieces)  # from here on, closing it closes the file
    size = file.seek(0, 2)
    file.seek(max(0, size - _GZIP_TRAILER))
    version = f'"{file.read(_GZIP_TRAILER).hex()}"'.encode()
    headers = _HEADERS + version + b"\r\n"
    if request.headers.get(b"if-none-match:") == version:
        pieces.close()
        return Reply([], 304, headers)
    file.seek(0)
    return Reply(pieces, 200, headers, size)
