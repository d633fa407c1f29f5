"""Duplicate hold'em: the board's seat against tables of other players, in big blinds won in 100 hands.

Every deal is played once from each seat, which cancels much of the luck of the cards. The matches run on
MicroPython's Unix port, where the board's own viper kernels are machine code.
"""

import argparse
import math
import os
import statistics
import subprocess
from pathlib import Path

from picopoker_host import paths

MATCH = Path(__file__).parent / "on_board/holdem_match"
FIELDS = ("rule", "call", "tight", "bet", "mixed", "regular")


def match(micropython: str, player: str, field: str, seats: int, seeds: range) -> tuple[float, float]:
    """The mean, and the half-width of its 95% interval. Sittings are independent, and hands are not."""
    script = f"import sittings; sittings.play(sittings.{player}, {field!r}, {seats}, {seeds})"
    printed = subprocess.check_output(
        [micropython, "-X", "heapsize=1M", "-c", script],
        env={**os.environ, "MICROPYPATH": f"{MATCH}:{paths.DEVICE.parent}:.frozen"},
    )
    results = [float(line) for line in printed.split()]
    student = 1.96 + 2.5 / (len(results) - 1)  # Student's t, to within 1% from ten sittings up
    return statistics.fmean(results), student * statistics.stdev(results) / math.sqrt(len(results))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--micropython", default=os.environ.get("MICROPYTHON", "micropython"))
    parser.add_argument("--player", choices=("board", "regular"), default="board")
    parser.add_argument("--fields", nargs="+", choices=FIELDS, default=FIELDS)
    parser.add_argument("--seats", nargs="+", type=int, choices=(2, 3, 4, 5, 6, 8, 9), default=(2, 6, 9))
    parser.add_argument("--sittings", type=int, default=30, help="of 360 hands each")
    parser.add_argument("--seed", type=int, default=1, help="of the first sitting")
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.sittings)
    for seats in args.seats:
        for field in [field for field in args.fields if seats > 2 or field != "mixed"]:
            mean, margin = match(args.micropython, args.player, field, seats, seeds)
            print(f"{seats} seats, {field:<8}{mean:+8.1f} ± {margin:.1f}", flush=True)


if __name__ == "__main__":
    main()
