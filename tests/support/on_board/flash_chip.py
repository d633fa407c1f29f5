"""For the Unix port: a real littlefs, set up as the Pico's is, on a chip in RAM that can fail."""

import os

import vfs

BLOCK = 4096
_ERASE = 6


class Chip:
    """After `operations_left` more writes and erases, the last of them torn, the power is gone."""

    def __init__(self, memory):
        self.memory = memory
        self.operations_left = 1 << 30
        self.error = 0

    def readblocks(self, block, buffer, offset):
        start = block * BLOCK + offset
        buffer[:] = memoryview(self.memory)[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        if self.error:
            return -self.error
        self.operations_left -= 1
        if self.operations_left < 0:
            return -5
        size = len(buffer) if self.operations_left else len(buffer) // 2
        start = block * BLOCK + offset
        self.memory[start : start + size] = buffer[:size]
        return 0

    def ioctl(self, operation, block):
        if operation == _ERASE:
            return self.writeblocks(block, b"\xff" * BLOCK, 0)
        return {4: len(self.memory) // BLOCK, 5: BLOCK}.get(operation, 0)


def mount(chip):
    """Make the chip the working folder."""
    os.chdir("/")
    try:
        vfs.umount("/flash")
    except OSError:
        pass
    vfs.mount(vfs.VfsLfs2(chip, progsize=256), "/flash")
    os.chdir("/flash")


def move_in(blocks=212):
    """A new chip with the working folder's files on it."""
    files = {}
    for name in os.listdir():
        with open(name, "rb") as file:
            files[name] = file.read()
    chip = Chip(bytearray(blocks * BLOCK))
    vfs.VfsLfs2.mkfs(chip, progsize=256)
    mount(chip)
    for name, data in files.items():
        with open(name, "wb") as file:
            file.write(data)
    return chip


def fill_up():
    for size in (16 * BLOCK, 2 * BLOCK // 3):
        try:
            while True:
                with open("filler%d" % len(os.listdir()), "wb") as file:
                    file.write(bytes(size))
        except OSError:
            pass
