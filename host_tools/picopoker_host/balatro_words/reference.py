"""Writes docs/balatro-words.md."""

from collections.abc import Iterable, Mapping

from picopoker.games.balatro.rules.effects import NOT_COPIED
from picopoker_host.balatro_words.words import PLACEHOLDERS, Vocabulary, Word

_INTRODUCTION = """\
# Balatro's words

Every word that `jokers.txt` and `items.txt` may use.
[Balatro's engine](balatro-engine.md) shows how to write a row.
`python -m picopoker_host.balatro_words` makes this page from the code, so edit the docstrings there.
"""


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(title: str, lead: str, headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [headings, ["---"] * len(headings), *rows]]
    return "\n".join([f"## {title}", "", *([lead, ""] if lead else []), *lines, ""])


def _entry(word: Word) -> list[str]:
    return [f"`{word.name}:{word.placeholder}`" if word.placeholder else f"`{word.name}`", word.meaning]


def _plain(title: str, lead: str, words: Mapping[str, Word]) -> str:
    return _table(title, lead, ["word", "meaning"], map(_entry, words.values()))


def _where(words: Vocabulary, word: Word) -> str:
    legal = words.events_for(word)
    others = [event for event in words.events if event not in legal]
    return _code(legal) if len(legal) <= len(others) else f"all but {_code(others)}" if others else "all"


def _in_clauses(title: str, lead: str, words: Vocabulary, some: Mapping[str, Word]) -> str:
    rows = ([*_entry(word), _where(words, word)] for word in some.values())
    return _table(title, lead, ["word", "meaning", "legal at these events"], rows)


def page() -> str:
    words = Vocabulary()
    perks = ([*_entry(perk), "yes" if perk.bits else ""] for perk in words.perks.values())
    others = ([*_entry(word), ", ".join(word.item_kinds)] for word in words.item_words.values())
    placeholders = ([f"`{name}`", str(placeholder)] for name, placeholder in PLACEHOLDERS.items())
    sections = [
        _plain("Flags", "", words.flags),
        _plain("Events", "", words.events),
        _in_clauses(
            "Effects", f"Blueprint and Brainstorm do not copy {_code(NOT_COPIED)}.", words, words.effects
        ),
        _in_clauses("Measures", "", words, words.measures),
        _table(
            "Perks",
            "A deck, stake or voucher adds to one with `hand_size:1`, and a joker with `always hand_size 1`.",
            ["word", "meaning", "for jokers too"],
            perks,
        ),
        _plain("Bosses", "A boss's rule is the first word of its row.", words.boss_rules),
        _plain("Tags", "A tag's effect is the first word of its row.", words.tags),
        _plain(
            "Consumables",
            'The words act in order. "They" are the cards that an earlier word chose.',
            words.uses,
        ),
        _table("Other words of items", "", ["word", "meaning", "for"], others),
        _table("Arguments", "", ["placeholder", "stands for"], placeholders),
    ]
    return "\n".join([_INTRODUCTION, *sections])
