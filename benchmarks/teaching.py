"""Reads decks that the pack has never seen, before and after their three lessons.

python -m benchmarks.teaching [DECKS_OF_EACH_KIND [FIRST_SEED]], with the `pack` extra installed.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from tqdm import tqdm

from picopoker_host import paths
from picopoker_host.training import glyphs, samples
from tests.fixtures import strange_decks
from tests.support.strange import grade, taught_reader

HANDS = 6


def rendered(kind: str, seed: int, shapes: glyphs.Glyphs) -> Path:
    folder = paths.CACHE / "teaching" / f"{kind}-{seed}"
    if not (folder / "labels.csv").exists():
        samples.write(
            strange_decks.photos_of(seed, HANDS), strange_decks.shapes_of(kind, seed, shapes), folder
        )
    return folder


def main(count: int = 4, first_seed: int = 600) -> None:
    shapes, seeds = glyphs.load(strange_decks.SOURCES), iter(range(first_seed, first_seed + 10**6))
    decks = {
        kind: [rendered(kind, next(seeds), shapes) for _ in range(count)] for kind in strange_decks.KINDS
    }
    english = decks.pop("english")
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    jobs = [(kind, *pair) for kind, folders in decks.items() for pair in zip(folders, english, strict=True)]
    for folder in english:
        with taught_reader() as reader:
            totals["english, untaught"] += grade(reader, folder)
    for kind, folder, other in tqdm(jobs, unit="deck", disable=None):
        with taught_reader() as reader:
            totals[f"{kind}, untaught"] += grade(reader, folder)
        with taught_reader(folder) as reader:
            totals[f"{kind}, taught"] += grade(reader, folder)
            totals["english, another deck taught"] += grade(reader, other)
    for title, total in totals.items():
        hands = total["hands"]
        print(
            f"{title}: {hands} hands, cards {total['right cards'] / total['cards']:.0%},",
            f"hands {total['right'] / hands:.0%}, unasked {total['unasked'] / hands:.0%},",
            f"silent {total['silent']}",
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
