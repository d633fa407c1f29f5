"""Score typed cards by the classic rules or Balatro's."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

from picopoker.errors import InputError
from picopoker.poker import scoring
from picopoker.poker.balatro import calculator

_BALATRO_OPTIONS = ("jokers", "level", "boss", "discards", "money")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="one to five cards, such as KH QD 5S 5C QH")
    parser.add_argument(
        "--rules",
        type=str.lower,
        choices=("classic", "balatro"),
        help="default: classic, or balatro if one of its options is given",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    balatro = parser.add_argument_group("Balatro")
    balatro.add_argument(
        "--joker", dest="jokers", action="append", metavar="NAME", help="a joker; repeat it, left to right"
    )
    balatro.add_argument("--level", type=int, metavar="N", help="the hand's level (default 1)")
    balatro.add_argument("--boss", metavar="NAME", help="the boss blind")
    balatro.add_argument("--discards", type=int, metavar="N", help="discards left (default 3)")
    balatro.add_argument("--money", type=int, metavar="N", help="dollars held (default 4)")


def run(args: argparse.Namespace) -> int:
    cards = " ".join(args.cards)
    options = {key: getattr(args, key) for key in _BALATRO_OPTIONS if getattr(args, key) is not None}
    if options and args.rules == "classic":
        raise InputError(f"Classic rules have no {next(iter(options))}: use --rules balatro")
    if options or args.rules == "balatro":
        hand = calculator.score(cards, **options)
        steps = list(_balatro_steps(hand))
    else:
        hand = scoring.score(cards)
        steps = [(hand["cards"][place], chips, mult) for place, chips, mult in hand["steps"]]
    if args.json:
        print(json.dumps(hand))
        return 0
    title = hand["hand"] + (" (the boss forbids it)" if hand.get("forbidden") else "")
    for label, chips, mult in [(title, *hand["base"]), *steps]:
        print(f"{label:<28}{chips:>6} x {mult}")
    print(f"{'total':<28}{hand['total']:>6}")
    return 0


def _balatro_steps(hand: dict[str, Any]) -> Iterator[tuple[str, int, int]]:
    for place, slot, kind, chips, mult in hand["steps"]:
        card = hand["cards"][place] if place >= 0 else ""
        note = kind if kind in ("again", "debuffed") else ""
        joker = hand["jokers"][slot] if slot >= 0 else ""
        yield " ".join(filter(None, (card, note, joker))), chips, mult
