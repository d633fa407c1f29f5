"""Times each kind of move on emulated firmware, from the first byte in to the last out, at two tables.

python benchmarks/holdem_moves.py FIRMWARE.uf2 [BALLAST_KB]
"""

import contextlib
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import picopoker_host  # noqa: F401 - lets CPython import the board's code
from picopoker.cards import name

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.board import two_pair
from tests.support.firmware import running_firmware
from tests.support.holdem import NAMES, full_evening

HANDS = 3
PAUSE_MS = 1500  # between taps, in which the board may load its reader


class Evening:
    def __init__(self, board: Any) -> None:
        self.board, self.times = board, defaultdict[str, list[float]](list)
        self.view = board.phone.post("/game", game="holdem")["view"]
        if "players" not in self.view:
            self.act("table", players=NAMES[:6], stacks=[100_000] * 6, blinds=[25, 50])
            self.act("own", player=NAMES[0])

    def act(self, action: str, label: str = "", **arguments: object) -> None:
        if action != "tick":
            self.board.skip(PAUSE_MS)
        if action in ("play", "read"):
            self.board.phone.read(two_pair())
        with self.board.measure() as span:
            self.view = self.board.phone.act(action, **arguments)["view"]
        settles = self.view["phase"] == "over" and action in ("call", "fold", "confirm")
        self.times[(label or action) + ", which settles" * settles].append(span.ms)

    def play_out(self, chance: random.Random, folding: bool) -> None:
        used = [*self.view["board"], "AS", "AH"]
        deck = [card for card in map(name, chance.sample(range(52), 52)) if card not in used]
        while (view := self.view)["phase"] != "over":
            if view["thinking"]:
                self.act("tick", "the board's own move")
            elif view["wants"] == "secret":
                self.act("peek", cards="AS AH")
            elif view["phase"] == "betting":
                if view["min_raise"] and chance.random() < 0.1:
                    self.act("raise", amount=view["min_raise"])
                else:
                    self.act("fold" if folding else "call")
            elif view["wants"] == "board":
                self.act(
                    "play",
                    "play, after a photo",
                    cards=[deck.pop() for _ in range(1 if view["board"] else 3)],
                )
            else:
                count = 2 * sum(view["seats"][seat] != view["own"] for seat in view["live"])
                at = [[300 * (card // 2 % 3) + 70 * (card % 2), 200 * (card // 6)] for card in range(count)]
                self.act("read", "read, after a photo", cards=deck[:count], at=at)
                self.act("confirm")


def rule(evening: Evening) -> None:
    """A hand that the host has a say in."""
    giver, taker = evening.view["players"][1:3]
    for action in ("void", "award"):
        if "straddle" in evening.view:
            evening.act("straddle")
        evening.act(action, seats=evening.view["live"][:2])
    evening.act("mend", player=giver, to=taker, amount=10)
    evening.act("next")


def advise(evening: Evening) -> None:
    """A hand for the adviser, heads-up and against nine."""
    evening.act("close")
    for opponents in (1, 9):
        evening.act("new", "adviser: new")
        evening.act("opponents", "adviser: opponents", count=opponents)
        for cards in ("AS KH", "AD 9C 7H", "4S"):
            street = "street" if evening.view["hole"] else "hole"
            evening.act("play", f"adviser: {street} against {opponents}", cards=cards)
            evening.act("bet", "adviser: bet, with advice", amount=10)
            evening.act("call", "adviser: call")


def report(firmware: Path, files: dict[str, bytes], ballast_kb: int) -> None:
    with running_firmware(firmware, files, ballast_kb=ballast_kb) as board:
        evening, chance = Evening(board), random.Random(1)
        for hand in range(HANDS):
            evening.play_out(chance, folding=hand == 1)
            evening.act("rebuy", player=evening.view["players"][1])
            evening.act("next")
            evening.act("undo")
            evening.act("next")
        for _ in range(HANDS):
            rule(evening)
        evening.act("end")
        with board.measure() as span:
            board.phone.request("GET", "/history")
        advise(evening)
        heap = board.heap()
    for label, times in evening.times.items():
        print(f"{label:30}{len(times):4}, median {statistics.median(times):5.0f} ms, most {max(times):5.0f}")
    print(
        f"GET /history {span.ms:.0f} ms. Heap free at the end: {heap.free:,}, largest block {heap.largest:,}"
    )


def main(firmware: Path, ballast_kb: int) -> None:
    print("A new table of six")
    report(firmware, {}, ballast_kb)
    print("Nine long names, with a full history")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        files = full_evening(folder)
    report(firmware, files, ballast_kb)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 0)
