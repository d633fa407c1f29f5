"""What the players have chosen on the page, which outlives a power cut."""

from micropython import const

from picopoker import games
from picopoker.errors import InputError
from picopoker.vision import LETTERS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.saves import Saves

_VERSION = const(1)
_MAX_PACE = const(400)


class Choices:
    def __init__(self, saves: "Saves") -> None:
        self._saves = saves
        self.games = games.names()
        self._values: dict[str, Any] = {"version": _VERSION, "game": games.DEFAULT, "pace": 100}
        try:
            for key, value in (saves.recall("choices", _VERSION) or {}).items():
                if key != "version" and not self._objection(key, value):
                    self._values[key] = value
        except ValueError:
            pass  # they are quickly made again

    def _objection(self, key: str, value: object) -> str | None:
        if key == "game" and value not in self.games:
            return f"The games are {', '.join(self.games)}"
        if key == "pace" and not (type(value) is int and 0 <= value <= _MAX_PACE):
            return f"The pace is a whole percentage from 0 to {_MAX_PACE}"
        if key == "letters" and value is not None and value not in LETTERS:
            return f"The letters are {', '.join(LETTERS)}"
        return None

    def check(self, key: str, value: object) -> None:
        if objection := self._objection(key, value):
            raise InputError(objection)

    def __getitem__(self, key: str) -> "Any":
        return self._values.get(key)

    def __setitem__(self, key: str, value: object) -> None:
        self.check(key, value)
        self._values[key] = value
        self._saves.keep("choices", self._values)
        self._saves.write()
