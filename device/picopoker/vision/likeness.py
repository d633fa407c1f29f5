"""A taught deck's templates, and their say in a corner's scores. Loaded only when a deck has been taught."""

from micropython import const

from picopoker.vision.kernels import match

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_RANK_FEATURES = const(32)
_FIRST_SUIT = const(21)


def norm(values: "Sequence[int]") -> int:
    square = sum([value * value for value in values])
    root = min(square, 4096)
    while root * root > square:
        root = (root + square // root) // 2
    return root


class Likeness:
    """`rows` says whose score each template adds to, and `meanings` pairs a foreign letter with its rank."""

    def __init__(
        self, templates: bytearray, rows: bytes, meanings: list[tuple[int, int]], length: int
    ) -> None:
        self._templates, self._rows, self._meanings, self._length = templates, rows, meanings, length

    def amend(self, scores: list[int], features: memoryview, scratch: memoryview) -> None:
        for letter, rank in self._meanings:
            scores[rank], scores[letter] = max(scores[rank], scores[letter]), min(scores)
        # Only a close likeness to a taught glyph counts, so that other decks still read as before.
        values = [value - 64 for value in features]
        rank_close, suit_close = (
            norm(part) * self._length * 7 // 10 for part in (values[:_RANK_FEATURES], values[_RANK_FEATURES:])
        )
        for row, likeness in zip(self._rows, match(self._templates, features, scratch)):
            scores[row] += max(0, likeness - (rank_close if row < _FIRST_SUIT else suit_close)) * 5 // 2
