"""Streams a file. Half an answer cannot be taken back, so a scattered heap only makes the pieces smaller."""

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.connection import SCRAP, SEGMENT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import BinaryIO


def _read_at(file: "BinaryIO", position: int, size: int) -> bytes:
    """A read that runs out of memory may have moved on all the same."""
    file.seek(position)
    return file.read(size)


def stream(file: "BinaryIO", length: int) -> "Generator[bytes, None, None]":
    """The first `length` bytes. An empty piece comes first: after it, closing this closes the file."""
    most, sent = SEGMENT, 0
    with file:
        piece = b""
        while True:
            yield piece
            sent += len(piece)
            try:
                piece = file.read(min(length - sent, most))
            except MemoryError:
                most = SCRAP
                piece = scenes.retrying(lambda: _read_at(file, sent, min(length - sent, SCRAP)))  # noqa: B023
            if not piece:
                return
