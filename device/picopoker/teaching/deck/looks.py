"""Turns a deck's pictures into templates: one for each way that a rank or a suit can look.

Pictures are averaged only with others like them, so several decks can be taught and none blurs another.
"""

import struct
from binascii import crc32

from micropython import const

from picopoker.teaching.deck import changes, course, pictures
from picopoker.teaching.deck.pictures import RANK, SCRATCH_BYTES, STEP, SUIT
from picopoker.teaching.deck.squeeze import expand
from picopoker.vision.card import NO_RANK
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

# Of one rank or suit. So at most 51 pictures begin a look, and a full deck has 9 spare.
_MOST_LOOKS = const(3)
_ONE_LOOK = const(85)
_ONE_GLYPH = const(68)  # in two photos
_TABLE_ROWS = const(7)  # which keeps each block of heap under 500 bytes
_OUTPUTS = const(64)
_WORK_BYTES = const(4096)


class Features:
    """Of the glyphs that are in use. `checksum` covers their cards and pictures, however those are stored."""

    def __init__(self, path: str, labels: list[bytes], matcher: "Matcher") -> None:
        self.numbers, self.checksum, memory = pictures.in_use(labels), 0, matcher.network.memory
        # Two to a piece, which is small enough for a heap in which a search has just run.
        self._pairs: list[bytes] = []
        for first in range(0, len(self.numbers), MOST_PATCHES):
            batch, at = min(MOST_PATCHES, len(self.numbers) - first), first
            for buffer in matcher.project(batch):
                start, numbers = 0, self.numbers[at : at + len(buffer) // PATCH_BYTES]
                for picture in pictures.read(path, numbers, memory[-SCRATCH_BYTES:]):
                    expand(picture, buffer[start:])
                    self.checksum = crc32(
                        picture, crc32(labels[self.numbers[at]][RANK : STEP + 1], self.checksum)
                    )
                    start, at = start + PATCH_BYTES, at + 1
            self._pairs += [
                bytes(memory[at : at + 2 * _OUTPUTS]) for at in range(0, batch * _OUTPUTS, 2 * _OUTPUTS)
            ]

    def of(self, number: int) -> memoryview:
        at = self.numbers.index(number)
        start = at % 2 * _OUTPUTS
        return memoryview(self._pairs[at // 2])[start : start + FEATURES]


class _Looks:
    """The looks of all ranks, or of all suits. Their templates grow in the arena."""

    def __init__(self, width: int, memory: memoryview) -> None:
        self._size, self._templates, self._scratch = 2 * width, memory[:_WORK_BYTES], memory[_WORK_BYTES:]
        self._rows, self._rivals, self._counts = bytearray(), bytearray(), bytearray()
        self._squares: list[int] = []

    def _average_in(self, look: int, features: memoryview) -> None:
        self._counts[look] += 1
        count, layout, start = self._counts[look], f"<{len(features)}h", look * self._size
        before = struct.unpack_from(layout, self._templates, start)
        mean = [(old * (count - 1) + new - 64 + count // 2) // count for old, new in zip(before, features)]
        struct.pack_into(layout, self._templates, start, *mean)
        self._squares[look] = sum([value * value for value in mean])

    def likenesses(self, features: memoryview) -> list[int]:
        """To each look."""
        templates: Any = self._templates[: self._size * len(self._rows)]
        dots = Templates(templates, len(features), self._scratch).match(features) if self._rows else []
        return likenesses(dots, self._squares, squared(features))

    def add(self, features: memoryview, row: int, rival: int = 0) -> bool:
        """Returns whether this picture began a look."""
        rows = self._rows
        own = [
            (likeness, look) for look, likeness in enumerate(self.likenesses(features)) if rows[look] == row
        ]
        if own and max(own)[0] >= _ONE_LOOK:
            self._average_in(max(own)[1], features)
            return False
        if len(own) == _MOST_LOOKS:
            return False
        rows.append(row)
        self._rivals.append(rival)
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


def load(labels: list[bytes], features: Features, matcher: "Matcher") -> "tuple[tuple[Any, ...], bytes]":
    """What a Likeness is made from, and the numbers of the glyphs that began no look, oldest first."""
    memory = matcher.network.memory
    ranks = _Looks(RANK_FEATURES, memory)
    suits = _Looks(FEATURES - RANK_FEATURES, memory[2 * _WORK_BYTES :])
    spares: list[int] = []
    for number in reversed(features.numbers):  # so that the newest looks are kept
        label, own = labels[number], features.of(number)
        scores = matcher.templates.match(own)[:FIRST_SUIT]
        new_rank = ranks.add(own[:RANK_FEATURES], label[RANK], scores.index(max(scores)))
        new_suit = suits.add(own[RANK_FEATURES:], FIRST_SUIT + label[SUIT])
        if not (new_rank or new_suit):
            spares.insert(0, number)
    has_every_rank = len({labels[number][RANK] for number in features.numbers}) == NO_RANK
    is_whole = has_every_rank and changes.course_step(labels) in (0, course.STEPS)
    return tuple([is_whole] + ranks.tables() + suits.tables()), bytes(spares)


def outdated(labels: list[bytes], features: Features, memory: memoryview) -> list[int]:
    """If the last lesson has finished a course: the glyphs of earlier courses of the same deck.

    A course has every rank. So nearly each glyph of those is like one of its own, whatever names they had.
    """
    if labels[-1][STEP] != course.STEPS:
        return []
    *earlier, latest = changes.courses(labels)
    looks, found = _Looks(RANK_FEATURES, memory), []
    for number in latest:
        looks.add(features.of(number)[:RANK_FEATURES], labels[number][RANK])
    for old in earlier:
        best = [max(looks.likenesses(features.of(number)[:RANK_FEATURES])) for number in old]
        if len([likeness for likeness in best if likeness < _ONE_GLYPH]) <= len(old) // course.CARDS:
            found += old
    return found
