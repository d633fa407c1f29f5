"""What each action does to the evening."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.evening import counting, mending, seating
from picopoker.games.holdem.evening.names import tidy_name
from picopoker.games.holdem.evening.requests import blinds_in, date_in, player_in
from picopoker.games.holdem.rules.money import chip_units
from picopoker.games.holdem.rules.requests import number
from picopoker.games.holdem.state import LEFT, NOBODY, PLAYING, SITTING_OUT, THE_EVENING
from picopoker.games.holdem.table import levels, shows, standings
from picopoker.games.holdem.table.hand import holdings, replay, square_the_books
from picopoker.games.holdem.table.moves import refuse_if_ended

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.state import Table
    from picopoker.screens import Step

_AFTER_THE_END = ("count", "spread", "mend", "place")


def _set_clock(table: "Table", is_running: bool) -> None:
    if not table.clock:
        raise InputError("Only a tournament has a clock", "no_clock")
    now = clock.paused(levels.ticked(table, table.clock) if clock.is_due(table.clock) else table.clock)
    table.clock = clock.started(now["level"], now["left"]) if is_running else now


def _set_blinds(table: "Table", arguments: "Arguments") -> None:
    if table.levels:
        raise InputError("This tournament's levels set the blinds", "levels")
    table.base_blinds = blinds_in(arguments, chip_units(table))


def end(table: "Table") -> None:
    table.ended, table.clock = True, table.clock and clock.paused(table.clock)
    square_the_books(table)
    counting.credit_the_winner(table)


def _change_player(table: "Table", action: str, arguments: "Arguments") -> "list[Step]":
    player = player_in(table, arguments.get("player"))
    if action == "mend":
        return mending.mend(table, player, arguments)
    if action == "rebuy":
        seating.buy_in(table, player, arguments.get("amount"), "A rebuy")
    elif action == "add_on":
        seating.add_on(table, player)
    elif action == "count":
        counting.count(table, player, number(arguments.get("amount")))
    elif action == "place":
        mending.set_place(table, player, number(arguments.get("place")))
    elif action == "sit":
        seating.set_status(table, player, SITTING_OUT if arguments.get("out") else PLAYING)
    else:
        if action == "bust":
            counting.bust(table, player)
        else:
            seating.set_status(table, player, LEFT)
        if standings.winner(table, holdings(table, replay(table))) != NOBODY:
            return shows.VICTORY
    return []


def make(table: "Table", action: str, arguments: "Arguments") -> "list[Step]":
    """Changes the table."""
    steps = []
    if action not in _AFTER_THE_END:
        refuse_if_ended(table)
    if action == "join":
        seating.join(
            table, tidy_name(arguments.get("player")), arguments.get("amount"), arguments.get("after")
        )
    elif action == "own":
        seating.set_bot(table, arguments.get("player"), bool(arguments.get("easy")))
    elif action == "blinds":
        _set_blinds(table, arguments)
    elif action == "clock":
        _set_clock(table, bool(arguments.get("running")))
    elif action == "spread":
        counting.spread(table)
    elif action == "end":
        date = date_in(arguments)
        table.date = table.date or date
        end(table)
    else:
        steps = _change_player(table, action, arguments)
    square_the_books(table)
    if table.ended:
        table.unrecorded = THE_EVENING
    return steps
