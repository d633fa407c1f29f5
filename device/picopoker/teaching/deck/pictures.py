"""A taught deck's file. It keeps pictures, not templates, so that it outlives a change of pack.

After the header come the glyphs, oldest first: a label, then a corner's picture.
"""

import struct
from binascii import crc32

from micropython import const

from picopoker import open_file
from picopoker.errors import InputError
from picopoker.storage import files
from picopoker.teaching.deck import course
from picopoker.teaching.deck.squeeze import SQUEEZED_BYTES, squeeze
from picopoker.vision import pack
from picopoker.vision.match import PATCH_BYTES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

MOST_GLYPHS = const(60)  # in use
MOST_STORED = const(77)  # with those that lessons have replaced, which Undo brings back
SCRATCH_BYTES = PATCH_BYTES + SQUEEZED_BYTES
# A label's bytes.
LESSON = const(0)  # counted from 1
RANK = const(1)
SUIT = const(2)
STEP = const(3)  # which photo of a course its lesson was, or 0
REPLACED_BY = const(4)  # a later lesson, or 0
_LABEL_BYTES = const(5)

_MAGIC = b"PDEK"
_VERSION = const(2)
_HEADER_BYTES = const(12)
_VERSION_AT = const(4)
_FIRST_LABEL_BYTES = const(4)  # version 1 had shorter labels, and whole patches


def _layout(version: int) -> tuple[int, int]:
    """The bytes of a label, and of a glyph."""
    if version == 1:
        return _FIRST_LABEL_BYTES, _FIRST_LABEL_BYTES + PATCH_BYTES
    return _LABEL_BYTES, _LABEL_BYTES + SQUEEZED_BYTES


def _labels_from_1(old: list[bytes]) -> list[bytes]:
    """Its lessons' numbers only differed from their neighbours', and a course was known by its cards."""
    labels: list[bytes] = []
    starts = [at for at, label in enumerate(old) if not at or label[LESSON] != old[at - 1][LESSON]]
    done = 0
    for lesson, (start, end) in enumerate(zip(starts, starts[1:] + [len(old)])):
        step = course.step_of([4 * label[RANK] + label[SUIT] for label in old[start:end]], done)
        labels += [bytes((lesson + 1, label[RANK], label[SUIT], step, 0)) for label in old[start:end]]
        done = step or done
    return labels


def check(path: str, scratch: memoryview | None = None) -> list[bytes]:
    """The labels in a sound file."""
    length = pack.check(path, _MAGIC, "taught deck", scratch or memoryview(bytearray(512)), _VERSION)
    labels = []
    with open_file(path) as file:
        version = file.read(_HEADER_BYTES)[_VERSION_AT]
        label_bytes, glyph_bytes = _layout(version)
        for number in range(min(length // glyph_bytes, MOST_STORED if version > 1 else MOST_GLYPHS)):
            file.seek(_HEADER_BYTES + number * glyph_bytes)
            labels.append(file.read(label_bytes))
    if length != len(labels) * glyph_bytes or any([label[RANK] > 12 or label[SUIT] > 3 for label in labels]):
        raise InputError(f"the taught deck {path} is damaged")
    return labels if version > 1 else _labels_from_1(labels)


def in_use(labels: list[bytes]) -> list[int]:
    """Those glyphs' numbers."""
    return [number for number, label in enumerate(labels) if not label[REPLACED_BY]]


def read(path: str, numbers: "Sequence[int]", scratch: memoryview) -> "Iterator[memoryview]":
    """Those glyphs' pictures, squeezed. Each is valid until the next."""
    if numbers:
        picture, patch = scratch[:SQUEEZED_BYTES], scratch[SQUEEZED_BYTES:SCRATCH_BYTES]
        with open_file(path) as file:
            version = file.read(_HEADER_BYTES)[_VERSION_AT]
            label_bytes, glyph_bytes = _layout(version)
            for number in numbers:
                file.seek(_HEADER_BYTES + number * glyph_bytes + label_bytes)
                file.readinto(patch if version == 1 else picture)
                if version == 1:
                    squeeze(patch, picture)
                yield picture


def write(
    path: str, labels: list[bytes], kept: "Sequence[int]", added: "Sequence[memoryview]", scratch: memoryview
) -> None:
    """The labels go with the `kept` glyphs of the old file, then the `added` pictures.

    Until the rename, the old file stands.
    """

    def body() -> "Iterator[bytes | memoryview]":
        at = 0
        for pictures in (read(path, kept, scratch), added):
            for picture in pictures:
                yield labels[at]
                yield picture
                at += 1

    def whole() -> "Iterator[bytes | memoryview]":
        checksum = 0
        for piece in body():  # seeking back to the header would make littlefs copy the whole file again
            checksum = crc32(piece, checksum)
        yield struct.pack(pack.HEADER, _MAGIC, _VERSION, checksum)
        yield from body()

    try:
        files.write(path, whole())
    except OSError as error:
        if not files.make_room(error):
            raise
        files.write(path, whole())
