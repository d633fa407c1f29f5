"""How often the hint finds the best play of eight cards, against trying every order of every set.

Run it from the repository's root: python -m benchmarks.balatro_hints
"""

import argparse
import random

import picopoker_host  # noqa: F401 - lets CPython import the board's code

# isort: split
from tests.support.balatro_hints import any_position, best_by_brute_force


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=500, help="of each game")
    count = parser.parse_args().hands
    for short in (True, False):
        misses = {}
        for seed in range(count):
            table, held = any_position(random.Random(seed), short)
            found, best = table("hint", held)["hint"]["total"], best_by_brute_force(table, held)
            if found != best:
                misses[seed] = round(found / best, 3)
        print(f"{'short' if short else 'full'} game: the best play in {count - len(misses)} of {count}")
        print("  by seed, the share of the best score in the others:", misses, flush=True)


if __name__ == "__main__":
    main()
