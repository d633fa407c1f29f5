"""Plays seeded random hands at 2 to 9 seats beside pokerkit, and replays each one's history there.

python benchmarks/holdem_referee.py [HANDS]
"""

import contextlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.referee import referee_hand


def main(hands: int) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        totals = sum(map(referee_hand, range(hands)), Counter[str]())
    print(
        f"{hands:,} hands agree with pokerkit:",
        ", ".join(f"{count:,} {kind}" for kind, count in totals.items()),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
