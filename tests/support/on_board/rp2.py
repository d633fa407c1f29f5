"""The flash chip for the Unix port: a littlefs image, mapped where the Pico has its own."""

import os

import ffi
import uctypes

from picopoker import loader

CHIP_START, CHIP_BYTES = 0x10000000, 2 << 20
BLOCK, BLOCKS = 4096, 212
READ_WRITE_EXECUTE, PRIVATE_FIXED_ANONYMOUS = 7, 0x32

mmap = ffi.open("libc.so.6").func("p", "mmap", "pLiiil")
assert mmap(CHIP_START, CHIP_BYTES, READ_WRITE_EXECUTE, PRIVATE_FIXED_ANONYMOUS, -1, 0) == CHIP_START


def memory(block, offset, size):
    return uctypes.bytearray_at(CHIP_START + CHIP_BYTES - (BLOCKS - block) * BLOCK + offset, size)


class Flash:
    def readblocks(self, block, buffer, offset=0):
        buffer[:] = memory(block, offset, len(buffer))

    def writeblocks(self, block, buffer, offset=0):
        memory(block, offset, len(buffer))[:] = buffer

    def ioctl(self, request, _):
        return {4: BLOCKS, 5: BLOCK}.get(request, 0)


def copy_to_flash(path):
    os.VfsLfs2.mkfs(Flash(), progsize=256)
    volume, folder = os.VfsLfs2(Flash(), progsize=256), ""
    for name in path.split("/")[1:-1]:
        folder += "/" + name
        volume.mkdir(folder)
    # A second file grows beside it, so that its blocks are not neighbours.
    with open(path, "rb") as source, volume.open(path, "wb") as copy, volume.open("/other", "wb") as other:
        while piece := source.read(1024):
            copy.write(piece)
            other.write(piece[:300])


copy_to_flash(loader.path())
