"""A tournament's schedule.

A level is four numbers: the small blind, the big blind, the ante and its minutes. A break has no big blind.
A table's `levels` holds them all in one list, which is quick to copy and to save.
"""

from micropython import const

from picopoker.games.holdem import clock
from picopoker.games.holdem.rules.money import MAX_CHIPS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Clock, Table

_NUMBERS = const(4)
_BIG = const(1)
_ANTE = const(2)
_MINUTES = const(3)
_TOP_LEVEL = const(40)


def _level(table: "Table", number: int) -> list[int]:
    """The host's last repeats. With none, the blinds are 1, 2, 3, 4, 6, 8, 12 and so on times the first."""
    if table.levels:
        end = min(_NUMBERS * number, len(table.levels))
        return table.levels[end - _NUMBERS : end]
    number = min(number, _TOP_LEVEL)
    times = (2 + number % 2) << (number // 2 - 1) if number > 1 else 1
    return [min(chips * times, MAX_CHIPS) for chips in table.base_blinds] + [table.minutes]


def default_to_big_blind_antes(table: "Table") -> None:
    """If none of the host's levels has an ante, each gets one of a big blind."""
    starts = range(0, len(table.levels), _NUMBERS)
    if not any([table.levels[start + _ANTE] for start in starts]):
        for start in starts:
            table.levels[start + _ANTE] = table.levels[start + _BIG]


def is_break(table: "Table") -> bool:
    return bool(table.clock and table.levels and not _level(table, table.clock["level"])[_BIG])


def level_number(table: "Table", now: "Clock") -> int:
    """As the players count, without the breaks."""
    return now["level"] - len(
        [at for at in range(_BIG, len(table.levels), _NUMBERS)[: now["level"]] if not table.levels[at]]
    )


def next_blinds(table: "Table") -> list[int]:
    """Small, big and ante. In a break, they are those that follow it."""
    if not table.clock:
        return table.base_blinds
    number = table.clock["level"]
    while not (level := _level(table, number))[_BIG]:
        number += 1
    return level[:_MINUTES]


def ticked(table: "Table", now: "Clock") -> "Clock":
    """More than one level may have passed while another game was in play."""
    seconds = clock.seconds_run(now)
    number, left = now["level"], now["left"] - seconds
    while left <= 0:
        number += 1
        left += 60 * _level(table, number)[_MINUTES]
    return clock.continued(now, seconds, number, left)
