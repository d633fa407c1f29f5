"""Real chips: the board knows what was bought, and is told the rest."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.evening.mending import note
from picopoker.games.holdem.evening.settlement import Settlement
from picopoker.games.holdem.rules.money import MAX_CHIPS, checked, chip_units, written
from picopoker.games.holdem.state import NOBODY
from picopoker.games.holdem.table import standings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

_MOST_SPREAD = const(5)  # percent of all chips


def _require_real_chips(table: "Table") -> None:
    if table.betting:
        raise InputError("The board has counted the chips itself", "betting")


def count(table: "Table", player: int, chips: int) -> None:
    _require_real_chips(table)
    most = sum(table.bought) if table.entry else MAX_CHIPS
    table.chips[player] = checked(chips, "A count", chip_units(table), 0, most)
    if chips:
        table.exits[player] = []
    if player not in table.counted:
        table.counted.append(player)


def bust(table: "Table", player: int) -> None:
    _require_real_chips(table)
    if table.entry:
        standings.put_out(table, table.chips, player)
    count(table, player, 0)


def credit_the_winner(table: "Table") -> None:
    """The last one left in a tournament has all the chips, so there is nothing to count."""
    winner = standings.winner(table, table.chips)
    if not table.betting and winner != NOBODY and winner not in table.counted:
        count(table, winner, sum(table.bought))


def may_spread(table: "Table", miscount: int) -> bool:
    return 0 < abs(miscount) <= _MOST_SPREAD * sum(table.bought) // 100


def spread(table: "Table") -> None:
    """Each stack gives or gets in proportion to its size, and the largest take what does not divide."""
    _require_real_chips(table)
    if not table.ended:
        raise InputError("End the evening and count the chips first", "not_ended")
    miscount, counted = Settlement(table).miscount, sum(table.chips)
    if not may_spread(table, miscount):
        amount = written(abs(miscount), chip_units(table))
        raise InputError(
            f"The count is {amount} out. Only up to {_MOST_SPREAD}% of the chips can be spread", "miscount"
        )
    due = counted - miscount
    largest_first = sorted([(-chips, player) for player, chips in enumerate(table.chips)])
    table.chips = [chips * due // counted for chips in table.chips]
    for _, player in largest_first[: due - sum(table.chips)]:
        table.chips[player] += 1
    note(table, NOBODY, NOBODY, miscount)
