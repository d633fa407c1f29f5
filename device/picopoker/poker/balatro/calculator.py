"""Scores one hand outside a run, with jokers and a boss named as people type them."""

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.balatro.scoring import HAND_NAMES, NO_BOSS, Scorer
from picopoker.poker.balatro.tables import BOSSES, JOKERS
from picopoker.poker.cards import parse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.poker.balatro.tables import Table

_MAX_JOKERS = const(20)
_MAX_NUMBER = const(1_000_000)


def score(
    cards: str,
    jokers: "Sequence[str]" = (),
    level: int = 1,
    boss: str | None = None,
    discards: int = 3,
    money: int = 4,
) -> "dict[str, Any]":
    """score("8S 8H", ["Joker", "The Duo"])["total"] is 312. `level` is that of the played hand."""
    if len(jokers) > _MAX_JOKERS:
        raise InputError(f"Too many jokers: the limit is {_MAX_JOKERS}")
    for label, value, least in (
        ("Level", level, 1),
        ("Discards", discards, 0),
        ("Money", money, -_MAX_NUMBER),
    ):
        if not least <= value <= _MAX_NUMBER:
            raise InputError(f"{label} must be from {least} to {_MAX_NUMBER}, not {value}")
    rows = [_find(JOKERS, joker, "joker") for joker in jokers]
    rule = NO_BOSS if boss is None else _find(BOSSES, boss, "boss")
    return Scorer(rows, [level] * len(HAND_NAMES), discards, money, rule).score(parse(cards))


def _letters(text: str) -> str:
    return "".join(sign for sign in text.lower().replace("&", "and") if sign.isalpha())


def _find(table: "Table", typed: str, kind: str) -> "Any":
    """The row whose name is `typed`, with or without "The" and "Joker", or the only one that holds it."""
    key = _letters(typed)
    rows = [table[row] for row in range(len(table))]
    found = []
    for row in rows:
        whole = _letters(row[0])
        if whole in (key, "the" + key, key + "joker") or key == "the" + whole:
            return row
        if len(key) > 2 and key in whole:
            found.append(row)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(row[0] for row in found or rows)
    problem = "Which" if found else "No such"
    raise InputError(f'{problem} {kind}: "{" ".join(typed.split())}"? Choose from {choices}')
