"""The bot's cards stay secret until it is called on to show them, and nobody goes behind its moves unseen.

Until then nothing but its own moves may depend on them: not even whether one of them is also on the table.
"""

from micropython import const

from picopoker.games.holdem.rules.betting import DEAL, read_step
from picopoker.games.holdem.table import shows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table
    from picopoker.screens import Step

_UNDO = const(0)
_CORRECTION = const(1)
_HANDS_REMEMBERED = const(3)  # more than Undo reaches


def misread(table: "Table") -> list[int]:
    """Once the bot has been called on to show: those of its cards that are face up elsewhere."""
    if not table.bot_is_open or table.bot not in table.seats or table.shown[table.seats.index(table.bot)]:
        return []
    face_up = table.board + [card for pair in table.shown for card in pair]
    return [card for card in table.bot_cards if card in face_up]


def call_on_bot(table: "Table", seat: int) -> None:
    """It shows its cards, unless one of them has been misread."""
    table.bot_is_open = True
    if not misread(table):
        table.shown[seat] = table.bot_cards


def _bot_moves(table: "Table", log: str) -> int:
    return len(
        [step for step in log.split() if step != DEAL and table.seats[read_step(step)[0]] == table.bot]
    )


def _tell(table: "Table", kind: int) -> "list[Step]":
    counts = table.rewinds_of_hand()
    counts[kind] += 1
    others = [row for row in table.rewinds if row[0] != table.number]
    table.rewinds = others[1 - _HANDS_REMEMBERED :] + [[table.number] + counts]
    return shows.rewind(table, kind == _UNDO)


def after_undo(before: "Table", after: "Table") -> "list[Step]":
    """Within one hand."""
    is_behind = _bot_moves(before, after.log) < _bot_moves(before, before.log)
    return _tell(after, _UNDO) if is_behind else []


def before_void(table: "Table") -> "list[Step]":
    """A misdeal takes back the bot's moves, as Undo does."""
    return _tell(table, _UNDO) if _bot_moves(table, table.log) else []


def after_cards(table: "Table", old_board: list[int], has_new_cards: bool) -> "list[Step]":
    """If the bot has moved with the cards that have just been changed: its own, or those of the board."""
    is_changed = any([card not in table.board for card in old_board])
    log = table.log if has_new_cards else table.log.partition(DEAL)[2] if is_changed else ""
    return _tell(table, _CORRECTION) if _bot_moves(table, log) else []
