"""What `picopoker flash` asks about a board's filesystem."""

import binascii
import hashlib
import os

_DIRECTORY = 0x4000


def digest(path: str) -> str:
    total, block = hashlib.sha256(), memoryview(bytearray(4096))
    with open(path, "rb") as file:
        while count := file.readinto(block):
            total.update(block[:count])
    return binascii.hexlify(total.digest()).decode()


def sizes(folder: str = "") -> "dict[str, int | None]":
    """Every path below the folder; a folder's own size is None."""
    found: "dict[str, int | None]" = {}
    for name in os.listdir(folder or "/"):
        path = folder + "/" + name
        status = os.stat(path)
        found[path] = None if status[0] & _DIRECTORY else status[6]
        if found[path] is None:
            found.update(sizes(path))
    return found
