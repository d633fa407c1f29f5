"""Keeps the history's files in step with the table. Each function returns what the players should be told."""

from micropython import const

from picopoker.games.holdem import EVENING
from picopoker.games.holdem.history import folder, results
from picopoker.games.holdem.rules.dealing import FULL_BOARD
from picopoker.games.holdem.state import THE_HAND, Table
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import State


def _keep_evening(table: Table) -> str:
    """As if it ended now, if it has not."""
    with EVENING:
        from picopoker.games.holdem.evening.moves import end
        from picopoker.games.holdem.evening.settlement import Settlement

        if not table.ended:
            table = table.copy()
            end(table)
        placings = Settlement(table).results
    try:
        results.keep(table, placings)
    except OSError as error:
        return f"{files.cause(error)}: this evening is not in the results."
    return ""


def record(table: Table) -> str:
    """What is `unrecorded`. With real chips, only a showdown is."""
    if table.unrecorded != THE_HAND:
        return _keep_evening(table) or folder.warning()
    try:
        if table.betting or (any(table.shown) and len(table.board) == FULL_BOARD):
            folder.add(table)
    except OSError as error:
        return f"{files.cause(error)}: hand {table.number} is not in the history."
    return folder.warning()


def take_back(before: "State", after: Table) -> str:
    """Undo has gone back to a hand that is not settled, or to an evening that has not ended."""
    try:
        if not isinstance(before, Table) or before.ended or before.evening != after.evening:
            results.take_back(after)
        elif not before.unrecorded:
            folder.take_back(before)
    except OSError as error:
        return f"{files.cause(error)}: what was undone is still in the history."
    return folder.warning()


def change_tables(before: "State", after: "State") -> str:
    """The old table's evening is kept, unless it has been, and the new one gets its number."""
    last, warning = 0, ""
    if isinstance(before, Table):
        last = before.evening
        if not (before.ended and results.is_kept(before)):
            warning = _keep_evening(before)
    if isinstance(after, Table):
        after.evening = 1 + max(last, results.highest_evening(), folder.last_evening())
    return warning
