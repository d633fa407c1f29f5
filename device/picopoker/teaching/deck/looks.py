"""Turns a deck's pictures into templates: one for each way that a rank or a suit can look.

Pictures are averaged only with others like them, so several decks can be taught and none blurs another.
"""

import struct

from micropython import const

from picopoker.teaching.deck.pictures import RANK, SITTING, SUIT, read_patches
from picopoker.vision.corner import FIRST_SUIT
from picopoker.vision.kernels import Templates
from picopoker.vision.likeness import RANK_FEATURES, likenesses, squared
from picopoker.vision.match import MOST_PATCHES, PATCH_BYTES
from picopoker.vision.pack import FEATURES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.vision.likeness import Table
    from picopoker.vision.match import Matcher

_MOST_LOOKS = const(
    3
)  # of one rank or suit. So at most 51 pictures begin a look, and a full deck has 9 spare
_ONE_LOOK = const(85)
_ONE_GLYPH = const(92)  # different glyphs of one deck are seldom so alike
_ONE_LETTER = const(80)  # enough, if the pack takes both for the same foreign letter
_TABLE_ROWS = const(7)  # which keeps each block of heap under 500 bytes
_OUTPUTS = const(64)
_WORK_BYTES = const(4096)


def _features(path: str, count: int, matcher: "Matcher") -> list[bytes]:
    """Two pictures to a piece, which is small enough for a heap in which a search has just run."""
    pieces, memory = [], matcher.network.memory
    for first in range(0, count, MOST_PATCHES):
        batch, number = min(MOST_PATCHES, count - first), first
        for buffer in matcher.project(batch):
            read_patches(path, number, buffer)
            number += len(buffer) // PATCH_BYTES
        pieces += [bytes(memory[at : at + 2 * _OUTPUTS]) for at in range(0, batch * _OUTPUTS, 2 * _OUTPUTS)]
    return pieces


class _Looks:
    """The looks of all ranks, or of all suits. Their templates grow in the arena."""

    def __init__(self, width: int, memory: memoryview) -> None:
        self._size, self._templates, self._scratch = 2 * width, memory[:_WORK_BYTES], memory[_WORK_BYTES:]
        self._rows, self._rivals, self._sittings, self._counts = (bytearray() for _ in range(4))
        self._squares: list[int] = []

    def _average_in(self, look: int, features: memoryview) -> None:
        self._counts[look] += 1
        count, layout, start = self._counts[look], f"<{len(features)}h", look * self._size
        before = struct.unpack_from(layout, self._templates, start)
        mean = [(old * (count - 1) + new - 64 + count // 2) // count for old, new in zip(before, features)]
        struct.pack_into(layout, self._templates, start, *mean)
        self._squares[look] = sum([value * value for value in mean])

    def add(self, features: memoryview, row: int, sitting: int, rival: int = 0) -> bool:
        """Newest first, so that a later lesson overrules. Returns whether this picture began a look."""
        rows, own = self._rows, []
        templates: Any = self._templates[: self._size * len(rows)]
        dots = Templates(templates, len(features), self._scratch).match(features) if rows else []
        for look, likeness in enumerate(likenesses(dots, self._squares, squared(features))):
            if rows[look] == row:
                own.append((likeness, look))
            elif likeness >= _ONE_LETTER and self._sittings[look] != sitting:
                same_letter = self._rivals[look] == rival > 12
                if same_letter or likeness >= _ONE_GLYPH:
                    return False
        if own and max(own)[0] >= _ONE_LOOK:
            self._average_in(max(own)[1], features)
            return False
        if len(own) == _MOST_LOOKS:
            return False
        rows.append(row)
        self._rivals.append(rival)
        self._sittings.append(sitting)
        self._counts.append(0)
        self._squares.append(0)
        self._average_in(len(rows) - 1, features)
        return True

    def tables(self) -> "list[Table]":
        found: list[Table] = []
        for first in range(0, len(self._rows), _TABLE_ROWS):
            end = min(first + _TABLE_ROWS, len(self._rows))
            templates = bytearray(self._templates[first * self._size : end * self._size])
            found.append(
                (templates, self._squares[first:end], self._rows[first:end], self._rivals[first:end])
            )
        return found


def load(path: str, labels: list[bytes], matcher: "Matcher") -> "tuple[list[Table], bytes]":
    """A Likeness's tables, and the numbers of the pictures that began no look, oldest first."""
    pairs, memory = _features(path, len(labels), matcher), matcher.network.memory
    ranks = _Looks(RANK_FEATURES, memory)
    suits = _Looks(FEATURES - RANK_FEATURES, memory[2 * _WORK_BYTES :])
    spares: list[int] = []
    for number in range(len(labels) - 1, -1, -1):
        label, start = labels[number], number % 2 * _OUTPUTS
        features = memoryview(pairs[number // 2])[start : start + FEATURES]
        scores = matcher.templates.match(features)[:FIRST_SUIT]
        new_rank = ranks.add(features[:RANK_FEATURES], label[RANK], label[SITTING], scores.index(max(scores)))
        new_suit = suits.add(features[RANK_FEATURES:], FIRST_SUIT + label[SUIT], label[SITTING])
        if not (new_rank or new_suit):
            spares.insert(0, number)
    del pairs
    return ranks.tables() + suits.tables(), bytes(spares)
