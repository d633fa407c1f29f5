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
from picopoker.vision.kernels import match
from picopoker.vision.likeness import Likeness, norm
from picopoker.vision.match import MOST_PATCHES, PATCH_BYTES
from picopoker.vision.pack import FEATURES, LETTERS, RANK_FEATURES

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
        raise InputError("the taught deck %s is damaged" % path)
    return labels


def _features(path: str, count: int, matcher: "Matcher") -> "Iterator[memoryview]":
    """Each glyph's features in turn, valid until the next."""
    with open(path, "rb") as file:
        file.seek(12)
        for first in range(0, count, MOST_PATCHES):
            batch = min(MOST_PATCHES, count - first)
            for buffer in matcher.project(batch):
                for start in range(0, len(buffer), PATCH_BYTES):
                    file.read(4)
                    file.readinto(buffer[start : start + PATCH_BYTES])
            for number in range(batch):
                yield matcher.network.memory[64 * number : 64 * number + FEATURES]


def _mean_features(path: str, labels: list[bytes], matcher: "Matcher") -> "Iterator[tuple[int, list[int]]]":
    """For each rank and suit that was taught: its row among the scores, and its mean features."""
    totals = array("h", bytes(2 * 17 * (FEATURES + 1)))  # each row is a count, and then sums
    for number, glyph in enumerate(_features(path, len(labels), matcher)):
        _, rank, suit = labels[number]
        for row, columns in ((rank, range(RANK_FEATURES)), (13 + suit, range(RANK_FEATURES, FEATURES))):
            start = row * (FEATURES + 1)
            totals[start] += 1
            for column in columns:
                totals[start + 1 + column] += glyph[column] - 64
    for row in range(17):
        start = row * (FEATURES + 1)
        if count := totals[start]:
            mean = [(2 * total + count) // (2 * count) for total in totals[start + 1 : start + 1 + FEATURES]]
            yield row if row < 13 else row - 13 + LETTERS, mean


def load(path: str, matcher: "Matcher") -> tuple[int, int]:
    """Give the matcher a template for each rank and suit that was taught. Returns the glyphs and lessons."""
    memory = matcher.network.memory
    labels, rows, meanings = check(path, memory), bytearray(), []
    length = norm(struct.unpack_from("<%dh" % FEATURES, matcher.templates))
    templates = bytearray(
        2 * FEATURES * (len({label[1] for label in labels}) + len({label[2] for label in labels}))
    )
    for row, mean in _mean_features(path, labels, matcher):
        size = norm(mean) or 1
        scaled = [(2 * value * length + size) // (2 * size) for value in mean]
        struct.pack_into("<%dh" % FEATURES, templates, 2 * FEATURES * len(rows), *scaled)
        rows.append(row)
        scores = match(matcher.templates, memoryview(bytes([value + 64 for value in mean])), memory)[:LETTERS]
        if row < 13 <= (letter := scores.index(max(scores))):
            meanings.append((letter, row))
    if labels:
        matcher.likeness = Likeness(templates, bytes(rows), meanings, length)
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
    except InputError as error:
        raise InputError("%s: forget it, or put a backup in its place" % error)
    if len(labels) + count > MOST_GLYPHS:
        raise InputError(
            "a taught deck holds at most %d cards, and this one has %d" % (MOST_GLYPHS, len(labels))
        )
    return labels


def add_lesson(path: str, cards: list[tuple[int, int]], memory: memoryview) -> None:
    """`memory` starts with a patch for each card, and the rest is scratch."""
    scratch = memory[len(cards) * PATCH_BYTES :]
    labels = check_room(path, len(cards), scratch)
    lesson = (labels[-1][0] + 1) & 255 if labels else 0
    additions: list[bytes | memoryview] = []
    for number, (rank, suit) in enumerate(cards):
        additions += [
            bytes((lesson, rank, suit, 0)),
            memory[number * PATCH_BYTES : (number + 1) * PATCH_BYTES],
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
