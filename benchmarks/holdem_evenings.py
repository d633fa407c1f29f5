"""Plays seeded random evenings, and checks the money and the big blind after every step.

python benchmarks/holdem_evenings.py [EVENINGS]
"""

import contextlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.random_evenings import play_evening


def main(evenings: int) -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        totals = sum(map(play_evening, range(evenings)), Counter[str]())
    print(
        f"{evenings:,} evenings balance:",
        ", ".join(f"{count:,} {step}" for step, count in totals.most_common()),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
