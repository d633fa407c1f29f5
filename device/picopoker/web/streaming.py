"""Streams a file. Half an answer cannot be taken back, so a scattered heap only makes the pieces smaller."""

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.connection import SCRAP, SEGMENT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import BinaryIO


def stream(file: "BinaryIO", length: int) -> "Generator[bytes, None, None]":
    """The next `length` bytes. The first piece is empty: once that is taken, closing this closes the file."""
    most = SEGMENT
    with file:
        piece = b""
        while True:
            yield piece
            length -= len(piece)
            try:
                piece = file.read(min(length, most))
            except MemoryError:
                most = SCRAP
                piece = scenes.retrying(lambda: file.read(min(length, SCRAP)))  # noqa: B023 - called at once
            if not piece:
                return
