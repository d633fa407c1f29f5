"""Matches a corner's features against the templates: with ulab, or with its viper twin on firmware without."""

import struct
from array import array

import micropython
from micropython import const

from picopoker.vision.corner import square_root
from picopoker.vision.pack import FEATURES, LETTERS, RANK_FEATURES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from viper import ptr8, ptr16, ptr32

# A corner's scores are those of the 13 ranks, of the best letter that is no rank, and of the four suits.
NO_RANK = const(13)
FIRST_SUIT = const(14)


def match_ulab(templates: bytearray, features: memoryview) -> "Sequence[int]":
    """Each template's dot product with the features, which are stored 64 too high. Sums wrap at 16 bits."""
    rows = np.frombuffer(templates, dtype=np.int16).reshape((len(templates) // (2 * FEATURES), FEATURES))
    vector = np.array(np.frombuffer(features, dtype=np.uint8), dtype=np.int16) - 64
    return array("h", np.array(np.sum(rows * vector, axis=1), dtype=np.int16).tolist())


def match_viper(templates: bytearray, features: memoryview) -> "Sequence[int]":
    sums = array("i", range(len(templates) // (2 * FEATURES)))
    _multiply(templates, features, sums, len(sums))
    return sums


@micropython.viper
def _multiply(templates: object, features: object, results: object, count: int) -> int:
    rows, vector, sums = ptr16(templates), ptr8(features), ptr32(results)
    width = int(FEATURES)
    for row in range(count):
        total = 32768
        for column in range(width):
            total += rows[row * width + column] * (vector[column] - 64)
        sums[row] = (total & 65535) - 32768
    return 0


try:
    from ulab import numpy as np

    match = match_ulab
except ImportError:
    match = match_viper


def norm(values: "Sequence[int]") -> int:
    return square_root(sum([value * value for value in values]))


class Templates:
    """The pack's templates, and those of a taught deck."""

    def __init__(self, shipped: bytearray) -> None:
        self._shipped = shipped
        self._length = norm(struct.unpack_from("<%dh" % FEATURES, shipped))
        self.forget()

    def forget(self) -> None:
        self._taught, self._taught_rows = bytearray(), bytearray()
        self._meanings = bytearray(
            [NO_RANK] * (LETTERS - NO_RANK)
        )  # the rank that each other letter stands for

    def learn(self, row: int, features: "Sequence[int]") -> None:
        """Add a template for a row of the scores, from the mean features of its glyphs."""
        size = norm(features) or 1
        self._taught += array("h", [(2 * value * self._length + size) // (2 * size) for value in features])
        self._taught_rows.append(row)
        sums = list(match(self._shipped, memoryview(bytearray([value + 64 for value in features]))))
        letter = sums.index(max(sums[:LETTERS]))
        if row < NO_RANK <= letter:
            self._meanings[letter - NO_RANK] = row

    def scores(self, features: memoryview) -> "Sequence[int]":
        sums = list(match(self._shipped, features))
        totals = sums[:NO_RANK] + [max(sums[NO_RANK:LETTERS])] + sums[LETTERS:]
        if self._taught_rows:
            totals[NO_RANK] = min(sums)
            for letter, row in enumerate(self._meanings):
                totals[row] = max(totals[row], sums[NO_RANK + letter])
            # Only a close likeness to a taught glyph counts, so that other decks still read as before.
            values = [value - 64 for value in features]
            close = [
                norm(part) * self._length * 7 // 10
                for part in (values[:RANK_FEATURES], values[RANK_FEATURES:])
            ]
            for row, likeness in zip(self._taught_rows, match(self._taught, features)):
                totals[row] += max(0, likeness - close[row >= FIRST_SUIT]) * 5 // 2
        return array("h", [total >> 5 for total in totals])
