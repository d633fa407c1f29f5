"""Reads decks that the pack has never seen, before and after each of their three lessons.

python -m benchmarks.teaching [DECKS_OF_EACH_KIND [FIRST_SEED]], with the `pack` extra installed.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from picopoker_host import paths
from picopoker_host.training import glyphs, samples
from tests.fixtures import strange_decks
from tests.fixtures.strange_decks import COURSE
from tests.support.strange import grade, lessons_given, taught_reader

HANDS = 6


def rendered(kind: str, seed: int, shapes: glyphs.Glyphs) -> Path:
    folder = paths.CACHE / "teaching" / f"{kind}-{seed}"
    if not (folder / "labels.csv").exists():
        samples.write(
            strange_decks.photos_of(seed, HANDS), strange_decks.shapes_of(kind, seed, shapes), folder
        )
    return folder


def main(count: int = 3, first_seed: int = 900) -> None:
    shapes, seeds = glyphs.load(strange_decks.SOURCES), iter(range(first_seed, first_seed + 10**6))
    decks = {
        kind: [rendered(kind, next(seeds), shapes) for _ in range(count)] for kind in strange_decks.KINDS
    }
    strange = [folder for kind, folders in decks.items() if kind != "english" for folder in folders]
    totals: dict[str, Counter[Any]] = defaultdict(Counter)
    with taught_reader() as reader:
        untaught = {
            folder: grade(reader, folder) for folder in tqdm(strange + decks["english"], disable=None)
        }

    def note(title: str, folder: Path, total: Counter[Any]) -> None:
        total["newly silent"] = sum(
            total[folder.name, n] > untaught[folder][folder.name, n] for n in range(HANDS)
        )
        totals[title] += total

    for folder, total in untaught.items():
        note(f"{folder.name.split('-')[0]}, untaught", folder, total)
    for number, folder in enumerate(tqdm(strange, unit="deck", disable=None)):
        with taught_reader() as reader:
            for step, insisted in enumerate(lessons_given(reader, folder), 1):
                title = (
                    f"{folder.name.split('-')[0]}, taught"
                    if step == len(COURSE)
                    else f"all, after lesson {step}"
                )
                note(title, folder, grade(reader, folder) + Counter(insisted=insisted))
            english, other = decks["english"][number % count], strange[number - count]
            note("english, another deck taught", english, grade(reader, english))
            note("all, another deck taught", other, grade(reader, other))
    for title, total in sorted(totals.items()):
        print(
            f"{title}: {total['hands']} hands, cards {total['right cards'] / total['cards']:.0%},",
            *(f"{key} {total[key]}," for key in ("right", "unasked", "silent", "newly silent", "insisted")),
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
