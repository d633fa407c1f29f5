"""Damages a littlefs image as flash gets damaged: by whole sectors, or by a few bits."""

import random
import struct

from picopoker_host.emulator import filesystem
from picopoker_host.emulator.filesystem import BLOCK_BYTES


def block_with(volume, content):
    """The one block that holds these bytes."""
    assert volume.count(content) == 1
    return volume.index(content) // BLOCK_BYTES


def overwritten(volume, number, start):
    at = number * BLOCK_BYTES
    return volume[:at] + start + volume[at + len(start) :]


def erased(volume, number):
    return overwritten(volume, number, b"\xff" * BLOCK_BYTES)


def with_erased_data(volume, content, at):
    """The block that holds this place in the file is erased."""
    return erased(volume, block_with(volume, content[at : at + 32]))


def with_broken_chain(volume, content):
    """The file's last block points outside the chip, in place of to the blocks before it."""
    return overwritten(volume, block_with(volume, content[-32:]), struct.pack("<2I", 1 << 20, 1 << 20))


def _listings(volume, path):
    """The blocks of the folder that lists this file, the later last. It has two, which it uses in turn."""
    name = path.rpartition("/")[2].encode()
    numbers = [
        n for n in range(len(volume) // BLOCK_BYTES) if name in volume[n * BLOCK_BYTES :][:BLOCK_BYTES]
    ]
    return sorted(numbers, key=lambda number: struct.unpack_from("<I", volume, number * BLOCK_BYTES))


def with_erased_folder(volume, path, model):
    """The file is rewritten often, and then its folder's later block is erased.

    The folder falls back on the earlier one, by which the file lies in blocks that have since been reused.
    """
    noise = random.Random(0).randbytes
    for _ in range(BLOCK_BYTES // 256):  # each change takes a page of the folder's block
        volume = filesystem.pack({path: noise(3 * BLOCK_BYTES)}, model, volume)
    first, earlier = _listings(volume, path)[-1], volume
    while _listings(volume, path)[-1] == first:
        earlier, volume = volume, filesystem.pack({path: noise(3 * BLOCK_BYTES)}, model, volume)
    stale = filesystem.unpack(earlier)[path]
    volume = overwritten(volume, block_with(volume, stale[-8:]), noise(BLOCK_BYTES))
    return erased(volume, _listings(volume, path)[-1])
