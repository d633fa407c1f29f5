"""For the Unix port: a raw REPL on standard input, over a littlefs that is a file.

It tests the USB tools where there is no firmware. Arguments: the file, and sys.implementation as JSON,
where "settrace" stands for a build that has it.
"""

import hashlib
import json
import sys

import vfs

BLOCK = 4096
ERASE = 6
BANNER = "raw REPL; CTRL-B to exit\r\n>"


class Flash:
    def __init__(self, path):
        self.file = open(path, "r+b")  # noqa: SIM115

    def readblocks(self, block, buffer, offset):
        self.file.seek(block * BLOCK + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, buffer, offset):
        self.file.seek(block * BLOCK + offset)
        self.file.write(buffer)

    def ioctl(self, operation, block):
        if operation == ERASE:
            self.writeblocks(block, b"\xff" * BLOCK, 0)
        return {4: self.file.seek(0, 2) // BLOCK, 5: BLOCK}.get(operation, 0)


def pretend(name, members):
    sys.modules[name] = type(name, (), members)


def serve():
    names, read = {}, sys.stdin.buffer.read
    while key := read(1):
        if key == b"\x01":
            print(BANNER, end="")
        elif key == b"\x04":
            names = {}
            print("soft reboot\r\n" + BANNER, end="")
        elif key == b"\x05":  # raw paste, with a window that no command fills
            read(2)
            sys.stdout.buffer.write(b"R\x01\xff\xff")
            source = bytearray()
            while (key := read(1)) != b"\x04":
                source += key
            print("\x04", end="")
            try:
                exec(source, names)
                print("\x04", end="")
            except Exception as error:
                print("\x04", end="")
                sys.print_exception(error)
            print("\x04>", end="")


implementation = json.loads(sys.argv[2])
implementation["version"] = tuple(implementation["version"])
flash, unique_id = Flash(sys.argv[1]), hashlib.sha256(sys.argv[1].encode()).digest()[:8]
vfs.umount("/")
try:
    volume = vfs.VfsLfs2(flash, progsize=256)
except OSError:  # the firmware does the same
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    volume = vfs.VfsLfs2(flash, progsize=256)
vfs.mount(volume, "/")
sys.path[:] = ["/"]
pretend("machine", {"reset": lambda: None, "unique_id": lambda: unique_id})
pretend("rp2", {"Flash": lambda: flash})
tracing = {"settrace": None} if "settrace" in implementation else {}
pretend("sys", {"implementation": type("implementation", (), implementation)} | tracing)
serve()
