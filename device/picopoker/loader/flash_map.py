"""Finds a file in the address space: the processor can read all of flash, but littlefs tells no places."""

import os
from array import array

import rp2
import uctypes
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_FLASH_START = const(0x10000000)
_BLOCK_BYTES = const(4096)
_COUNT_BLOCKS = const(4)
_SAMPLE_BYTES = const(64)


class _WatchedFlash:
    """The flash as a block device that cannot be written, and that notes which block was read last."""

    def __init__(self) -> None:
        self.flash, self.last = rp2.Flash(), 0

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        self.last = block
        self.flash.readblocks(block, buffer, offset)

    def ioctl(self, request: int, argument: int) -> "Any":
        return self.flash.ioctl(request, argument)


def _filesystem_start(device: _WatchedFlash) -> int:
    """The filesystem ends where the chip does."""
    sample, size = bytearray(_SAMPLE_BYTES), device.ioctl(_COUNT_BLOCKS, 0) * _BLOCK_BYTES
    device.flash.readblocks(device.last, sample, 0)
    for megabytes in (2, 4, 8, 16):
        start: int = _FLASH_START + (megabytes << 20) - size
        if (
            start > _FLASH_START
            and uctypes.bytes_at(start + device.last * _BLOCK_BYTES, _SAMPLE_BYTES) == sample
        ):
            return start
    raise ImportError("this firmware keeps its files in an unknown part of flash")


def blocks(path: str, count: int) -> "array[int]":
    """The addresses of the file's first blocks. They stay there until the file is written or removed."""
    device = _WatchedFlash()
    with os.VfsLfs2(device, progsize=256).open(path, "rb") as file:  # type: ignore[attr-defined]
        file.seek(min((count - 1) * _BLOCK_BYTES, file.seek(0, 2) - 1))
        file.read(1)
    start = _filesystem_start(device)
    found = [start + device.last * _BLOCK_BYTES]
    while len(found) < count:  # each starts with the number of the one before it
        found.append(start + int.from_bytes(uctypes.bytes_at(found[-1], 4), "little") * _BLOCK_BYTES)
    return array("L", reversed(found))
