"""What Undo needs: for each move, the fields that it changed, with their old values.

The fields are found by comparing the states, so a new field needs nothing here. They are kept as JSON, which
takes a quarter of the heap, and which no later move can alter.

Most moves only add to the log. Those are kept as the log's old length, after the last text:
`['{"board":[]}', 12, 15]` is a move that changed the board, followed by two bets.

A whole table would be one text too long for the heap. It takes several rows, marked as continuations.
"""

import json

from micropython import const

from picopoker.games.holdem.state import load_state

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.holdem.state import State

    Rows = list[list[Any]]

_MOST_BYTES = const(1700)
_BYTES_A_LENGTH = const(3)
_SECRET_LETTERS = const(8)  # as in "[50, 51]"
_MOST_FIELDS_AT_ONCE = const(16)  # a new hand changes fewer
_FIELDS_A_ROW = const(4)  # if there are more
_CONTINUES = const(" ")  # starts such a row's text
_NO_TEXT = const("")  # starts a row whose bets follow no other move


def remember(rows: "Rows", before: "State", after: "State") -> "Rows":
    changed = before.differences(after)
    if "log" in changed and after.log.startswith(before.log):
        changed["log"] = len(before.log)
        if len(changed) == 1:
            return rows[:-1] + [(rows[-1] if rows else [_NO_TEXT]) + [len(before.log)]]
    if not changed:
        return rows
    names, added = sorted(changed), []
    step = len(names) if len(names) <= _MOST_FIELDS_AT_ONCE else _FIELDS_A_ROW
    for at in range(0, len(names), step):
        part = {name: changed[name] for name in names[at : at + step]}
        # The text's length decides how far Undo reaches, so it must not depend on the bot's cards.
        padding = " " * (_SECRET_LETTERS - len(str(part["bot_cards"]))) if "bot_cards" in part else ""
        added.append([_CONTINUES * bool(at) + json.dumps(part, separators=(",", ":")) + padding])
    rows = rows + added
    while len(rows) > len(added) and (
        rows[0][0].startswith(_CONTINUES)
        or sum([len(row[0]) + _BYTES_A_LENGTH * len(row) for row in rows]) > _MOST_BYTES
    ):
        rows.pop(0)
    return rows


def take_back(rows: "Rows", state: "State") -> "tuple[Rows, State]":
    """The rows and the state as they were before the last move."""
    rows, row = rows[:-1], rows[-1]
    old = {"log": row[-1]} if len(row) > 1 else json.loads(row[0])
    if len(row) > 1 and row[:-1] != [_NO_TEXT]:
        rows.append(row[:-1])
    while len(row) == 1 and row[0].startswith(_CONTINUES):
        row = rows.pop()
        old.update(json.loads(row[0]))
    if type(old.get("log")) is int:
        old["log"] = state.log[: old["log"]]
    return rows, load_state(dict(state.fields(), **old))
