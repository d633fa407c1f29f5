"""Plays seeded random hands at 2 to 9 seats beside pokerkit, and replays each one's history there.

python benchmarks/holdem_referee.py [HANDS]
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.holdem import referee_hand


def main(hands: int) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        results = [referee_hand(seed) for seed in range(hands)]
    with_side_pots, moves = sum(pots > 1 for pots, _ in results), sum(moves for _, moves in results)
    print(
        f"{hands:,} hands agree with pokerkit: {moves:,} moves, and {with_side_pots:,} hands with side pots"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
