"""The template pack's format, and the check that it shares with a taught deck. Needed only while loading."""

import struct
from binascii import crc32

from micropython import const

from picopoker.errors import InputError

MAGIC = b"PPAK"
VERSION = const(1)
HEADER = "<4sII"  # magic, version, CRC-32 of all that follows
LETTERS = const(21)  # the 13 ranks, then letters of other countries
FEATURES = const(48)
RANK_FEATURES = const(32)
# Input channels, output channels, window rows and columns, and stride: the locator's six, the matcher's six.
LAYERS = (
    (6, 16, 3, 3, 2), (16, 32, 3, 3, 2), (32, 32, 3, 3, 1),
    (32, 32, 3, 3, 1), (32, 32, 3, 3, 1), (32, 16, 1, 1, 1),

    (6, 16, 2, 2, 1), (16, 32, 3, 3, 2), (32, 32, 3, 3, 1),
    (32, 64, 3, 3, 2), (64, 96, 4, 2, 1), (96, 64, 1, 1, 1),
)  # fmt: skip
_TEMPLATE_BYTES = const(2 * (LETTERS + 4) * FEATURES)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO


def check(path: str, magic: bytes, kind: str, scratch: memoryview) -> int:
    """The length of what follows the file's header, once its version and checksum are found good."""
    try:
        with open(path, "rb") as file:
            header = file.read(12)
            if len(header) < 12 or header[:4] != magic:
                raise InputError("%s is not a %s" % (path, kind))
            _, version, expected = struct.unpack(HEADER, header)
            if version != VERSION:
                raise InputError(
                    "%s is a version %d %s, and this reads version %d" % (path, version, kind, VERSION)
                )
            checksum = length = 0
            while count := file.readinto(scratch):
                checksum, length = crc32(scratch[:count], checksum), length + count
    except OSError:
        raise InputError("the %s %s is missing or unreadable" % (kind, path))
    if checksum != expected:
        raise InputError("the %s %s is damaged" % (kind, path))
    return length


def load(path: str, scratch: memoryview) -> "tuple[BinaryIO, bytearray, list[tuple[int, ...]]]":
    """The open file, its templates, and each layer's shape followed by where its weights start."""
    layers: list[tuple[int, ...]] = []
    start = 12 + _TEMPLATE_BYTES
    for inputs, outputs, rows, columns, stride in LAYERS:
        layers.append((inputs, outputs, rows, columns, stride, start))
        start += 2 * outputs * (1 + inputs * rows * columns)
    if check(path, MAGIC, "template pack", scratch) != start - 12:
        raise InputError("the template pack %s has the wrong length" % path)
    file, templates = open(path, "rb"), bytearray(_TEMPLATE_BYTES)  # noqa: SIM115
    file.seek(12)
    file.readinto(templates)
    return file, templates, layers
