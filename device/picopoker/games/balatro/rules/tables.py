"""Reads rows of jokers.txt and items.txt from flash. A thing's name is its identifier, in saves too."""

from micropython import const

from picopoker import data

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    # What to measure and its argument; then <, =, > or / with a number, or "" to take it as it is.
    Measure = tuple[str, str, str, int]
    # When it acts, its effect and that effect's argument, an amount, and what multiplies the amount.
    Clause = tuple[str, str, str, int, tuple[Measure, ...]]
    # Rarity, price, flags, first value, clauses.
    JokerRow = tuple[str, int, str, str, list[Clause]]
    # Kind, price or earliest ante, and the rule's words, each with its argument.
    ItemRow = tuple[str, int, list[tuple[str, Any]]]

JOKERS = data.table("games/balatro/jokers.txt")
ITEMS = data.table("games/balatro/items.txt")

# A parsed row takes much heap, so only those of a run's own things are worth keeping.
_MOST_JOKERS = const(14)
_MOST_ITEMS = const(10)

_jokers: "dict[str, JokerRow]" = {}
_items: "dict[str, ItemRow]" = {}


def _fields(table: list[bytearray], name: str) -> list[str]:
    """Those after the name."""
    wanted = b"\n" + name.encode() + b"|"
    for part in table:
        if (at := part.find(wanted)) >= 0:
            at += len(wanted)
            return part[at : part.find(b"\n", at)].decode().split("|")
    raise KeyError(name)


def _measure(text: str) -> "Measure":
    sign = number = ""
    for mark in "<=>/":
        if mark in text:
            text, sign, number = text.partition(mark)
    word, _, argument = text.partition(":")
    return word, argument, sign, int(number or 0)


def _clause(text: str) -> "Clause":
    words = text.split()
    effect, _, argument = words[1].partition(":")
    return words[0], effect, argument, int(words[2]), tuple([_measure(word) for word in words[3:]])


def joker(name: str) -> "JokerRow":
    row = _jokers.get(name)
    if not row:
        if len(_jokers) >= _MOST_JOKERS:
            _jokers.clear()
        rarity, price, flags, value, clauses, _ = _fields(JOKERS, name)
        row = _jokers[name] = rarity, int(price), flags, value, [_clause(text) for text in clauses.split(";")]
    return row


def item(name: str) -> "ItemRow":
    row = _items.get(name)
    if not row:
        if len(_items) >= _MOST_ITEMS:
            _items.clear()
        kind, number, rule, _ = _fields(ITEMS, name)
        words = [word.partition(":") for word in rule.split(",")]
        parsed = [(word, int(rest) if rest.lstrip("-").isdigit() else rest) for word, _, rest in words]
        row = _items[name] = kind, int(number), parsed
    return row


def rule(name: str) -> "dict[str, Any]":
    return dict(item(name)[2])


def text(table: list[bytearray], name: str) -> str:
    return _fields(table, name)[-1]


def keep_only(names: list[str]) -> None:
    for rows in (_jokers, _items):
        for name in [name for name in rows if name not in names]:
            del rows[name]
