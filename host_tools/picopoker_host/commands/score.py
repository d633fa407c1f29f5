"""Score typed cards by the classic rules or Balatro's."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from picopoker.errors import InputError
from picopoker.games.balatro.rules.ledger import MARKS
from picopoker.games.balatro.tally.numbers import figure
from picopoker.games.balatro.tally.steps import FIRST_HELD
from picopoker.games.classic import scoring
from picopoker.poker.balatro import calculator

_NUMBERS = {
    "level": "the hand's level (default 1)",
    "discards": "discards left (default 3)",
    "money": "dollars held (default 4)",
    "hands": "hands left after this one (default 3)",
    "deck": "cards left to draw (default 44)",
    "plays": "this hand type's plays in earlier rounds (default 0)",
    "planets": "unused planets of this hand type, with Observatory (default 0)",
}
_BALATRO_OPTIONS = ("jokers", "boss", "held", "plasma", "seed", *_NUMBERS)
_MODIFIERS = ["+" + word[:4] for word in MARKS]  # a plus alone may stand between two plain cards
_SEALS = {"red": "red seal", "goldseal": "gold seal"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARDS", help="one to five cards, such as KH QD 5S, or KH+glass+red"
    )
    parser.add_argument(
        "--rules",
        type=str.lower,
        choices=("classic", "balatro"),
        help="default: classic, or balatro if one of its options or modifiers is given",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    balatro = parser.add_argument_group("Balatro")
    balatro.add_argument(
        "--joker",
        dest="jokers",
        action="append",
        metavar="NAME[=VALUE][+EDITION]",
        help="a joker; repeat it, left to right",
    )
    balatro.add_argument(
        "--held", nargs="*", action="extend", metavar="CARDS", help="the cards still in hand"
    )
    balatro.add_argument("--boss", metavar="NAME", help="the boss blind")
    for option, text in _NUMBERS.items():
        balatro.add_argument(f"--{option}", type=int, metavar="N", help=text)
    balatro.add_argument("--plasma", action="store_true", default=None, help="score as the Plasma Deck does")
    balatro.add_argument("--seed", help="roll the dice from this; without it, what is not certain fails")


def run(args: argparse.Namespace) -> int:
    cards = " ".join(args.cards)
    options = {key: getattr(args, key) for key in _BALATRO_OPTIONS if getattr(args, key) is not None}
    modified = any(word in cards.lower().replace(" ", "") for word in _MODIFIERS)
    if args.rules == "classic" and (options or modified):
        raise InputError(f"Classic rules have no {next(iter(options), 'modifiers')}: use --rules balatro")
    if options or args.rules == "balatro" or modified:
        hand = calculator.score(cards, **options)
        lines = list(_balatro_lines(hand))
    else:
        hand = dict(scoring.score(cards))
        steps = [(hand["cards"][place], chips, mult) for place, chips, mult in hand["steps"]]
        lines = [
            f"{label:<28}{chips:>6} x {mult}"
            for label, chips, mult in [(hand["hand"], *hand["base"]), *steps]
        ]
        lines.append(f"{'total':<28}{hand['total']:>6}")
    print(json.dumps(hand) if args.json else "\n".join(lines))
    return 0


def _balatro_lines(hand: dict[str, Any]) -> Iterator[str]:
    title = hand["hand"] + (" (the boss forbids it)" if hand["forbidden"] else "")
    yield f"{title:<42}{hand['base'][0]:>6} x {hand['base'][1]}"
    cards = dict(enumerate(hand["cards"])) | {
        FIRST_HELD + at: f"held {card}" for at, card in enumerate(hand["held"])
    }
    for place, slot, mark, gain, chips, mult in hand["steps"]:
        who = (
            cards.get(place, "").split("+")[0],
            hand["jokers"][slot] if slot >= 0 else "",
            _SEALS.get(mark, mark),
        )
        yield f"{' '.join(filter(None, who)):<27} {gain:<14}{chips:>6} x {mult}"
    if hand["unlisted"]:
        yield f"and {hand['unlisted']} more steps"
    yield f"{'total':<42}{figure(hand['total']):>6}"
    if hand["earned"]:
        yield f"earned ${hand['earned']}"
    for joker, value in zip(hand["jokers"], hand["values"], strict=True):
        if value is not None:
            yield f"{joker} is now at {value}"
    if hand["chancy"]:
        yield "Chance has a say in this hand. Without --seed, each roll fails."
