"""Small files that are either wholly old or wholly new, whenever the power fails."""

import errno
import json
import os

from micropython import const

from picopoker import open_file

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

OLD = const(".old")  # ends the name of the save before the last
_MAX_BYTES = const(4096)
_SIZE = const(6)  # its place in what `os.stat` gives
_NO_SPACE = const(28)


def decode(data: "bytes | bytearray") -> "dict[str, Any]":
    """The JSON object in `data`, or ValueError."""
    try:
        value = json.loads(str(data, "utf-8").lstrip("\ufeff"))
    except (TypeError, RuntimeError):  # a list as a key on MicroPython; deep nesting on CPython
        value = None
    if not isinstance(value, dict) or not all([type(key) is str for key in value]):  # MicroPython allows 1:2
        raise ValueError("no braces around it")
    return value


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def size(path: str) -> int:
    """0 if there is no such file."""
    try:
        return int(os.stat(path)[_SIZE])
    except OSError:
        return 0


def read(path: str) -> bytes | None:
    """None if there is no such file. A file that is too long to be ours is cut short."""
    try:
        with open_file(path) as file:
            return bytes(file.read(min(size(path), _MAX_BYTES)))
    except OSError as error:
        return None if error.errno == errno.ENOENT else b""


def write(path: str, pieces: "Iterable[bytes | memoryview]") -> None:
    draft = path + ".tmp"
    try:
        with open_file(draft, "wb") as file:
            for piece in pieces:
                file.write(piece)
        rename(draft, path)
    except OSError:
        remove(draft)
        raise


def rename(old: str, new: str) -> None:
    """Over any file of that name, as MicroPython's `os.rename` does and that of Windows does not."""
    getattr(os, "replace", os.rename)(old, new)


def remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError:
        pass


def sweep() -> bool:
    """Remove the drafts that were being written when the power failed, and say whether there were any."""
    drafts = [name for name in os.listdir() if name.endswith(".tmp") or name.endswith(".new")]
    for name in drafts:
        remove(name)
    return bool(drafts)


def make_room(error: OSError) -> bool:
    """If the flash is full, give up the saves before the last, and say whether there were any.

    Each game's next move leaves a new one.
    """
    names = os.listdir() if error.errno == _NO_SPACE else []
    spare = [name + OLD for name in names if name + OLD in names and name.endswith(".json") and size(name)]
    for name in spare:
        remove(name)
    return bool(spare)


def cause(error: OSError) -> str:
    return "Storage is full" if error.errno == _NO_SPACE else f"Storage failed (error {error.errno})"
