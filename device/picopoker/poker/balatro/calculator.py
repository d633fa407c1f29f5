"""Scores one hand outside a run, with cards, jokers and a boss named as people type them."""

from micropython import const

from picopoker.cards import MAX_TEXT, RANKS, SUITS, name, parse
from picopoker.errors import InputError
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import blinds, catalogue, ledger, levels, tables
from picopoker.games.balatro.rules.things import new_joker
from picopoker.games.balatro.rules.vocabulary import bosses, kinds, perks
from picopoker.games.balatro.start.spelling import find
from picopoker.games.balatro.state import SET_ASIDE, Run
from picopoker.games.balatro.tally.arithmetic import TIMES_ONE
from picopoker.games.balatro.tally.steps import StepWriter, play_back
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.games.balatro.state import Thing

_MAX_JOKERS = const(20)
_MAX_HELD = const(20)
_MAX_NUMBER = const(1_000_000)
_LONGEST_NAME = const(32)
_MAX_STEPS = const(200)
_MOST_CHIP_DIGITS = const(6)
_MOST_VALUE_DIGITS = const(9)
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

    run = Run()
    run.seed = str(seed).upper()
    run.discards = discards
    run.money = money
    run.hands = hands
    run.in_pile = deck
    run.ledger[: len(played + kept)] = played + kept
    run.ledger += [SET_ASIDE] * len(jokers)  # room for any copies
    run.jokers = [_joker(typed) for typed in jokers]
    run.perks = {perks.PLASMA_DECK: int(plasma), perks.OBSERVATORY: planets}
    run.levels = dict.fromkeys(HAND_NAMES, level)
    scorer = Scorer(run, seed is not None)
    if boss is not None:
        title = find(catalogue.items(kinds.BOSS), boss, kinds.BOSS)
        if not scorer.perk(perks.NO_BOSS_RULE):
            run.boss_rule, run.debuff = blinds.rule_of(title)
    laid, kept = [scorer.under_boss(card) for card in played], [scorer.under_boss(card) for card in kept]
    scorer.lay(laid, kept)
    run.plays[HAND_NAMES[scorer.hand]] = plays
    if plays and run.boss_rule == bosses.OX:
        scorer.ox_hand = scorer.hand
    if planets:
        planet: Thing = {"kind": kinds.PLANET, "name": levels.planet_of(scorer.hand)}
        run.consumables = [planet] * planets
    steps = scorer.steps = StepWriter(_MAX_STEPS)
    scorer.score(laid, kept)
    return _result(scorer, played, steps)


def _result(scorer: Scorer, played: list[int], steps: StepWriter) -> "dict[str, Any]":
    hand = scorer.summary([ledger.written(card) for card in played])
    values = [
        _number(value, TIMES_ONE if row.has_factor() else 1) if row.first_value else None
        for row, value in zip(scorer.rows, scorer.values)
    ]
    # A list that grew as it went would find the heap strewn with its own items.
    listed: list[object] = [None] * _MAX_STEPS
    count = 0
    for count, step in enumerate(play_back(hand["base"], steps.lines()), 1):
        listed[count - 1] = step
    del listed[count:]
    return dict(
        hand,
        held=[ledger.written(card) for card in scorer.held],
        jokers=[joker["name"] for joker in scorer.jokers],
        steps=listed,
        unlisted=steps.unlisted(),
        mult=_number(scorer.tally.mult, scorer.tally.scale),
        values=values,
    )


def _number(top: int, scale: int) -> int | float:
    """A float only where one can hold the fraction."""
    whole, rest = divmod(top, scale)
    return top * 10**9 // scale / 10**9 if rest and whole < 10**15 else whole


def _mark(word: str, owner: str) -> str:
    word = word.strip().lower()
    word = "holographic" if word == "holo" else "polychrome" if word == "poly" else word
    if word not in ledger.MARKS:
        choices = ", ".join([ledger.MARK_NAMES[bits] for bits in sorted(ledger.MARK_NAMES)])
        raise InputError(f'{owner}: "{word[:20]}" is not a modifier. Choose from {choices}', "bad_modifier")
    return word


def _cards(text: object) -> list[int]:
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
        word, owner = part[:end], name(cards[-1] & ledger.RANK_AND_SUIT)
        if word.isdigit() and end <= _MOST_CHIP_DIGITS:
            cards[-1] += int(word) * ledger.EXTRA_CHIP
        else:
            word = _mark(word, owner)
            if other := cards[-1] & ledger.field_of(ledger.MARKS[word]):
                raise InputError(
                    f"{owner} cannot be both {ledger.MARK_NAMES[other]} and {word}", "bad_modifier"
                )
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
    return find(catalogue.jokers(), typed, kinds.JOKER)


def _joker(typed: str) -> "Thing":
    """NAME[=VALUE][+EDITION]"""
    typed, plus, edition = str(typed).partition("+")
    typed, equals, value = typed.partition("=")
    title = _joker_name(typed)
    row, joker = tables.joker(title), new_joker(title)
    if plus:
        joker["edition"] = _mark(edition, title)
        if ledger.field_of(ledger.MARKS[joker["edition"]]) != ledger.EDITION:
            raise InputError(f'{title}: "{joker["edition"]}" is not an edition', "bad_modifier")
    if not equals:
        return joker
    if row.first_value:
        joker["value"] = _value(title, value, row.has_factor())
    elif row.clauses[0].effect == "aim":
        joker["aim"] = _aim(title, value.strip(), row.clauses[0].argument)
    else:
        raise InputError(f"{title} has no value to set", "bad_value")
    return joker


def _value(title: str, typed: str, is_factor: bool) -> int:
    whole, _, places = typed.strip().lstrip("xX×$").partition(".")
    places = places.rstrip("0")
    if not (whole + places).isdigit() or len(whole) > _MOST_VALUE_DIGITS or len(places) > 2 * is_factor:
        wanted = "a number with two decimals at most" if is_factor else "a whole number"
        raise InputError(f'{title}: its value is {wanted}, from 0, not "{typed[:20]}"', "bad_value")
    return int(whole + (places + "00")[: 2 * is_factor])


def _aim(title: str, typed: str, kind: str) -> str:
    if kind == "hand":
        return find(HAND_NAMES, typed, "hand")
    if kind == "card" and len(cards := parse(typed)) == 1:
        return name(cards[0])
    sign = typed.upper().replace("10", "T")
    if kind == "rank" and len(sign) == 1 and sign in RANKS:
        return sign
    for suit, word in enumerate(_SUIT_NAMES if kind == "other_suit" else ()):
        if typed and (word.startswith(typed.lower()) or typed[0] == "♠♥♣♦"[suit]):
            return SUITS[suit]
    raise InputError(f'{title}: "{typed[:20]}" is not a {kind.replace("other_", "")}', "bad_value")
