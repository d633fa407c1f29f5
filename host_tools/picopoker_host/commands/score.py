"""Score typed cards by the classic rules or Balatro's."""

import argparse
import json

from picopoker.poker import scoring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="one to five cards, such as KH QD 5S 5C QH")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    hand = scoring.score(" ".join(args.cards))
    line = f"{hand['hand']}: {hand['chips']} x {hand['mult']} = {hand['total']}"
    print(json.dumps(hand) if args.json else line)
    return 0
