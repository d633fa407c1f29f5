"""Small JSON files that are either wholly old or wholly new, whenever the power fails."""

import errno
import json
import os

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MAX_BYTES = const(4096)


def encode(value: object) -> bytes:
    # littlefs keeps a file of up to 512 bytes in its directory, which saves erasing a block.
    return json.dumps(value, separators=(",", ":")).encode()


def decode(data: "bytes | bytearray") -> "dict[str, Any]":
    """The JSON object in `data`, or ValueError."""
    try:
        value = json.loads(str(data, "utf-8").lstrip("\ufeff"))
    except (TypeError, RuntimeError):  # a list as a key on MicroPython; deep nesting on CPython
        value = None
    if not isinstance(value, dict):
        raise ValueError("no braces around it")
    return value


def read(path: str) -> bytes | None:
    """None if there is no such file. A file that is too long to be ours is cut short."""
    try:
        with open(path, "rb") as file:
            return file.read(min(os.stat(path)[6], _MAX_BYTES))
    except OSError as error:
        return None if error.errno == errno.ENOENT else b""


def write(path: str, data: bytes) -> None:
    draft = path + ".tmp"
    try:
        with open(draft, "wb") as file:
            file.write(data)
        os.rename(draft, path)
    except OSError:
        remove(draft)
        raise


def remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError:
        pass


def cause(error: OSError) -> str:
    return "Storage is full" if error.errno == 28 else f"Storage failed (error {error.errno})"
