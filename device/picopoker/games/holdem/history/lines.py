"""A finished hand as one short line: a checksum, its numbers, and after a tab each, any players' names.

A line is handled in those parts, since with long names the whole would need a large block.
"""

from micropython import const

from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, logged, read_step
from picopoker.games.holdem.rules.dealing import HOLE_CARDS
from picopoker.runtime import pieces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from picopoker.games.holdem.state import Table

# A number is any leading digits of 7 bits, then a last one of 6. So no byte is a tab or a line break.
_LAST_DIGIT = const(0x20)
_LAST_BITS = const(6)
_LEADING_DIGIT = const(0x80)
_LEADING_BITS = const(7)
_CHECKSUM_DIGITS = const(4)
_CHECKSUM_MASK = const(0xFFFF)
_NAMES_MASK = const(0x7FFFF)
_PIECE_BYTES = const(200)
_LONGEST_PART = const(1024)  # more than the numbers of the longest hand take
_KINDS = (FOLD, CALL, RAISE, MUCK)  # a step is its seat * 4 + its place here
_DEAL_STEP = const(63)
_NO_CARD = const(63)


def _encoded(numbers: list[int]) -> bytearray:
    line = bytearray()
    for number in numbers:
        leading, shift = number >> _LAST_BITS, 0
        while leading >> shift:
            shift += _LEADING_BITS
        while shift:
            shift -= _LEADING_BITS
            line.append(_LEADING_DIGIT | leading >> shift & _LEADING_DIGIT - 1)
        line.append(_LAST_DIGIT + (number & (1 << _LAST_BITS) - 1))
    return line


def _decoded(digits: bytes) -> "Iterator[int]":
    leading = 0
    for digit in digits:
        if digit >= _LEADING_DIGIT:
            leading = leading << _LEADING_BITS | digit - _LEADING_DIGIT
        else:
            yield leading << _LAST_BITS | digit - _LAST_DIGIT
            leading = 0


def _checksum(parts: list[bytes]) -> bytes:
    return b"%04x" % (pieces.checksum(parts) & _CHECKSUM_MASK)


def names_mark(table: "Table") -> int:
    """It changes with the players, and then their names are written again."""
    return pieces.checksum(_names(table)) & _NAMES_MASK


def _names(table: "Table") -> list[bytes]:
    return [b"\t" + name.encode() for name in table.players]


def write(table: "Table", number: int, with_names: bool) -> list[bytes]:
    assert table.result
    numbers = [number, table.evening, table.number, names_mark(table)] + table.rewinds_of_hand()
    for listed in [table.blinds, table.seats, table.starting_stacks, table.board]:
        numbers += [len(listed)] + listed
    for pair in table.shown:
        numbers += pair or [_NO_CARD] * HOLE_CARDS
    numbers.append(len(table.result["pots"]))
    numbers += [sum([1 << seat for seat in pot["winners"]]) for pot in table.result["pots"]]
    for step in table.log.split():
        if step == DEAL:
            numbers.append(_DEAL_STEP)
        else:
            seat, kind, amount = read_step(step)
            numbers += [len(_KINDS) * seat + _KINDS.index(kind)] + ([int(amount)] if amount else [])
    parts = [bytes(_encoded(numbers))] + (_names(table) if with_names else [])
    return [_checksum(parts)] + parts + [b"\n"]


def _read_parts(file: "BinaryIO") -> list[bytes]:
    parts, piece = [b""], b""
    while not piece.endswith(b"\n") and (piece := file.readline(_PIECE_BYTES)):
        first, *others = piece.split(b"\t")
        parts[-1] = (parts[-1] + first)[:_LONGEST_PART]
        parts += [b"\t" + other for other in others]
    return parts


class Line:
    """The file's next. Raises ValueError if it is damaged."""

    def __init__(self, file: "BinaryIO") -> None:
        parts = _read_parts(file)
        checksum, parts[0] = parts[0][:_CHECKSUM_DIGITS], parts[0][_CHECKSUM_DIGITS:]
        ending, parts[-1] = parts[-1][-1:], parts[-1][:-1]
        if not parts[0] or ending != b"\n" or checksum != _checksum(parts):
            raise ValueError
        self._numbers, self._names = _decoded(parts[0]), parts[1:]
        self.number, self.evening, self.hand, self.names_mark = self._take(4)

    def _take(self, count: int) -> list[int]:
        return [next(self._numbers) for _ in range(count)]

    def _take_list(self) -> list[int]:
        return self._take(next(self._numbers))

    def is_of(self, table: "Table") -> bool:
        return (self.evening, self.hand) == (table.evening, table.number)

    def fill(self, table: "Table") -> list[list[int]]:
        """Give the table this hand, and any names that come with it. Returns each pot's winners."""
        if self._names:
            table.players = [name[1:].decode() for name in self._names]
        elif names_mark(table) != self.names_mark:  # the line that had them is damaged
            table.players = []
        table.number, table.rewinds = self.hand, [[self.hand] + self._take(2)]
        table.blinds, table.seats, table.starting_stacks, table.board = [self._take_list() for _ in range(4)]
        table.shown = [[card for card in self._take(HOLE_CARDS) if card != _NO_CARD] for _ in table.seats]
        seats, steps = range(len(table.seats)), []
        winners = [[seat for seat in seats if bits >> seat & 1] for bits in self._take_list()]
        for step in self._numbers:
            seat, kind = step // len(_KINDS), _KINDS[step % len(_KINDS)]
            amount = next(self._numbers) if kind == RAISE else ""
            steps.append(DEAL if step == _DEAL_STEP else logged(seat, kind, amount))
        table.log = " ".join(steps)
        return winners
