"""The template pack's format, and the check that it shares with a taught deck. Needed only while loading."""

import json
import struct
from array import array
from binascii import crc32

from micropython import const

from picopoker import open_file
from picopoker.errors import InputError

MAGIC = b"PPAK"
PACK_VERSION = const(3)
HEADER = "<4sII"  # magic, version, CRC-32 of all that follows
# The reader's rows of scores: ranks, foreign letters, a joker, suits, a strange suit, suits by shape alone.
CLASSES = "23456789TJQKA1VDRBHCUEN*♠♥♣♦?♤♡♧♢"
LETTERS = const(24)
FEATURES = const(48)
RANK_FEATURES = const(32)
_ROW_BYTES = const(2 * FEATURES)
_BLOCK_BYTES = const(4096)
_LARGEST_GAIN = const(64)
_HIGHEST_OUTPUT = const(127)
# What a version 1 pack would have said of itself.
_FIRST_DESCRIPTION = """{"classes": "23456789TJQKA1VDRBHCU♠♥♣♦",
"locator": [[6,16,3,3,2,2], [16,32,3,3,2,2], [32,32,3,3,1,2], [32,32,3,3,1,2], [32,32,3,3,1,2],
[32,16,1,1,1,2]],
"matcher": [[6,16,2,2,1,2], [16,32,3,3,2,2], [32,32,3,3,1,2], [32,64,3,3,2,2], [64,96,4,2,1,2],
[96,64,1,1,1,2]],
"thresholds": {"margin": 72, "legible": 40, "heat": -8, "mirrored": 999}}"""

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Pack = dict[str, Any]


def check(path: str, magic: bytes, kind: str, scratch: memoryview, newest: int) -> int:
    """The length of what follows the file's header, once its version and checksum are found good."""
    try:
        with open_file(path) as file:
            header = file.read(12)
            if len(header) < 12 or header[:4] != magic:
                raise InputError("%s is not a %s" % (path, kind))
            _, version, expected = struct.unpack(HEADER, header)
            if not 1 <= version <= newest:
                raise InputError(
                    "%s is a version %d %s, and this reads up to version %d" % (path, version, kind, newest)
                )
            checksum = length = 0
            while count := file.readinto(scratch):
                checksum, length = crc32(scratch[:count], checksum), length + count
    except OSError:
        raise InputError("the %s %s is missing or unreadable" % (kind, path))
    if checksum != expected:
        raise InputError("the %s %s is damaged" % (kind, path))
    return length


def _runs(starts: dict[str, int]) -> list[list[int]]:
    """The templates in the reader's order: where each run starts in the file, or 0, and its length."""
    runs = [[0, 0]]
    for name in CLASSES:
        start, last = starts.get(name, 0), runs[-1]
        if start == (last[0] and sum(last)):
            last[1] += _ROW_BYTES
        else:
            runs.append([start, _ROW_BYTES])
    return [run for run in runs if run[1]]


def _fits(layers: list[list[int]], channels: int, outputs: int) -> bool:
    """Whether each layer takes what the one before it makes."""
    for inputs, made, rows, columns, stride, weight_bytes, gain in layers:
        if (
            inputs != channels
            or made % 16
            or min(made, rows, columns, stride) < 1
            or not 1 <= gain <= _LARGEST_GAIN
            or weight_bytes not in (1, 2)
        ):
            return False
        channels = made
    return channels == outputs


def _is_locator(layers: list[list[int]], context: list[list[int]]) -> bool:
    shapes, branch = [layer[:5] for layer in layers], [layer[:5] for layer in context]
    between_maps = [32, 32, 3, 3, 1], [32, 32, 1, 1, 1]
    return (
        len(layers) > 3
        and _fits(layers, 6, 16)
        and _fits(context, 32, 32)
        and shapes[:2] == [[6, 16, 3, 3, 2], [16, 32, 3, 3, 2]]
        and shapes[-1] == [32, 16, 1, 1, 1]
        and branch[:1] in ([], [[32, 32, 3, 3, 2]])
        and all([shape in between_maps for shape in shapes[2:-1] + branch[1:]])
    )


def _describe(text: "str | bytes", version: int, path: str) -> "Pack":
    try:
        pack: Pack = json.loads(text)
        if version < 3:
            pack["context"] = []
            for layer in pack["locator"] + pack["matcher"]:
                layer.append(1)  # its gain
        pack["witnesses"] = version >= 3  # whether its networks map card face, and tell of the next index
        if (
            _is_locator(pack["locator"], pack["context"])
            and len(pack["matcher"]) > 3
            and _fits(pack["matcher"], 6, 64)
            and all([name in pack["classes"] for name in CLASSES[:13] + CLASSES[LETTERS : LETTERS + 4]])
            and all(
                [type(pack["thresholds"][name]) is int for name in ("margin", "legible", "heat", "mirrored")]
            )
        ):
            return pack
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError("the template pack %s describes networks that this reader cannot run" % path)


def load(path: str, scratch: memoryview) -> "Pack":
    """Plain data: its path, where its templates lie, its thresholds, and its networks' layers."""
    end = 12 + check(path, MAGIC, "template pack", scratch, PACK_VERSION)
    with open_file(path) as file:
        version = file.read(12)[4]
        pack = _describe(_FIRST_DESCRIPTION if version == 1 else file.readline(), version, path)
        classes = pack.pop("classes")
        start = file.tell()
    starts = {name: start + row * _ROW_BYTES for row, name in enumerate(classes)}
    start += len(classes) * _ROW_BYTES
    # Without shapes, its suits serve for grey photos.
    for suit, shape in zip(CLASSES[LETTERS:], CLASSES[-4:]):
        starts.setdefault(shape, starts[suit])
    for layer in pack["locator"] + pack["context"] + pack["matcher"]:
        inputs, outputs, height, width, _, weight_bytes, _ = layer
        is_last = layer is pack["locator"][-1] or layer is pack["matcher"][-1]
        layer += [start, _HIGHEST_OUTPUT * is_last]
        start += outputs * (2 + weight_bytes * inputs * height * width)
    if start != end:
        raise InputError("the template pack %s has the wrong length" % path)
    pack["path"], pack["size"], pack["templates"] = path, end, _runs(starts)
    return pack


def extents(pack: "Pack") -> "array[int] | None":
    """Where the pack lies in flash, for `kernels_thumb.gather`: the filesystem would take twice as long.

    None if its weights are not aligned to words, or it is not in the board's own filesystem.
    """
    from uctypes import bytes_at

    from picopoker.loader import flash_map

    if pack["size"] % 4:
        return None
    # littlefs starts each block of a file but the first with pointers to earlier ones.
    ends = [_BLOCK_BYTES]
    while ends[-1] < pack["size"]:
        ends.append(ends[-1] + _BLOCK_BYTES - 4 * (len(bin(len(ends) & -len(ends))) - 2))
    try:
        blocks = flash_map.blocks(pack["path"], len(ends))
    except OSError:
        return None
    with open_file(pack["path"]) as file:
        if file.read(12) != bytes_at(blocks[0], 12):  # the header has the checksum
            return None
    return array(
        "L", [word for end, block in zip(ends, blocks) for word in (end, block + _BLOCK_BYTES - end)]
    )
