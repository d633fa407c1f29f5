"""Holds the game in play, and saves it after every move. choices.py changes the game."""

import asyncio
import os
from binascii import crc32

from micropython import const

from picopoker.board import storage
from picopoker.errors import InputError
from picopoker.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable
    from typing import Any

    from picopoker.board.show import Steps
    from picopoker.notices import Notices


class Table:
    """Hold `turn` while playing or changing the game: a game's work may await, and must not overlap."""

    def __init__(self, notices: "Notices") -> None:
        self.turn = asyncio.Lock()
        # Random, so that a page left open over a restart cannot take its old view for the current one.
        self.revision = int.from_bytes(os.urandom(3), "big")
        self.name, self.pace = "classic", 100
        self.game: Any = None
        self.notices = notices
        self._checksums: dict[str, int] = {}
        self._unsaved: dict[str, bytes] = {}

    async def play(self, move: "Awaitable[Steps]") -> "Steps":
        """Await a game's `act` or `press`, and save what it changed."""
        try:
            steps = await move
        except InputError:
            raise
        except Exception:  # the game may be half changed, and its last save is not
            borrow("picopoker.choices").resume(self)
            raise
        self.revision += 1
        if (saved := self.game.save()) is not None:
            self.keep(self.name, saved)
        return steps

    def recall(self, name: str) -> "dict[str, Any] | None":
        """What was last kept, or None. ValueError if it is damaged."""
        data = self._unsaved.get(name) or storage.read(name + ".json")
        self._checksums[name] = crc32(data or b"")
        return None if data is None else storage.decode(data)

    def keep(self, name: str, value: object) -> None:
        """Write what changed. What cannot be written stays in RAM, and is tried again next time."""
        data = storage.encode(value)
        if (checksum := crc32(data)) != self._checksums.get(name):
            self._checksums[name], self._unsaved[name] = checksum, data
        try:
            for waiting in list(self._unsaved):
                storage.write(waiting + ".json", self._unsaved[waiting])
                del self._unsaved[waiting]
            self.notices.clear("storage")
        except OSError as error:
            self.notices.post("storage", f"{storage.cause(error)}: play goes on, but is not being saved.")
