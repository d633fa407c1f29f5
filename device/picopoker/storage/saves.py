"""The board's versioned JSON files: one for each game, and one for the players' choices.

Each ends with a checksum, and the one that it replaced is kept as NAME.json.old.
"""

import errno
import json
import os
from binascii import crc32

from micropython import const

from picopoker import open_file
from picopoker.runtime import pieces, scenes
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from picopoker.notices import Notices
    from picopoker.storage.records import Saved

POWER_LOST = const("Power was lost while saving. The save before it was kept.")
_MAX_BYTES = const(32768)
_CHECKED_AT_ONCE = const(256)
# This takes the place of the closing brace. Its digits are the CRC-32 of the file as it would be without it.
_SEAL = const(b',"check":"%08x"}')
_SEAL_START = const(b',"check":"')
_SEAL_BYTES = const(20)


def _load(path: str) -> "tuple[Any, int]":
    """Its value and its checksum. A file of an earlier release, or one that was edited, has no seal."""
    size, checksum = files.size(path), 0
    if size > _MAX_BYTES:
        raise ValueError
    with open_file(path) as file:
        for at in range(0, size - _SEAL_BYTES, _CHECKED_AT_ONCE):
            checksum = crc32(file.read(min(_CHECKED_AT_ONCE, size - _SEAL_BYTES - at)), checksum)
        end, checksum = file.read(_SEAL_BYTES), crc32(b"}", checksum)
        if end.startswith(_SEAL_START) and end != _SEAL % checksum:
            raise ValueError
        file.seek(0)
        saved = json.load(file)
    if not isinstance(saved, dict) or type(saved.get("version")) is not int:
        raise ValueError
    saved.pop("check", None)
    return saved, checksum


def _store(path: str, encoded: list[bytes]) -> None:
    """The file is empty until it is closed, so a power cut leaves either all of it, or the one before."""
    has_old = files.size(path) > 0
    if has_old:
        files.rename(path, path + files.OLD)
    try:
        with open_file(path, "wb") as file:
            for piece in encoded[:-1]:
                file.write(piece)
            file.write(encoded[-1][:-1])
            file.write(_SEAL % pieces.checksum(encoded))
    except (OSError, MemoryError):
        if has_old:
            files.rename(path + files.OLD, path)
        else:
            files.remove(path)
        raise


class Saves:
    """What cannot be written stays in RAM, so that `recall` always gives what `keep` was last given."""

    def __init__(self, notices: "Notices") -> None:
        self._notices = notices
        self._checksums: dict[str, int] = {}
        self._unwritten: dict[str, list[bytes]] = {}
        self._never_written: list[str] = []
        self._unreadable: list[str] = []  # damaged, in a flash that would not rename them
        self._write_all = self._write  # binding a method takes heap, and the move is made by then

    def hold_in_ram(self, name: str) -> None:
        if name not in self._never_written:
            self._never_written.append(name)

    def peek(self, name: str) -> "Saved":
        """What is in flash, of any version. OSError or ValueError if that is missing or damaged."""
        return _load(name + ".json")[0]  # type: ignore[no-any-return]

    def recall(self, name: str, version: int) -> "Saved | None":
        """None if there is nothing that this `version` can open. ValueError if the file is damaged."""
        if name in self._unwritten:
            return files.decode(b"".join(self._unwritten[name]))
        if name in self._unreadable:
            return None
        path = name + ".json"
        try:
            if not files.size(path) and files.size(path + files.OLD):
                files.rename(path + files.OLD, path)
                self._notices.post("power", POWER_LOST)
            saved, self._checksums[name] = _load(path)
        except OSError as error:
            if error.errno == errno.ENOENT:
                return None
            raise ValueError
        if saved["version"] <= version:
            return saved  # type: ignore[no-any-return]
        self.hold_in_ram(name)
        line = f"{name}.json is from a newer picopoker. It is left alone, so changes last until power-off."
        self._notices.post(name, line)
        return None

    def set_aside(self, name: str) -> bool:
        """What `recall` gave is damaged, so it will now give the save before. False if it gave nothing."""
        path = name + ".json"
        self._checksums.pop(name, None)
        if self._unwritten.pop(name, None):
            outcome = "It is back as it was last saved"
        elif path not in os.listdir() or name in self._never_written + self._unreadable:
            return False
        else:
            has_old = files.size(path + files.OLD) > 0
            outcome = "It is back as it was one move earlier" if has_old else f"It is now {path}.bad"
            try:
                files.rename(path, path + ".bad")
                if has_old:
                    files.rename(path + files.OLD, path)
            except OSError:
                self._unreadable.append(name)
        self._notices.post("game", f"The saved {name} game was damaged. {outcome}.")
        return True

    def keep(self, name: str, value: "Mapping[str, object]") -> bool:
        """Say whether it has changed. Nothing reaches the flash before `write`."""
        encoded = pieces.encode(value)
        checksum = pieces.checksum(encoded)
        if checksum == self._checksums.get(name):
            return False
        self._unwritten[name], self._checksums[name] = encoded, checksum
        return True

    def _write(self) -> None:
        for name in [name for name in self._unwritten if name not in self._never_written]:
            _store(name + ".json", self._unwritten[name])
            del self._unwritten[name]
            if name in self._unreadable:
                self._unreadable.remove(name)

    def write(self) -> None:
        """Whatever fails now is tried again next time."""
        try:
            scenes.retrying(self._write_all)
            self._notices.clear("storage")
        except OSError as error:
            self._notices.post("storage", f"{files.cause(error)}: play goes on, but is not being saved.")
        except MemoryError:
            self._notices.post("storage", "Memory is short: the last move is not saved yet.")
