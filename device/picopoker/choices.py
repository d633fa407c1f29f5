"""The players' choice of game and pace, which outlives a power cut. Loaded only to make or restore one."""

import os

from micropython import const

from picopoker import modules
from picopoker.errors import InputError
from picopoker.games import classic

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.table import Table

GAMES = ("classic", "balatro", "holdem")
_MAX_PACE = const(400)


def _is_pace(pace: object) -> bool:
    return type(pace) is int and 0 <= pace <= _MAX_PACE


def _keep(table: "Table") -> None:
    table.keep("choices", {"version": 1, "game": table.name, "pace": table.pace})


def _unload(table: "Table") -> None:
    table.game = None
    if table.name != "classic":
        modules.drop("picopoker.games." + table.name)
        modules.drop("picopoker.poker." + table.name)


def _open(table: "Table") -> "Any":
    name = table.name
    game = modules.load("picopoker.games." + name).Game
    try:
        return game(table.recall(name))
    except (ValueError, TypeError, LookupError):
        try:
            os.rename(name + ".json", name + ".json.bad")
        except OSError:
            pass
        table.notices.post("game", f"The saved {name} game was damaged. It is now {name}.json.bad.")
        return game(None)


def resume(table: "Table") -> None:
    """Load the chosen game as it was last saved, or else Classic."""
    table.revision += 1
    try:
        table.game = _open(table)
    except Exception as error:  # no room in the heap, or code that an interrupted flash left out
        _unload(table)
        cause = type(error).__name__
        table.notices.post("game", f"Cannot load {table.name} ({cause}). Restart, or flash again.")
        table.name, table.game = "classic", classic.Game(None)


def restore(table: "Table") -> None:
    try:
        kept = table.recall("choices") or {}
    except ValueError:
        kept = {}
    if kept.get("version") == 1 and kept.get("game") in GAMES and _is_pace(kept.get("pace")):
        table.name, table.pace = kept["game"], kept["pace"]
    resume(table)


def set_game(table: "Table", name: object) -> None:
    if name not in GAMES:
        raise InputError(f"The games are {', '.join(GAMES)}")
    if name != table.name:
        table.notices.clear("game")
        _unload(table)
        table.name = str(name)
        resume(table)
        _keep(table)


def set_pace(table: "Table", pace: "Any") -> None:
    if not _is_pace(pace):
        raise InputError(f"The pace is a whole percentage from 0 to {_MAX_PACE}")
    table.pace = pace
    _keep(table)
