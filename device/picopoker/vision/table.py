"""The search keeps its finds in tables, made once a photo: an object for each would scatter the heap.

Vision keeps to integers, so that every runtime gives the same answer. Lengths are eighths of a photo pixel.
Beliefs are log-odds in sixteenths.
"""

from array import array

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from viper import ptr8, ptr16

ANY = const(255)  # kind
PARALLEL = const(13)  # a `cosine`, of about 35 degrees
FARTHEST = const(24000)  # fits a column, and keeps every product of two lengths a small integer


@micropython.viper
def length(x: int, y: int) -> int:
    """A vector's length to within 4%."""
    if x < 0:
        x = 0 - x
    if y < 0:
        y = 0 - y
    if x > y:
        return (123 * x + 51 * y) >> 7
    return (123 * y + 51 * x) >> 7


@micropython.viper
def _rows(kinds_of: object, count: int, kinds: int) -> object:
    kind = ptr8(kinds_of)
    found = []
    row = 0
    while row < count:
        if kind[row] & kinds:
            found.append(row)
        row += 1
    return found


@micropython.viper
def _near(
    kinds_of: object, x_of: object, y_of: object, count: int, x: int, y: int, reach: int, kinds: int
) -> object:
    kind = ptr8(kinds_of)
    xs = ptr16(x_of)
    ys = ptr16(y_of)
    found: Any = ()  # half of all searches find nothing, and a list takes time
    row = 0
    while row < count:
        if kind[row] & kinds:
            across = ((xs[row] ^ 32768) - 32768 - x) >> 2  # viper reads nothing signed
            down = ((ys[row] ^ 32768) - 32768 - y) >> 2
            if across * across + down * down < (reach >> 2) * (reach >> 2):
                found = found or []
                found.append(row)
        row += 1
    return found


def held(value: int) -> int:
    return value if -FARTHEST < value < FARTHEST else FARTHEST if value > 0 else -FARTHEST


def columns(rows: int, count: int) -> "list[array[int]]":
    zeros = bytes(2 * rows)
    return [array("h", zeros) for _ in range(count)]


def highest_first(rows: list[int], values: "array[int]") -> list[int]:
    """MicroPython's sort is not stable, and calls a key for each comparison: so this sorts plain numbers."""
    if len(rows) < 2:
        return rows
    return [number & 255 for number in sorted([-values[row] << 8 | row for row in rows])]


class Spots:
    """Things that lie somewhere. A row's `kind` is one bit, or 0 if the row is free.

    `down` runs along the thing, `size` is as long, and `heat` is the belief that it is there.
    """

    def __init__(self, rows: int) -> None:
        self.kind, self._count = bytearray(rows), rows
        self.x, self.y, self.size, self.down_x, self.down_y, self.heat = columns(rows, 6)

    def near(self, x: int, y: int, reach: int, kinds: int = ANY) -> "Sequence[int]":
        return _near(self.kind, self.x, self.y, self._count, x, y, reach, kinds)  # type: ignore[return-value]

    def rows(self, kinds: int = ANY) -> list[int]:
        return _rows(self.kind, self._count, kinds)  # type: ignore[return-value]

    def nearest(self, rows: "Sequence[int]", x: int, y: int) -> int:
        return min([length(self.x[row] - x, self.y[row] - y) << 8 | row for row in rows]) & 255

    def clear(self) -> None:
        self.kind[:] = bytes(self._count)

    def free(self, rows: "Sequence[int]") -> None:
        for row in rows:
            self.kind[row] = 0

    def add(self, x: int, y: int, down_x: int, down_y: int, heat: int) -> int:
        """Returns its row, or -1 if the table is full."""
        row = self.kind.find(b"\0")
        if row >= 0:
            self.kind[row], self.heat[row] = 1, heat
            self.x[row], self.y[row] = held(x), held(y)
            self.down_x[row], self.down_y[row], self.size[row] = down_x, down_y, length(down_x, down_y)
        return row

    def pose(self, row: int) -> tuple[int, int, int, int]:
        return self.x[row], self.y[row], self.down_x[row], self.down_y[row]

    def hottest(self, least: int = -FARTHEST, kinds: int = ANY) -> list[int]:
        heat = self.heat
        return highest_first([row for row in self.rows(kinds) if heat[row] >= least], heat)


class Frames(Spots):
    """Things with axes of their own, which perspective may have skewed."""

    def __init__(self, rows: int) -> None:
        super().__init__(rows)
        self.across_x, self.across_y = columns(rows, 2)

    def offset(self, row: int, x: int, y: int) -> tuple[int, int]:
        """A step in the photo, in 64ths of the row's axes."""
        across_x, across_y, down_x, down_y = (
            self.across_x[row],
            self.across_y[row],
            self.down_x[row],
            self.down_y[row],
        )
        area = across_x * down_y - across_y * down_x >> 6 or 1
        return (x * down_y - y * down_x) // area, (y * across_x - x * across_y) // area

    def cosine(self, row: int, other: int) -> int:
        """Of the angle between two rows' downs, in sixteenths."""
        product = self.down_x[row] * self.down_x[other] + self.down_y[row] * self.down_y[other]
        return product // ((self.size[row] * self.size[other] >> 4) + 1)
