"""JSON as a list of small pieces. The heap may have plenty free, and no block as long as a whole answer."""

import io
import json
from binascii import crc32

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_FULL_PIECE = const(240)  # a piece ends with the first value that passes this
_DEEPEST_SPLIT = const(3)
_LONGEST_WORD = const(16)
_LONGEST_LIST = const(24)  # a longer one starts a piece
_COMPACT = (",", ":")
_ROWS = (dict, list, tuple)


def _is_a_row(value: object) -> bool:
    return len(value) > _LONGEST_WORD if isinstance(value, str) else isinstance(value, _ROWS)


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[bytes] = []
        self._blank = " " * _FULL_PIECE  # to write over, as a text that grows is moved every 16 bytes
        self.text = io.StringIO(self._blank)

    def cut(self) -> None:
        if length := self.text.tell():
            piece = self.text.getvalue().encode()
            self.pieces.append(piece if length == len(piece) else piece[:length])
            self.text = io.StringIO(self._blank)

    def members(self, members: "dict[str, Any]", depth: int) -> None:
        mark = "{"
        for key in members:
            self.text.write(mark)
            json.dump(key if type(key) is str else str(key), self.text)
            self.text.write(":")
            self.value(members[key], depth)
            mark = ","
        self.text.write("}")

    def rows(self, rows: "list[Any]") -> None:
        mark = "["
        for row in rows:
            self.text.write(mark)
            self.value(row, _DEEPEST_SPLIT)
            mark = ","
        self.text.write("]")

    def value(self, value: "Any", depth: int) -> None:
        kind = type(value) if depth < _DEEPEST_SPLIT and value else None
        if kind is dict:
            self.members(value, depth + 1)
        elif kind is list and _is_a_row(value[0]):
            self.rows(value)
        else:
            if kind is list and len(value) > _LONGEST_LIST:
                self.cut()
            json.dump(value, self.text, separators=_COMPACT)
            if self.text.tell() > _FULL_PIECE:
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
