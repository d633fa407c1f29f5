"""Writes down the moves that Undo and Correct may have to make again."""

from micropython import const

from picopoker.games.balatro.rules.packing import pack
from picopoker.games.balatro.state import NOT_UNDONE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Entry, Run, State

_MOST_ENTRIES = const(16)
_MAY_BE_UNDONE = ("buy", "sell", "use", "take", "skip")  # unless chance had a say


def entry_of(move: "Move", before: "Run") -> "Entry":
    """Of a move that has just been made from that run."""
    entry: Entry = {"action": move.action, "cards": pack(move.cards)}
    if move.noted is not None:
        entry["known"], entry["held"] = before.held, move.noted
        entry["miscount"] = move.in_hand - before.in_hand
        entry["whole"] = move.is_whole
    if shelf := move.shelf(before):
        entry["slot"], entry["name"], entry["to"] = move.slot, shelf[move.slot]["name"], move.to
        entry["use"], entry["consumable"] = move.uses_at_once, move.sells_consumable
    return entry


def close(state: "State") -> None:
    """Nothing before this can be undone or corrected."""
    state.before, state.journal = None, []


def add(state: "State", move: "Move", before: "Run") -> None:
    action = move.action
    if action == "hold" and before.held == state.run.held:
        return
    if action not in ("play", "discard") + NOT_UNDONE and (state.run.rolled or action not in _MAY_BE_UNDONE):
        close(state)
        return
    if action == "play" or len(state.journal) == _MOST_ENTRIES:
        close(state)
    if state.journal or action not in NOT_UNDONE:
        state.before, state.journal = state.before or before, list(state.journal) + [entry_of(move, before)]
