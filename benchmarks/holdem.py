"""Time hold'em's mathematics inside the whole app, on emulated firmware: benchmarks/holdem.py FIRMWARE.uf2"""

import argparse
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code
from picopoker.cards import parse
from picopoker.games.holdem.rules.betting import DEAL, Hand
from picopoker.games.holdem.state import BIG_BLIND
from picopoker_host import bundle, uf2
from picopoker_host.emulator.app import EmulatedApp
from picopoker_host.usb import identity

IMPORTS = {
    "equity": "odds.equity",
    "chances": "odds.all_in",
    "outs": "odds.all_in",
    "settle": "odds.showdown",
    "advise": "strategy.advice",
    "learn": "strategy.habits",
}
# From before the scene is entered. The server gets a turn after each step.
TIMED = """
import time
from picopoker.runtime import scenes
from picopoker.games.holdem import {scene}
arguments = {arguments}
if {cold}:
    scenes.unload_idle()
start = last = time.ticks_ms()
longest = 0
with {scene}:
    from picopoker.games.holdem.{module} import {function}
    steps = {function}(*arguments)
    for step in steps if hasattr(steps, "send") else ():
        longest, last = max(longest, time.ticks_ms() - last), time.ticks_ms()
    del {function}, steps
times = time.ticks_ms() - start, max(longest, time.ticks_ms() - last)
"""
HOLE, BOARD = parse("2S 2H"), parse("9S TS 4S KD 7C")
PAIRS = [[card, card + 1] for card in (0, 4, 12, 14, 16, 24, 36, 40, 48)]


def bet_and_called(seats: int, street: int) -> Hand:
    """On every street the first player bets and all call, until it is the last one's turn."""
    hand = Hand([1000] * seats, (1, BIG_BLIND))
    while True:
        hand.move("raise", 10)
        while len(hand.waiting) > (hand.street == street):
            hand.move("call")
        if hand.waiting:
            return hand
        hand.follow(DEAL)


def cases() -> list[tuple[str, str, tuple[object, ...]]]:
    found: list[tuple[str, str, tuple[object, ...]]] = []
    for street, title in enumerate(("before the flop", "flop", "turn", "river")):
        board = BOARD[: street + 2] if street else []
        found += [(f"equity against {count}, {title}", "equity", (HOLE, board, count)) for count in (1, 9)]
        for seats in (2, 9):
            hand = bet_and_called(seats, street)
            spot = hand.spot(hand.waiting[0], HOLE, board, [""] * seats, 0)
            found.append((f"advice at {seats} seats, {title}", "advise", (spot,)))
            if street < 2:
                found.append((f"all-in of {seats}, {title}", "chances", (board, PAIRS[:seats])))
    return [
        *found,
        ("outs of 9, flop", "outs", (BOARD[:3], PAIRS)),
        ("showdown of 9", "settle", (BOARD, PAIRS, 900)),
        ("habits of 9", "learn", ([""] * 9, bet_and_called(9, 3).moves)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("firmware", type=Path)
    firmware = uf2.read(parser.parse_args().firmware)
    print(f"{'ms':<40}{'loaded':>8}{'longest step':>14}{'from flash':>12}")
    with EmulatedApp(firmware, bundle.build() | identity.create().files()) as board:
        for title, function, arguments in cases():
            module = IMPORTS[function]
            fields = {"scene": module.partition(".")[0].upper(), "module": module, "function": function}
            cold, warm = (
                board.run(TIMED.format(**fields, arguments=arguments, cold=cold), "times")
                for cold in (True, False)
            )
            print(f"{title:<40}{warm[0]:>8}{warm[1]:>14}{cold[0]:>12}", flush=True)


if __name__ == "__main__":
    main()
