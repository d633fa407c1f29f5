"""A finished hand as one short line of bytes, with a checksum."""

import json
from binascii import crc32

from micropython import const

from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, logged, read_step
from picopoker.games.holdem.rules.dealing import HOLE_CARDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.holdem.state import Table

# A number is any leading digits of 7 bits, then a last one of 6. So no byte is a tab or a line break.
_LAST_DIGIT = const(0x20)
_LAST_BITS = const(6)
_LEADING_DIGIT = const(0x80)
_LEADING_BITS = const(7)
_CHECKSUM_DIGITS = const(4)
_CHECKSUM_MASK = const(0xFFFF)
_NAMES_MASK = const(0x7FFFF)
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


def _checksum(body: bytes) -> bytes:
    return b"%04x" % (crc32(body) & _CHECKSUM_MASK)


def names_mark(table: "Table") -> int:
    """It changes with the players, and then their names are written again."""
    return crc32("\n".join(table.players).encode()) & _NAMES_MASK


def write(table: "Table", number: int, with_names: bool) -> bytes:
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
    body = bytes(_encoded(numbers)) + (b"\t" + json.dumps(table.players).encode() if with_names else b"")
    return _checksum(body) + body + b"\n"


class Line:
    """Raises ValueError if it is damaged."""

    def __init__(self, line: bytes) -> None:
        body = line[_CHECKSUM_DIGITS:-1]
        if not body or line[:_CHECKSUM_DIGITS] != _checksum(body):
            raise ValueError
        digits, _, self._names = body.partition(b"\t")
        self._numbers = _decoded(digits)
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
            table.players = json.loads(self._names)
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
