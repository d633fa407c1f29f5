"""Checks jokers.txt and items.txt against the vocabulary. The board itself trusts them."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping

from picopoker import resource
from picopoker.errors import InputError
from picopoker.games.balatro.rules import vocabulary
from picopoker.games.balatro.rules.tables import Clause, ItemRow, JokerRow
from picopoker.games.balatro.rules.vocabulary import events, flags, items, kinds
from picopoker_host.balatro_words.words import PLACEHOLDERS, Vocabulary, Word

JOKERS, ITEMS = "games/balatro/jokers.txt", "games/balatro/items.txt"
_CLAUSE = re.compile(r"\S+ \S+ -?\d+( [^\s<=>/]+([<=>]\d+|/[1-9]\d*)?)*")
_FIRST_VALUE = re.compile(r"([x+$]?\d+)?")
_PERK_AMOUNT = re.compile(r"-?\d+")
_USE_THE_VALUE = {"value", "grow", "set", "drain", "eat"}
_CHOOSE_CARDS = {items.CHOOSE, items.EXACTLY, "all_held", "random"}
_ITEM_KINDS = (
    *kinds.CONSUMABLES,
    kinds.SECRET,
    kinds.PACK,
    kinds.VOUCHER,
    kinds.TAG,
    kinds.BOSS,
    kinds.DECK,
    kinds.STAKE,
)


def _unknown(name: str, known: Mapping[str, Word], what: str) -> str:
    likely = difflib.get_close_matches(name, known, 1)
    return f'"{name}" is no {what}' + (f'. Is it "{likely[0]}"?' if likely else "")


def _argument_faults(word: Word, argument: str) -> Iterator[str]:
    if not word.placeholder:
        if argument:
            yield f'"{word.name}" takes no argument'
    elif not PLACEHOLDERS[word.placeholder].allows(argument):
        yield f'"{word.name}:{argument}": its argument is {PLACEHOLDERS[word.placeholder]}'


def _clause_faults(words: Vocabulary, clause: Clause) -> Iterator[str]:
    if clause.event not in words.events:
        yield _unknown(clause.event, words.events, "event")
        return
    used = [(clause.effect, clause.argument, words.joker_effects, "effect")]
    used += [(name, argument, words.measures, "measure") for name, argument, _, _ in clause.measures]
    for name, argument, known, what in used:
        if name not in known:
            yield _unknown(name, known, what)
        elif clause.event not in (legal := words.events_for(known[name])):
            yield f'the {what} "{name}" is not legal at "{clause.event}", only at {", ".join(legal)}'
        else:
            yield from _argument_faults(known[name], argument)
            if known[name].ignores_amount and clause.amount != 1:
                yield f'"{name}" acts once, so its amount must be 1'


def _flag_faults(words: Vocabulary, row: JokerRow) -> Iterator[str]:
    """Without its flag, a joker would be scored on cards that the board never asked for."""
    for clause in row.clauses:
        needs = words.joker_effects[clause.effect].bits
        for name, _, _, _ in clause.measures:
            needs |= words.measures[name].bits
        sees_held = clause.event == events.CARD_HELD or needs & vocabulary.HELD_CARDS
        of_cards = vocabulary.CARDS | vocabulary.HOW_MANY | vocabulary.DISCARDING
        sees_discards = clause.event == events.CARD_DISCARDED or (
            clause.event == events.DISCARD and needs & of_cards
        )
        for flag, is_needed in ((flags.NEEDS_HELD, sees_held), (flags.NEEDS_DISCARDS, sees_discards)):
            if is_needed and flag not in row.flags:
                yield f'it needs the flag "{flag}". {words.flags[flag].meaning}'


def _joker_faults(words: Vocabulary, fields: list[str]) -> Iterator[str]:
    rarity, price, its_flags, first_value, clauses, _ = fields
    if rarity not in kinds.RARITIES or not price.isdigit() or not _FIRST_VALUE.fullmatch(first_value):
        yield f'"{rarity}|{price}|{its_flags}|{first_value}" is not rarity|price|flags|first value'
        return
    yield from (_unknown(flag, words.flags, "flag") for flag in its_flags if flag not in words.flags)
    if malformed := [text for text in clauses.split(";") if not _CLAUSE.fullmatch(text)]:
        yield f'"{malformed[0]}" is not EVENT EFFECT AMOUNT MEASURE...'
        return
    row = JokerRow(fields)
    if faults := [fault for clause in row.clauses for fault in _clause_faults(words, clause)]:
        yield from faults
        return
    yield from _flag_faults(words, row)
    effects = [clause.effect for clause in row.clauses]
    used = {*effects, *(measure[0] for clause in row.clauses for measure in clause.measures)}
    if not first_value and used & _USE_THE_VALUE:
        yield f'"{min(used & _USE_THE_VALUE)}" needs a first value'
    if used & {"aimed", "aimed_hand"} and "aim" not in used:
        yield 'it has no "aim" to be measured against'
    if vocabulary.WITHHOLD in effects[1:] or (vocabulary.ACTS_AS in effects and len(effects) > 1):
        yield f'"{vocabulary.WITHHOLD}" must be the first clause, and "{vocabulary.ACTS_AS}" the only one'


def _item_faults(words: Vocabulary, fields: list[str], names: set[str]) -> Iterator[str]:
    kind, number, _, _ = fields
    if kind not in _ITEM_KINDS or not number.isdigit():
        yield f'"{kind}|{number}" is not a kind of item and a number'
        return
    row, known, has_cards = ItemRow(fields), words.words_of(kind), False
    first_words = {kinds.BOSS: words.boss_rules, kinds.TAG: words.tags}.get(kind)
    for place, (name, argument) in enumerate(row.words):
        has_cards |= name in _CHOOSE_CARDS
        if name not in known:
            yield _unknown(name, known, f"word for a {kind}")
        elif known[name] is words.perks.get(name):
            if not _PERK_AMOUNT.fullmatch(argument):
                yield f'"{name}:{argument}": a perk takes a whole number'
        elif first_words and (name in first_words) != (place == 0):
            yield f"a {kind} has one rule, which is its first word"
        elif known[name].bits & vocabulary.CARDS and not has_cards:
            yield f'"{name}" must follow a word that chooses cards'
        elif known[name].placeholder == "NAME" and argument not in names:
            yield f'there is no item "{argument}"'
        else:
            yield from _argument_faults(known[name], argument)


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """With their line numbers. The first line is the heading."""
    return [(number, line.split("|")) for number, line in enumerate(text.splitlines()[1:], 2)]


def faults(jokers: str, items: str) -> list[str]:
    """Of the two tables' texts, each with its file, its line and its row's name."""
    words, found, seen = Vocabulary(), [], set()
    item_names = {fields[0] for _, fields in _rows(items)}
    tables: list[tuple[str, str, int, Callable[[list[str]], Iterator[str]]]] = [
        (JOKERS, jokers, 6, lambda fields: _joker_faults(words, fields)),
        (ITEMS, items, 4, lambda fields: _item_faults(words, fields, item_names)),
    ]
    for path, text, count, faults_of in tables:
        for number, (name, *fields) in _rows(text):
            if len(fields) != count:
                its = [f"it has {len(fields) + 1} fields, not {count + 1}"]
            else:
                its = ["another row has that name"] if name in seen else list(faults_of(fields))
            seen.add(name)
            found += [f"{path}:{number}: {name}: {fault}" for fault in its]
    return found


def table_text(path: str) -> str:
    with open(resource(path), encoding="utf-8") as file:
        return file.read()


def check() -> None:
    if found := faults(table_text(JOKERS), table_text(ITEMS)):
        raise InputError("\n".join(found))
