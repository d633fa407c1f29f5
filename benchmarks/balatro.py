"""Balatro's slowest and largest moves, through the routes of the whole app on real firmware."""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code

# isort: split
from picopoker.games.balatro import Game
from picopoker.poker.balatro.tables import JOKERS
from picopoker_host import bundle, uf2
from picopoker_host.bench import boards
from picopoker_host.bench.rig import Rig
from picopoker_host.emulator import Emulator
from picopoker_host.usb import identity

# Splash makes every card of every set score, the next two make their order matter, and the last two
# lengthen the count.
SLOWEST_JOKERS = ("Splash", "Photograph", "Hanging Chad", "Sock and Buskin", "Smiley Face")
FACES = ("KH", "QH", "JS", "KS", "QD", "JC", "KD", "QC", "JH")
OTHERS = ("AH", "9H", "5H", "2H", "8S", "7D", "4C", "TC", "3D")

# The meter samples the heap as an answer is written. This adds each import, and each pause of a hint.
SAMPLE_MORE = b"""
def sample_more():
    import asyncio, builtins
    def sampled(function):
        def call(*arguments):
            result = function(*arguments)
            if meter.sampling and (not arguments[0] or "balatro" in str(arguments[0])):
                meter.heap()
            return result
        return call
    builtins.__import__ = sampled(builtins.__import__)
    asyncio.sleep = sampled(asyncio.sleep)
meter.sample_more = sample_more
"""


def late_run() -> bytes:
    game = Game(None)
    names = [JOKERS[row][0] for row in range(len(JOKERS))]
    game.run.jokers = [names.index(name) for name in SLOWEST_JOKERS]
    game.run.blind, game.run.money, game.run.levels[5] = 22, 50, 30
    return json.dumps(game.save()).encode()


def moves(*face_counts: int) -> Iterator[tuple[str, dict[str, object]]]:
    for held in (8, 9):
        for faces in face_counts:
            yield (
                f"hint from {held} cards",
                {"action": "hint", "cards": FACES[:faces] + OTHERS[: held - faces]},
            )
    yield "a hand of 28 steps", {"action": "play", "cards": "KC QS JD KD QC"}
    yield "undo", {"action": "undo"}
    yield "a hand that opens the shop", {"action": "play", "cards": "KH QH JH 9H 5H"}
    yield "reroll", {"action": "reroll"}
    yield "buy", {"action": "buy", "slot": 2}


@contextlib.contextmanager
def board(firmware: Path) -> Iterator[Rig]:
    files = bundle.build() | identity.create().files() | boards.stand_ins() | {"/balatro.json": late_run()}
    files["/boot.py"] += SAMPLE_MORE
    with Emulator(uf2.read(firmware), files) as pico, boards.emulated(pico) as rig:
        rig.post("/game", game="balatro")
        yield rig


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", type=Path, help="Pico W firmware")
    firmware = parser.parse_args().uf2
    slowest: dict[str, float] = {}
    with board(firmware) as rig:
        for title, move in moves(*range(9)):
            rig.post("/show", skip=True)
            rig.take_cost()
            rig.post("/act", **move)
            slowest[title] = max(slowest.get(title, 0), rig.take_cost().cycles.total() / rig.megahertz / 1000)
    with board(firmware) as rig:
        rig.call("sample_more")
        rig.call("sample")
        print(f"Free heap at rest: {rig.heap().free} B, less {rig.facts['stand_in_heap']} B of stand-ins")
        for title, move in moves(4):
            rig.post("/show", skip=True)
            rig.take_cost()
            rig.post("/act", **move)
            print(
                f"{title:<28}{slowest[title]:5.0f} ms, {min(rig.take_cost().heaps).free} B free", flush=True
            )


if __name__ == "__main__":
    main()
