"""What the players have chosen on the page, which outlives a power cut."""

from micropython import const

from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.storage.saves import Saves

_VERSION = const(1)
_MAX_PACE = const(400)


class Choices:
    """`games` and `letters` are what there is to choose from. The first game is the default."""

    def __init__(self, saves: "Saves", games: list[str], letters: "Sequence[str]") -> None:
        self._saves, self.games, self._letters = saves, games, letters
        self._values: dict[str, Any] = {"version": _VERSION, "game": games[0], "pace": 100}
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
        if key == "letters" and value is not None and value not in self._letters:
            return f"The letters are {', '.join(self._letters)}"
        if key == "camera" and value is not None and not isinstance(value, str):
            return "A camera's address is text"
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
