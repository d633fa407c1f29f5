"""Scores one hand outside a run, with cards, jokers and a boss named as people type them."""

from micropython import const

from picopoker.cards import MAX_TEXT, RANKS, SUITS, name, parse
from picopoker.errors import InputError
from picopoker.games.balatro.count.figures import run_up
from picopoker.games.balatro.rules import catalogue, ledger, tables
from picopoker.games.balatro.rules.run import Run
from picopoker.games.balatro.turns.scorer import Scorer
from picopoker.hands import HANDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.games.balatro.rules.run import Thing

_MAX_JOKERS = const(20)
_MAX_HELD = const(20)
_MAX_NUMBER = const(1_000_000)
_LONGEST_NAME = const(32)
_MAX_STEPS = const(200)
_SUIT_NAMES = ("spades", "hearts", "clubs", "diamonds")


def score(
    cards: str,
    jokers: "Sequence[str]" = (),
    level: int = 1,
    boss: str | None = None,
    discards: int = 3,
    money: int = 4,
    held: str = "",
    hands: int = 3,
    deck: int = 44,
    plays: int = 0,
    planets: int = 0,
    plasma: bool = False,
    seed: str | None = None,
) -> "dict[str, Any]":
    """score("8S 8H+glass", ["Joker", "Hologram=1.5+foil"]). docs/balatro.md explains each argument."""
    if len(jokers) > _MAX_JOKERS:
        raise InputError(f"Too many jokers: the limit is {_MAX_JOKERS}", "too_many")
    for label, value, least, most in (
        ("Level", level, 1, _MAX_NUMBER),
        ("Discards", discards, 0, _MAX_NUMBER),
        ("Money", money, -_MAX_NUMBER, _MAX_NUMBER),
        ("Hands", hands, 0, _MAX_NUMBER),
        ("Deck", deck, 0, _MAX_NUMBER),
        ("Plays", plays, 0, _MAX_NUMBER),
        ("Planets", planets, 0, _MAX_JOKERS),
    ):
        if type(value) is not int or not least <= value <= most:
            raise InputError(f"{label} must be from {least} to {most}, not {value}", "bad_number")
    played, kept = _cards(cards), _cards(held)
    if len(kept) > _MAX_HELD:
        raise InputError(f"Too many held cards: the limit is {_MAX_HELD}", "too_many")

    run = Run({"deck": "any", "discards": discards, "money": money, "hands": hands, "left": deck})
    run.seed = str(seed).upper()
    run.ledger[: len(played + kept)] = played + kept
    run.ledger += [ledger.GONE] * len(jokers)  # room for any copies
    run.jokers = [_joker(typed) for typed in jokers]
    run.perks = {"plasma": int(plasma), "observe": planets}
    run.levels = {row[0]: level for row in HANDS}
    scorer = Scorer(run, seed is not None, _MAX_STEPS)
    if boss is not None:
        title = catalogue.find(catalogue.names(tables.ITEMS, "boss"), boss, "boss", catalogue.SHORT_BOSSES)
        if not scorer.perk("calm"):
            run.rule, run.debuff = tables.item(title)[2][0]
    laid, kept = [scorer.judged(card) for card in played], [scorer.judged(card) for card in kept]
    scorer.lay(laid, kept)
    run.plays[scorer.title()] = plays
    if plays and run.rule == "ruin":
        scorer.usual = scorer.hand
    if planets:
        run.consumables = [{"name": catalogue.names(tables.ITEMS, "planet")[scorer.hand]}] * planets
    scorer.score(laid, kept)
    return _result(scorer, played)


def _result(scorer: Scorer, played: list[int]) -> "dict[str, Any]":
    values = [
        _number(value, 100 if row[3][0] == "x" else 1) if row[3] else None
        for row, value in zip(scorer.rows, scorer.values)
    ]
    hand = scorer.summary()
    hand["cards"] = [catalogue.written(card) for card in played]
    hand["held"] = [catalogue.written(card) for card in scorer.held]
    hand["jokers"] = [joker["name"] for joker in scorer.jokers]
    hand["steps"] = list(run_up(hand["base"], scorer.steps))
    hand["unlisted"] = max(0, scorer.fired - _MAX_STEPS)
    hand["mult"], hand["values"] = _number(scorer.mult, scorer.scale), values
    return hand


def _number(top: int, scale: int) -> int | float:
    """A float only where one can hold the fraction."""
    whole, rest = divmod(top, scale)
    return top * 10**9 // scale / 10**9 if rest and whole < 10**15 else whole


def _mark(word: str, owner: str) -> str:
    word = word.strip().lower()
    word = "holographic" if word == "holo" else "polychrome" if word == "poly" else word
    if word not in ledger.MARKS:
        choices = ", ".join(sorted(ledger.MARKS, key=lambda mark: ledger.MARKS[mark]))
        raise InputError(f'{owner}: "{word[:20]}" is not a modifier. Choose from {choices}', "bad_modifier")
    return word


def _cards(text: "Any") -> list[int]:
    """As `parse` reads them, each with any modifiers after it."""
    if isinstance(text, list) and all([isinstance(card, str) for card in text]):
        text = " ".join(text)
    if not isinstance(text, str) or "+" not in text or len(text) > 3 * MAX_TEXT:
        return parse(text)
    parts = text.split("+")
    cards = parse(parts[0])
    for part in parts[1:]:
        if not cards:
            raise InputError("A modifier comes after its card, as in KH+glass", "bad_modifier")
        part, end = part.lstrip(), 0
        while end < len(part) and (part[end].isalpha() or part[end].isdigit()):
            end += 1
        word, owner = part[:end], name(cards[-1] & ledger.FACE)
        if word.isdigit() and end < 7:
            cards[-1] += int(word) * ledger.EXTRA_CHIP
        else:
            word = _mark(word, owner)
            if other := cards[-1] & ledger.field(word):
                raise InputError(f"{owner} cannot be both {ledger.WORDS[other]} and {word}", "bad_modifier")
            cards[-1] |= ledger.MARKS[word]
        cards += parse(part[end:])
    return cards


def _joker_name(typed: str) -> str:
    """An exact name spares the board a list of them all."""
    try:
        if 0 < len(typed) < _LONGEST_NAME and "|" not in typed:
            tables.joker(typed)
            return typed
    except KeyError:
        pass
    return catalogue.find(catalogue.names(tables.JOKERS), typed, "joker", catalogue.SHORT_JOKERS)


def _joker(typed: str) -> "Thing":
    """NAME[=VALUE][+EDITION]"""
    typed, plus, edition = str(typed).partition("+")
    typed, equals, value = typed.partition("=")
    title = _joker_name(typed)
    _, _, _, first, clauses = tables.joker(title)
    joker: Thing = {"kind": "joker", "name": title}
    if plus:
        joker["edition"] = _mark(edition, title)
        if ledger.field(joker["edition"]) != ledger.EDITION:
            raise InputError(f'{title}: "{joker["edition"]}" is not an edition', "bad_modifier")
    if first:
        joker["value"] = _value(title, value, first[0] == "x") if equals else int(first.lstrip("x+$"))
    elif equals and clauses[0][1] == "aim":
        joker["target"] = _target(title, value.strip(), clauses[0][2])
    elif equals:
        raise InputError(f"{title} has no value to set", "bad_value")
    return joker


def _value(title: str, typed: str, is_factor: bool) -> int:
    whole, _, places = typed.strip().lstrip("xX×$").partition(".")
    places = places.rstrip("0")
    if not (whole + places).isdigit() or len(whole) > 9 or len(places) > 2 * is_factor:
        wanted = "a number with two decimals at most" if is_factor else "a whole number"
        raise InputError(f'{title}: its value is {wanted}, from 0, not "{typed[:20]}"', "bad_value")
    return int(whole + (places + "00")[: 2 * is_factor])


def _target(title: str, typed: str, kind: str) -> str:
    if kind == "hand":
        return catalogue.find([row[0] for row in HANDS], typed, "hand")
    if kind == "card" and len(cards := parse(typed)) == 1:
        return name(cards[0])
    sign = typed.upper().replace("10", "T")
    if kind == "rank" and len(sign) == 1 and sign in RANKS:
        return sign
    for suit, word in enumerate(_SUIT_NAMES if kind == "other" else ()):
        if typed and (word.startswith(typed.lower()) or typed[0] == "♠♥♣♦"[suit]):
            return SUITS[suit]
    raise InputError(f'{title}: "{typed[:20]}" is not a {"suit" if kind == "other" else kind}', "bad_value")
