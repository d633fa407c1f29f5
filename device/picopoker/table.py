"""Hosts one game at a time, and keeps it and the players' choices in flash."""

import asyncio
import gc
import os
from binascii import crc32

from micropython import const

from picopoker import modules
from picopoker.board import storage
from picopoker.errors import InputError
from picopoker.games import classic

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable
    from typing import Any

    from picopoker.board.show import Steps
    from picopoker.notices import Notices

GAMES = ("classic", "balatro", "holdem")
_MAX_PACE = const(400)


def _is_pace(pace: object) -> bool:
    return type(pace) is int and 0 <= pace <= _MAX_PACE


class Table:
    """Hold `turn` around `choose` and `play`: a game's work may await, and must not overlap."""

    def __init__(self, notices: "Notices") -> None:
        self.turn = asyncio.Lock()
        # Random, so that a page left open over a restart cannot take its old view for the current one.
        self.revision = int.from_bytes(os.urandom(3), "big")
        self.name, self.pace = "classic", 100
        self.game: Any = None
        self._notices = notices
        self._checksums: dict[str, int] = {}
        self._unsaved: dict[str, bytes] = {}
        try:
            choices = self._recall("choices") or {}
        except ValueError:
            choices = {}
        if choices.get("version") == 1 and choices.get("game") in GAMES and _is_pace(choices.get("pace")):
            self.name, self.pace = choices["game"], choices["pace"]
        self._load()

    def choose(self, name: object) -> None:
        if name not in GAMES:
            raise InputError(f"The games are {', '.join(GAMES)}")
        if name != self.name:
            self._unload()
            self.name = str(name)
            self._load()
            self._keep_choices()

    def set_pace(self, pace: "Any") -> None:
        if not _is_pace(pace):
            raise InputError(f"The pace is a whole percentage from 0 to {_MAX_PACE}")
        self.pace = pace
        self._keep_choices()

    async def play(self, move: "Awaitable[Steps]") -> "Steps":
        """Await a game's `act` or `press`, and save what it changed."""
        try:
            steps = await move
        except InputError:
            raise
        except Exception:  # the game may be half changed, and its last save is not
            self._load()
            raise
        self.revision += 1
        if (saved := self.game.save()) is not None:
            self._keep(self.name, saved)
        return steps

    def _unload(self) -> None:
        self.game = None
        if self.name != "classic":
            modules.drop("picopoker.games." + self.name)
            modules.drop("picopoker.poker." + self.name)
        gc.collect()  # so that the next game takes this one's place, rather than splitting the free space

    def _load(self) -> None:
        self.revision += 1
        name = self.name
        try:
            game = modules.load("picopoker.games." + name).Game
        except (ImportError, ValueError, MemoryError) as error:
            self._unload()
            self._notices.post("game", f"Cannot load {name} ({type(error).__name__}). Flash the board again.")
            self.name, self.game = "classic", classic.Game(None)
            return
        try:
            self.game = game(self._recall(name))
        except (ValueError, TypeError, LookupError):
            storage.set_aside(name + ".json")
            self._checksums.pop(name, None)
            self._notices.post("game", f"The saved {name} game was damaged. It is now {name}.json.bad.")
            self.game = game(None)

    def _keep_choices(self) -> None:
        self._keep("choices", {"version": 1, "game": self.name, "pace": self.pace})

    def _recall(self, name: str) -> "dict[str, Any] | None":
        data = self._unsaved.get(name) or storage.read(name + ".json")
        if data is None:
            return None
        self._checksums[name] = crc32(data)
        return storage.decode(data)

    def _keep(self, name: str, value: object) -> None:
        """Write what changed. What cannot be written stays in RAM, and is tried again next time."""
        data = storage.encode(value)
        if (checksum := crc32(data)) != self._checksums.get(name):
            self._checksums[name], self._unsaved[name] = checksum, data
        try:
            for waiting in list(self._unsaved):
                storage.write(waiting + ".json", self._unsaved[waiting])
                del self._unsaved[waiting]
            self._notices.clear("storage")
        except OSError as error:
            self._notices.post("storage", f"{storage.cause(error)}: play goes on, but is not being saved.")
