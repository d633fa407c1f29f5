"""A taught deck. Its file keeps pictures, not templates, so that it outlives a change of pack.

After the header of `pack.check` come the glyphs: a lesson number, a rank, a suit and a spare byte, then a
corner patch as the camera sent it.
"""

import os
import struct
from array import array
from binascii import crc32

from micropython import const

from picopoker.errors import InputError
from picopoker.vision import pack as packs
from picopoker.vision.match import MOST_PATCHES, project
from picopoker.vision.pack import FEATURES, RANK_FEATURES, PackError
from picopoker.vision.pixels import PATCH_BYTES
from picopoker.vision.templates import FIRST_SUIT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from picopoker.vision.match import Matcher

MOST_GLYPHS = const(60)
_MAGIC = b"PDEK"
_GLYPH_BYTES = const(2308)


def check(path: str, scratch: memoryview | None = None) -> list[bytes]:
    """The lesson, rank and suit of each glyph of a sound file."""
    length = packs.check(path, _MAGIC, "taught deck", scratch or memoryview(bytearray(512)))
    labels = []
    with open(path, "rb") as file:
        for number in range(min(length // _GLYPH_BYTES, MOST_GLYPHS)):
            file.seek(12 + number * _GLYPH_BYTES)
            labels.append(file.read(3))
    if length != len(labels) * _GLYPH_BYTES or any(rank > 12 or suit > 3 for _, rank, suit in labels):
        raise PackError("the taught deck %s is damaged" % path)
    return labels


def _features(path: str, count: int, matcher: "Matcher") -> "Iterator[memoryview]":
    """Each glyph's features in turn, valid until the next."""
    with open(path, "rb") as file:
        file.seek(12)
        for first in range(0, count, MOST_PATCHES):
            batch = min(MOST_PATCHES, count - first)
            for buffer in project(matcher.pack, batch, []):
                for start in range(0, len(buffer), PATCH_BYTES):
                    file.read(4)
                    file.readinto(buffer[start : start + PATCH_BYTES])
            for number in range(batch):
                yield matcher.pack.memory[64 * number : 64 * number + FEATURES]


def load(path: str, matcher: "Matcher") -> tuple[int, int]:
    """Give the matcher a template for each rank and suit that was taught. Returns the glyphs and lessons."""
    labels = check(path, matcher.pack.memory)
    sums = [array("h", [0] * (FEATURES + 1)) for _ in range(FIRST_SUIT + 4)]  # the last column counts
    for number, glyph in enumerate(_features(path, len(labels), matcher)):
        _, rank, suit = labels[number]
        for column in range(FEATURES):
            sums[rank if column < RANK_FEATURES else FIRST_SUIT + suit][column] += glyph[column] - 64
        sums[rank][FEATURES] += 1
        sums[FIRST_SUIT + suit][FEATURES] += 1
    for row, total in enumerate(sums):
        if count := total[FEATURES]:
            matcher.templates.learn(row, [(2 * value + count) // (2 * count) for value in total[:FEATURES]])
    return len(labels), len({label[0] for label in labels})


def _rewrite(path: str, kept: int, additions: "Sequence[bytes | memoryview]", scratch: memoryview) -> None:
    """Replace the file with its first glyphs and some additions. Until the rename the old one stands."""

    def pieces() -> "Iterator[bytes | memoryview]":
        if kept:
            with open(path, "rb") as old:
                old.seek(12)
                for _ in range(kept):
                    old.readinto(scratch[:_GLYPH_BYTES])
                    yield scratch[:_GLYPH_BYTES]
        yield from additions

    checksum, partial = 0, path + ".tmp"
    for piece in pieces():  # seeking back to the header would make littlefs copy the whole file again
        checksum = crc32(piece, checksum)
    file = open(partial, "wb")  # noqa: SIM115
    try:
        with file:
            file.write(struct.pack(packs.HEADER, _MAGIC, packs.VERSION, checksum))
            for piece in pieces():
                file.write(piece)
    except OSError:
        os.remove(partial)
        raise
    getattr(os, "replace", os.rename)(partial, path)


def _labels_if_any(path: str, scratch: memoryview) -> list[bytes]:
    try:
        os.stat(path)
    except OSError:
        return []
    return check(path, scratch)


def check_room(path: str, count: int, scratch: memoryview) -> list[bytes]:
    try:
        labels = _labels_if_any(path, scratch)
    except PackError as error:
        raise PackError("%s: forget it, or put a backup in its place" % error)
    if len(labels) + count > MOST_GLYPHS:
        raise InputError(
            "a taught deck holds at most %d cards, and this one has %d" % (MOST_GLYPHS, len(labels))
        )
    return labels


def add_lesson(path: str, cards: list[tuple[int, int]], patches: memoryview, scratch: memoryview) -> None:
    labels = check_room(path, len(cards), scratch)
    lesson = (labels[-1][0] + 1) & 255 if labels else 0
    additions: list[bytes | memoryview] = []
    for number, (rank, suit) in enumerate(cards):
        additions += [
            bytes((lesson, rank, suit, 0)),
            patches[number * PATCH_BYTES : (number + 1) * PATCH_BYTES],
        ]
    _rewrite(path, len(labels), additions, scratch)


def drop_last_lesson(path: str, scratch: memoryview) -> None:
    lessons = [label[0] for label in _labels_if_any(path, scratch)]
    if not lessons:
        raise InputError("nothing has been taught, so there is nothing to undo")
    if kept := lessons.index(lessons[-1]):
        _rewrite(path, kept, (), scratch)
    else:
        os.remove(path)
