"""The board's versioned JSON files: one for each game, and one for the players' choices."""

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

_MAX_BYTES = const(32768)
_CHECKED_AT_ONCE = const(256)


class Saves:
    """What cannot be written stays in RAM, so that `recall` always gives what `keep` was last given."""

    def __init__(self, notices: "Notices") -> None:
        self._notices = notices
        self._checksums: dict[str, int] = {}
        self._unwritten: dict[str, list[bytes]] = {}
        self._never_written: list[str] = []

    def hold_in_ram(self, name: str) -> None:
        if name not in self._never_written:
            self._never_written.append(name)

    def _read(self, name: str) -> "Any":
        path, checksum = name + ".json", 0
        if os.stat(path)[6] > _MAX_BYTES:
            raise ValueError
        with open_file(path) as file:
            while piece := file.read(_CHECKED_AT_ONCE):
                checksum = crc32(piece, checksum)
            self._checksums[name] = checksum
            file.seek(0)
            return json.load(file)

    def recall(self, name: str, version: int) -> "Saved | None":
        """None if there is nothing that this `version` can open. ValueError if the file is damaged."""
        if name in self._unwritten:
            return files.decode(b"".join(self._unwritten[name]))
        try:
            saved = self._read(name)
        except OSError as error:
            if error.errno == errno.ENOENT:
                return None
            raise ValueError
        if not isinstance(saved, dict) or type(saved.get("version")) is not int:
            raise ValueError
        if saved["version"] <= version:
            return saved
        self.hold_in_ram(name)
        line = f"{name}.json is from a newer picopoker. It is left alone, so changes last until power-off."
        self._notices.post(name, line)
        return None

    def set_aside(self, name: str) -> None:
        self._unwritten.pop(name, None)
        self._checksums.pop(name, None)
        try:
            files.rename(name + ".json", name + ".json.bad")
        except OSError:
            pass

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
            files.write(name + ".json", self._unwritten[name])
            del self._unwritten[name]

    def write(self) -> None:
        """Whatever fails now is tried again next time."""
        try:
            scenes.retrying(self._write)
            self._notices.clear("storage")
        except OSError as error:
            self._notices.post("storage", f"{files.cause(error)}: play goes on, but is not being saved.")
        except MemoryError:
            self._notices.post("storage", "Memory is short: the last move is not saved yet.")
