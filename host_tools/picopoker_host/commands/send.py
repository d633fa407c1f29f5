"""Send a photo to a board or the simulator, and play its cards if the board is sure of them.

The exit status is 1 if the board was not sure, in which case nothing is played.
"""

import argparse
import itertools
import json
import sys
from pathlib import Path
from typing import Any

from picopoker_host.camera import Camera, open_photo
from picopoker_host.client import Client
from picopoker_host.photos import ADVICE

_NOT_PLAYED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", type=Path, metavar="PHOTO", help="a JPEG, PNG or WebP file")
    parser.add_argument(
        "--to",
        default="192.168.4.1",
        metavar="ADDRESS",
        help="default: 192.168.4.1, a board on its own network; the simulator is 127.0.0.1:8080",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def _outcome(reading: dict[str, Any], state: dict[str, Any] | None) -> str:
    if state is None:
        doubts = [
            f"card {place} is {card['doubt']} ({' or '.join(card['options']) or 'no guess'})"
            for place, card in enumerate(reading["cards"], 1)
            if card["doubt"]
        ]
        advice = [ADVICE.get(code, code) for code in reading["advice"]]
        return f"Not played: {'; '.join(doubts + advice) or 'the board is not sure'}"
    if state["game"] != "classic":
        return f"Played in {state['game']}"
    if state["view"]["choose"]:
        return "Classic plays up to five cards: choose them on the page"
    return "{hand}: {chips} x {mult} = {total}".format(**state["view"]["last"])


def run(args: argparse.Namespace) -> int:
    with Client(args.to) as board:
        return _send(board, args)


def _send(board: Client, args: argparse.Namespace) -> int:
    camera = Camera(open_photo(args.photo))
    uploads = itertools.count(1)

    def progress(size: int) -> None:
        print(f"upload {next(uploads)}: {size / 1000:.0f} KB", file=sys.stderr)

    reading = board.read(camera, progress)
    cards = [card["card"] for card in reading["cards"]]
    state = None
    if cards and reading["sure"]:
        state = board.post("/act", {"action": "play", "cards": cards, "rows": reading["rows"]})
    if args.json:
        print(json.dumps({"file": str(args.photo), "cards": cards, "sure": reading["sure"], "state": state}))
    else:
        print(" ".join(cards) or "No cards", _outcome(reading, state), sep="\n")
    return 0 if state else _NOT_PLAYED
