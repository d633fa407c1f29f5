"""Brings an old save up to date, one version at a time.

To change what a field means, or its name: raise `state.VERSION`, add a function here, and keep a save of the
old version in tests/fixtures/released. Undo's rows hold fields too. A new field with a default needs nothing.
"""

import json

from micropython import const

from picopoker.games.holdem import ADVISER
from picopoker.games.holdem.rules.betting import CALL, DEAL, RAISE, logged, within
from picopoker.games.holdem.rules.dealing import street_of
from picopoker.games.holdem.state import BIG_BLIND, LIVE, SHOWDOWN, VERSION, Adviser
from picopoker.storage.records import migrated

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.storage.records import Saved

_USUAL_BIG_BLINDS = const(100)
# Version 3 renamed these. They are text, as MicroPython would keep a dictionary's strings for good.
_FIELDS = const(
    "dealt:dealt_in blind:blind_paid extra:dead_money stakes:base_blinds last:last_hand own:bot "
    "secret:bot_cards price:entry stacks:starting_stacks found:proposal"
)


def _state_from_1(old: "list[Any]") -> "Saved":
    """Version 1 was a list, for an adviser with one pot and no seats.

    The highest of the opponents' bets goes to seat 1. Its habits were the whole table's, so they are dropped.
    """
    phase, hole, board, rivals, odds, at_table, opponents, middle, mine, theirs, matched, _, _, number = old
    is_live = phase in ("turn", "raised", "level")
    top = posted = 0 if board or phase == SHOWDOWN else BIG_BLIND
    log = [] if posted else [DEAL] * max(1, street_of(board))
    for bet, seat in sorted([(matched, seat) for seat in range(2, opponents + 1)] + [(theirs, 1), (mine, 0)]):
        if bet > posted:
            log.append(logged(seat, RAISE, bet) if bet > top else logged(seat, CALL))
            top = bet
    if phase == "level":
        log.append(logged(0, CALL))
    with ADVISER:
        from picopoker.games.holdem.adviser import hand
        from picopoker.games.holdem.odds.equity import MAX_OPPONENTS

        fields = {
            "phase": LIVE if is_live else phase,
            "hole": hole,
            "board": board,
            "rivals": rivals,
            "number": number,
            "opponents": at_table,
            "dealt": within(opponents, "Opponents", 1, MAX_OPPONENTS),
            "blind": BIG_BLIND if board else min(mine, BIG_BLIND),
            "log": " ".join(log),
            "equity": odds[0] if is_live else None,
        }
        state = Adviser().load(to_latest({"version": 2, "state": fields, "undo": []})["state"])
        state.dead_money = middle + mine + theirs + matched * (opponents - 1) - hand.replay(state).pot()
        for _ in hand.weigh(state):
            pass
    return dict(fields, extra=state.dead_money, advice=state.advice)


def _from_1(saved: "Saved") -> "Saved":
    """Its undo was one whole state."""
    rows = [[json.dumps(_state_from_1(saved["undo"]))]] if saved["undo"] else []
    return {"state": _state_from_1(saved["table"]), "undo": rows}


def _fields_from_2(old: "Saved") -> "Saved":
    """A whole state, or the fields that a row of Undo restores, where null meant that one was absent."""
    new_names = dict([pair.split(":") for pair in _FIELDS.split()])
    fields = {new_names.get(name, name): value for name, value in old.items()}
    if "players" in fields:
        fields["is_table"] = fields["players"] is not None
    return fields


def _from_2(saved: "Saved") -> "Saved":
    """Version 3 has plainer names, and says whether the state is a table's."""
    rows = []
    for text, *bets in saved["undo"]:
        rows.append([text and json.dumps(_fields_from_2(json.loads(text)), separators=(",", ":"))] + bets)
    return {"state": dict({"is_table": False}, **_fields_from_2(saved["state"])), "undo": rows}


def _from_3(saved: "Saved") -> "Saved":
    """Version 4 keeps what each has paid into a tournament, which used to go by the chips bought."""
    state, entry, bought = dict(saved["state"]), None, None
    changes = [json.loads(row[0] or "{}") for row in saved["undo"]]
    for fields in [state] + changes[::-1]:  # back through time, as a row may restore another table
        entry, bought = fields.get("entry", entry), fields.get("bought", bought)
        if bought and ("bought" in fields or "entry" in fields):
            fields["paid"] = [chips * entry[0] // entry[1] if entry else 0 for chips in bought]
            fields["exits"] = [[] for _ in bought]
        if blinds := fields.get("base_blinds"):
            fields["buy_in"] = entry[1] if entry else _USUAL_BIG_BLINDS * blinds[1]
        if entry and "entry" in fields:
            fields["add_on"] = entry
    rows = [
        [row[0] and json.dumps(fields, separators=(",", ":"))] + row[1:]
        for row, fields in zip(saved["undo"], changes)
    ]
    return {"state": state, "undo": rows}


def to_latest(saved: "Saved") -> "Saved":
    return migrated(saved, VERSION, {1: _from_1, 2: _from_2, 3: _from_3})
