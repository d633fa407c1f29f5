"""A taught deck's file. It keeps pictures, not templates, so that it outlives a change of pack.

After the header come the glyphs: a label of four bytes, then a corner patch as the camera sent it.
"""

import os
import struct
from binascii import crc32

from micropython import const

from picopoker import open_file
from picopoker.errors import InputError
from picopoker.storage import files
from picopoker.vision import pack
from picopoker.vision.match import PATCH_BYTES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

MOST_GLYPHS = const(60)
_MAGIC = b"PDEK"
_VERSION = const(1)
_HEADER_BYTES = const(12)
_GLYPH_BYTES = const(2308)
# A label's bytes. Lessons that were given together, of one deck, share a sitting.
LESSON, RANK, SUIT, SITTING = range(4)


def check(path: str, scratch: memoryview | None = None) -> list[bytes]:
    """The labels in a sound file."""
    length = pack.check(path, _MAGIC, "taught deck", scratch or memoryview(bytearray(512)))
    labels = []
    with open_file(path) as file:
        for number in range(min(length // _GLYPH_BYTES, MOST_GLYPHS)):
            file.seek(_HEADER_BYTES + number * _GLYPH_BYTES)
            labels.append(file.read(4))
    if length != len(labels) * _GLYPH_BYTES or any([label[RANK] > 12 or label[SUIT] > 3 for label in labels]):
        raise InputError(f"the taught deck {path} is damaged")
    return labels


def labels_in(path: str, scratch: memoryview) -> list[bytes]:
    try:
        os.stat(path)
    except OSError:
        return []
    try:
        return check(path, scratch)
    except InputError as error:
        raise InputError(f"{error}: forget it, or put a backup in its place", "deck_damaged")


def lessons(labels: list[bytes]) -> list[list[int]]:
    """The cards of each lesson, oldest first."""
    found: list[list[int]] = []
    for at, label in enumerate(labels):
        if not at or label[LESSON] != labels[at - 1][LESSON]:
            found.append([])
        found[-1].append(4 * label[RANK] + label[SUIT])
    return found


def revision(path: str) -> int:
    """Enough of the checksum to tell one deck from another, and few enough bits for a small integer."""
    with open_file(path) as file:
        return int.from_bytes(file.read(_HEADER_BYTES)[-3:], "big")


def read_patches(path: str, first: int, buffer: memoryview) -> None:
    with open_file(path) as file:
        file.seek(_HEADER_BYTES + first * _GLYPH_BYTES)
        for start in range(0, len(buffer), PATCH_BYTES):
            file.read(4)
            file.readinto(buffer[start : start + PATCH_BYTES])


def _glyphs(path: str, numbers: "Sequence[int]", scratch: memoryview) -> "Iterator[memoryview]":
    """Each is valid until the next."""
    if numbers:
        glyph = scratch[:_GLYPH_BYTES]
        with open_file(path) as file:
            for number in numbers:
                file.seek(_HEADER_BYTES + number * _GLYPH_BYTES)
                file.readinto(glyph)
                yield glyph


def _rewrite(
    path: str, kept: "Sequence[int]", added: "list[bytes | memoryview]", scratch: memoryview
) -> None:
    """Until the rename, the old file stands."""

    def body() -> "Iterator[bytes | memoryview]":
        yield from _glyphs(path, kept, scratch)
        yield from added

    def whole() -> "Iterator[bytes | memoryview]":
        checksum = 0
        for piece in body():  # seeking back to the header would make littlefs copy the whole file again
            checksum = crc32(piece, checksum)
        yield struct.pack(pack.HEADER, _MAGIC, _VERSION, checksum)
        yield from body()

    files.write(path, whole())


def add_lesson(path: str, cards: list[int], memory: memoryview, together: bool, spares: bytes) -> None:
    """`memory` starts with a patch for each card. `spares` may go if the deck is full."""
    patches = [memory[at * PATCH_BYTES : (at + 1) * PATCH_BYTES] for at in range(len(cards))]
    scratch, checksums = memory[len(cards) * PATCH_BYTES :], [crc32(patch) for patch in patches]
    labels = labels_in(path, scratch)
    glyphs = _glyphs(path, range(len(labels)), scratch)
    # Old copies of these pictures go, so a repeat is stored once and a correction replaces the mistake.
    kept = [number for number, glyph in enumerate(glyphs) if crc32(glyph[4:]) not in checksums]
    if labels and lessons(labels)[-1] == cards and kept == list(range(len(labels) - len(cards))):
        return
    for number in list(spares) + kept:
        if len(kept) + len(cards) > MOST_GLYPHS and number in kept:
            kept.remove(number)
    lesson = sitting = 0
    if kept:
        last = labels[kept[-1]]
        lesson, sitting = last[LESSON] + 1 & 255, last[SITTING] + (not together) & 255
    added: list[bytes | memoryview] = []
    for card, patch in zip(cards, patches):
        added += [bytes((lesson, card >> 2, card & 3, sitting)), patch]
    _rewrite(path, kept, added, scratch)


def drop_last_lesson(path: str, scratch: memoryview) -> None:
    labels = labels_in(path, scratch)
    if not labels:
        raise InputError("nothing has been taught, so there is nothing to undo", "nothing_taught")
    if count := len(labels) - len(lessons(labels)[-1]):
        _rewrite(path, range(count), [], scratch)
    else:
        os.remove(path)
