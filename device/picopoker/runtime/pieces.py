"""JSON as a list of small pieces. The heap may have plenty free, and no block as long as a whole answer."""

import io
import json
import sys
from binascii import crc32

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_FULL_PIECE = const(240)  # a piece ends with the first value that passes this
_ROOM = const(400)  # to write a piece in, as a buffer that has to grow is moved every 16 bytes
_DEEPEST_SPLIT = const(3)
_LONGEST_WORD = const(16)
_LONGEST_LIST = const(24)  # a longer one starts a piece
_COMPACT = const((",", ":"))
_ROWS = (dict, list, tuple)


# Pieces are written as bytes, because making a string searches every interned name.
if sys.implementation.name == "micropython":
    _dump: "Any" = json.dump
else:  # CPython's writes only to a file of text

    def _dump(value: object, file: io.BytesIO, separators: tuple[str, str] | None = None) -> None:
        file.write(json.dumps(value, separators=separators).encode())


def _is_a_row(value: object) -> bool:
    return len(value) > _LONGEST_WORD if isinstance(value, str) else isinstance(value, _ROWS)


class _Writer:
    """Every piece is written over the one before it, as finding a block of heap is slow."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []
        self.buffer = io.BytesIO(bytes(_ROOM))

    def cut(self) -> None:
        buffer = self.buffer
        if length := buffer.tell():
            buffer.seek(0)
            self.pieces.append(buffer.read(length))
            buffer.seek(0)

    def members(self, members: "Mapping[str, Any]", depth: int) -> None:
        buffer, mark = self.buffer, b"{"
        for key in members:
            buffer.write(mark)
            _dump(key if type(key) is str else str(key), buffer)
            buffer.write(b":")
            value, mark = members[key], b","
            if type(value) is int or not value:  # most are, and this spares them a call
                _dump(value, buffer)
                if buffer.tell() > _FULL_PIECE:
                    self.cut()
            else:
                self.value(value, depth)
        buffer.write(b"}")

    def rows(self, rows: "list[Any]") -> None:
        mark = b"["
        for row in rows:
            self.buffer.write(mark)
            self.value(row, _DEEPEST_SPLIT)
            mark = b","
        self.buffer.write(b"]")

    def value(self, value: "Any", depth: int) -> None:
        kind = type(value) if depth < _DEEPEST_SPLIT and value else None
        if kind is dict:
            self.members(value, depth + 1)
        elif kind is list and _is_a_row(value[0]):
            self.rows(value)
        else:
            if kind is list and len(value) > _LONGEST_LIST:
                self.cut()
            _dump(value, self.buffer, separators=_COMPACT)
            if self.buffer.tell() > _FULL_PIECE:
                self.cut()


def encode(value: "Mapping[str, object]") -> list[bytes]:
    """Splits three levels of dicts, and lists of rows or long texts in the first two."""
    writer = _Writer()
    writer.value(value, 0)
    writer.cut()
    return writer.pieces


def checksum(encoded: list[bytes]) -> int:
    total = 0
    for piece in encoded:
        total = crc32(piece, total)
    return total


def joined(small: "dict[str, Any]", encoded: list[bytes]) -> list[bytes]:
    """One object with the members of both."""
    start = json.dumps(small, separators=_COMPACT).encode()
    return [start[:-1] + b"," + encoded[0][1:]] + encoded[1:]
