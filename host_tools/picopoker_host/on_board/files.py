"""What `picopoker flash` asks of a board's filesystem."""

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


def survey(path: str, found: "dict[str, int | None]", errors: "dict[str, int]") -> None:
    """Like `sizes`, but it reads every file through, and carries on past whatever cannot be read."""
    try:
        status = os.stat(path)
        if status[0] & _DIRECTORY:
            for name in os.listdir(path):
                survey(path.rstrip("/") + "/" + name, found, errors)
            found[path] = None
        else:
            block = bytearray(1024)
            with open(path, "rb") as file:
                while file.readinto(block):
                    pass
            found[path] = status[6]
    except OSError as error:
        errors[path] = error.args[0]


def condition() -> "tuple[dict[str, int | None], dict[str, int]]":
    """The size of all that can be read, and the error number of all that cannot."""
    found: "dict[str, int | None]" = {}
    errors: "dict[str, int]" = {}
    survey("/", found, errors)
    found.pop("/", None)
    return found, errors
