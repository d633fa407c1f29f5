"""A finished hand as one short line: a checksum, its numbers, and after a tab each, any texts.

The texts are the table's date and currency, and the players' names. They are written only when they change.
A line is handled in those parts, since with long names the whole would need a large block.
"""

from micropython import const

from picopoker.games.holdem.rules.betting import CALL, DEAL, FOLD, MUCK, RAISE, STRADDLE, logged, read_step
from picopoker.games.holdem.rules.dealing import HOLE_CARDS
from picopoker.games.holdem.rules.money import chip_units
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
CHECKSUM_DIGITS = const(4)
_CHECKSUM_MASK = const(0xFFFF)
_MARK_MASK = const(0x7FFFF)
_PIECE_BYTES = const(200)
_LONGEST_PART = const(1024)  # more than the numbers of the longest hand take
_KINDS = (FOLD, CALL, RAISE, MUCK)  # a step is its seat * 4 + its place here
_STRADDLE_STEP = const(40)  # and its seat
_DEAL_STEP = const(63)
_NO_CARD = const(63)
# A hand's flags. If it has any, they follow its blinds.
_HUNDREDTHS = const(1)
_BIG_BLIND_ANTE = const(2)
_DEAD_SMALL_BLIND = const(4)
_AWARDED = const(8)
_REAL_CHIPS = const(16)
_HEADING = const(b"\t\x01")  # starts the date and the currency, as no name can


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


def checksum_of(parts: list[bytes]) -> bytes:
    return b"%04x" % (pieces.checksum(parts) & _CHECKSUM_MASK)


def _texts(table: "Table") -> list[bytes]:
    currency, _ = chip_units(table)
    heading = _HEADING + f"{table.date} {currency}".encode()
    return [heading] + [b"\t" + name.encode() for name in table.players]


def _mark(texts: list[bytes]) -> int:
    return pieces.checksum(texts) & _MARK_MASK


def texts_mark(table: "Table") -> int:
    """It changes with the texts, and then they are written again."""
    return _mark(_texts(table))


def write(table: "Table", number: int, with_texts: bool) -> list[bytes]:
    assert table.result
    flags = (
        _HUNDREDTHS * bool(chip_units(table)[1])
        | _BIG_BLIND_ANTE * table.big_blind_ante
        | _DEAD_SMALL_BLIND * table.dead_small_blind
        | _AWARDED * ("awarded" in table.result)
        | _REAL_CHIPS * (not table.betting)
    )
    numbers = [number, table.evening, table.number, texts_mark(table)] + table.rewinds_of_hand()
    for listed in [table.blinds + [flags] * bool(flags), table.seats, table.starting_stacks, table.board]:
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
            code = _STRADDLE_STEP + seat if kind == STRADDLE else len(_KINDS) * seat + _KINDS.index(kind)
            numbers += [code] + ([int(amount)] if amount else [])
    parts = [bytes(_encoded(numbers))] + (_texts(table) if with_texts else [])
    return [checksum_of(parts)] + parts + [b"\n"]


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
        checksum, parts[0] = parts[0][:CHECKSUM_DIGITS], parts[0][CHECKSUM_DIGITS:]
        ending, parts[-1] = parts[-1][-1:], parts[-1][:-1]
        if not parts[0] or ending != b"\n" or checksum != checksum_of(parts):
            raise ValueError
        self._numbers, self._texts = _decoded(parts[0]), parts[1:]
        self.number, self.evening, self.hand, self.texts_mark = self._take(4)

    def _take(self, count: int) -> list[int]:
        return [next(self._numbers) for _ in range(count)]

    def _take_list(self) -> list[int]:
        return self._take(next(self._numbers))

    def is_of(self, table: "Table") -> bool:
        return (self.evening, self.hand) == (table.evening, table.number)

    def texts(self, earlier: list[bytes]) -> list[bytes]:
        """Its own, or the last that were read. There are none if the line that had them is damaged."""
        return self._texts or (earlier if _mark(earlier) == self.texts_mark else [])

    def _take_log(self) -> str:
        steps = []
        for step in self._numbers:
            if step == _DEAL_STEP:
                steps.append(DEAL)
            elif step >= _STRADDLE_STEP:
                steps.append(logged(step - _STRADDLE_STEP, STRADDLE, next(self._numbers)))
            else:
                seat, kind = step // len(_KINDS), _KINDS[step % len(_KINDS)]
                steps.append(logged(seat, kind, next(self._numbers) if kind == RAISE else ""))
        return " ".join(steps)

    def fill(self, table: "Table", texts: list[bytes]) -> tuple[list[list[int]], bool]:
        """Give a new table this hand. Returns each pot's winners, and whether they were awarded it."""
        table.currency = ""
        for text in texts:
            if text.startswith(_HEADING):
                table.date, table.currency = text[len(_HEADING) :].decode().split(" ")
            else:
                table.players.append(text[1:].decode())
        table.number, table.rewinds = self.hand, [[self.hand] + self._take(2)]
        blinds, table.seats, table.starting_stacks, table.board = [self._take_list() for _ in range(4)]
        table.blinds, flags = blinds[:3], sum(blinds[3:])
        table.decimals, table.betting = 2 if flags & _HUNDREDTHS else 0, not flags & _REAL_CHIPS
        table.big_blind_ante, table.dead_small_blind = (
            bool(flags & _BIG_BLIND_ANTE),
            bool(flags & _DEAD_SMALL_BLIND),
        )
        table.shown = [[card for card in self._take(HOLE_CARDS) if card != _NO_CARD] for _ in table.seats]
        winners = [
            [seat for seat in range(len(table.seats)) if bits >> seat & 1] for bits in self._take_list()
        ]
        table.log = self._take_log()
        return winners, bool(flags & _AWARDED)
