"""Reads the arguments that name a player, blinds or a date."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.evening.names import tidy_name
from picopoker.games.holdem.rules.money import checked
from picopoker.games.holdem.rules.requests import number
from picopoker.games.holdem.state import BIG_BLIND, NOBODY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.rules.money import Units
    from picopoker.games.holdem.state import Table

_DAYS = const(b"\x1f\x1d\x1f\x1e\x1f\x1e\x1f\x1f\x1e\x1f\x1e\x1f")  # in each month of a leap year


def player_called(table: "Table", name: str) -> int:
    known = [player.lower() for player in table.players]
    return known.index(name.lower()) if name.lower() in known else NOBODY


def player_in(table: "Table", given: object) -> int:
    if isinstance(given, str) and given in table.players:  # tidying a name takes 20 ms
        return table.players.index(given)
    name = tidy_name(given)
    player = player_called(table, name)
    if player == NOBODY:
        raise InputError(f"Nobody here is called {name}", "no_such_player", name=name)
    return player


def blinds_in(arguments: "Arguments", units: "Units") -> list[int]:
    """Small, big and ante."""
    blinds = arguments.get("blinds", (1, BIG_BLIND))
    if not isinstance(blinds, (list, tuple)) or len(blinds) != 2:
        raise InputError("Give the blinds as the small and the big, such as [1, 2]")
    big = checked(number(blinds[1]), "The big blind", units, 1)
    small = checked(number(blinds[0]), "The small blind", units, 0, big)
    return [small, big, checked(number(arguments.get("ante", 0)), "The ante", units, 0)]


def date_in(arguments: "Arguments") -> str:
    """Empty if there is none."""
    given = arguments.get("date")
    if given is None:
        return ""
    parts = given.split("-") if isinstance(given, str) else []
    if [len(part) for part in parts] == [4, 2, 2] and "".join(parts).encode().isdigit():
        year, month, day = map(int, parts)
        if 1 <= month <= len(_DAYS) and 1 <= day <= _DAYS[month - 1] - (month == 2 and year % 4 > 0):
            return "-".join(parts)
    raise InputError("Give the date as year, month and day, such as 2027-01-31")
