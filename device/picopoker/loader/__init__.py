"""The loader: it lets `import` find the modules that flashing has linked into one file, `code.bin`.

As separate files, each module would take a whole 4 KB block of flash and each folder two. So `code.bin` is
mounted as a small read-only filesystem. It holds, in order:

    header      where the index starts, and its length
    code        the functions and tables that are used where they lie: see `in_place`
    index       for each path, its CRC-32 and where its content starts
    contents    a module, compressed; or in a line, a folder's folders or where a table's parts lie

This module is an ordinary file on the board. It leaves most of its block empty, so more of the code follows
it there, where an import does not look. The rest of its package is inside `code.bin`.
"""

import errno
import io
import os
import struct
from binascii import crc32

import deflate
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, BinaryIO

_MOUNT_POINT = const("/pp")  # short, as each module's path stays in the heap for good
_GET_BUFFER_SIZE = const(11)
_SENTENCES_A_PAGE = const(32)
_FILE = (0x8000,) + (0,) * 9
_FOLDER = (0x4000,) + (0,) * 9


class _Module(io.IOBase):
    """What an import reads. Closing it leaves the one file open."""

    readinto: "Any"
    unpacker: "Any"

    def start(self, file: "Any") -> None:
        self.unpacker = self.readinto = None  # the last one has kept its blocks for this
        self.unpacker = deflate.DeflateIO(file, deflate.ZLIB)
        self.readinto = self.unpacker.readinto

    def ioctl(self, request: int, _: int) -> int:
        return 255 if request == _GET_BUFFER_SIZE else 0


class _Filesystem:
    def __init__(self, folder: str) -> None:
        self.path = folder + "/code.bin"
        # It stays open, as opening takes a block of 1.1 KB, and this must work when there is none.
        self._file = file = open(self.path, "rb")  # noqa: SIM115
        self._module = _Module()
        start, length = struct.unpack(">IH", file.read(6))
        file.seek(start)
        self._index = file.read(length)

    def _start(self, path: str) -> int:
        at = self._index.find(crc32(path.encode()).to_bytes(4, "big"))
        if at < 0:
            raise OSError(errno.ENOENT)
        return int.from_bytes(self._index[at + 4 : at + 7], "big")

    def content(self, path: str) -> "BinaryIO":
        """It runs on into the next content, but each says where it ends."""
        self._file.seek(self._start(path))
        return self._file

    def mount(self, *_: object) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> tuple[int, ...]:
        self._start(path)
        return _FILE if "." in path else _FOLDER

    def open(self, path: str, mode: str) -> "Any":
        self._module.start(self.content(path))
        return self._module

    def ilistdir(self, path: str) -> "Any":
        return iter([(name, 0, 0) for name in self.content(path).readline().decode().split()])


_mounted: _Filesystem
_one_byte = bytearray(1)


def mount(folder: str) -> str:
    """Returns where the modules now appear."""
    global _mounted, __path__
    if not folder.startswith("/"):
        folder = os.getcwd().rstrip("/") + "/" + folder
    _mounted = _Filesystem(folder)
    os.mount(_mounted, _MOUNT_POINT)  # type: ignore[attr-defined]
    __path__ = _MOUNT_POINT + "/loader"  # type: ignore[assignment]
    return _MOUNT_POINT


def path() -> str:
    return _mounted.path


def line(path: str) -> bytes:
    return _mounted.content(path).readline()


def forget_last_buffer() -> None:
    """The unpacker points at the buffer that it last filled, even once that is freed.

    The collector would keep whatever lies there now, and with it a whole scene. So this gives it another.
    """
    _mounted.open("/loader/names.mpy", "rb").readinto(_one_byte)


def sentence(number: int) -> str:
    """The linker puts a call of this in the place of each sentence in the source."""
    page = _mounted.open("/%d.txt" % (number // _SENTENCES_A_PAGE), "rb").unpacker
    for _ in range(number % _SENTENCES_A_PAGE):
        page.readline()
    return str(page.readline()[:-1], "utf-8")
