"""Grades the reader on seeded scenes that training never saw, and checks its stated confidence.

python -m picopoker_host.training.trial [COUNT [FIRST_SEED]]
"""

import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image
from tqdm import tqdm

from picopoker.vision.card import RANKS, SUITS
from picopoker_host import paths, photos
from picopoker_host.camera import Camera
from picopoker_host.training import corpus, glyphs, scenes

_FIRST_SEED = 1_000_000
_SMALLEST_INDEX = 14


def truth(scene: scenes.Scene) -> list[str] | None:
    """The cards with an index in sight, or None if that is a matter of opinion."""
    names = []
    for one in scene.cards:
        if one.card.letter in ("", glyphs.JOKER) or one.card.suit == glyphs.STRANGE_SUIT:
            continue
        best = max(one.indices, key=lambda index: (not index.dazzled) * index.visible)
        is_in_sight = best.visible > 0.9 and not best.dazzled and np.hypot(*best.down) >= _SMALLEST_INDEX
        if is_in_sight and one.card.letter in RANKS:
            names.append(one.card.letter + SUITS[one.card.suit])
        elif max(index.visible for index in one.indices) > 0.3 or one.centre_visible:
            return None
    return names


def group_of(scene: scenes.Scene) -> str:
    return "overlapped" if corpus.example(scene).cards["overlaid"].any() else "apart"


def gradable(first_seed: int) -> Iterator[tuple[scenes.Scene, list[str]]]:
    """Scenes with cards, and their truth. Two in three of those whose cards lie apart are passed over."""
    shapes = glyphs.load(paths.CACHE / "pack" / "sources")
    tables = scenes.make_tables(shapes, 100, first_seed)
    for seed in itertools.count(first_seed):
        scene = scenes.random_scene(seed, shapes, tables)
        if (names := truth(scene)) and (seed % 3 == 0 or group_of(scene) == "overlapped"):
            yield scene, names


def tally(names: list[str], result: dict[str, Any]) -> Counter[str]:
    true, read = Counter(names), Counter(card["card"] for card in result["cards"])
    exact, sure = true == read, result["sure"]
    return Counter(
        photos=1,
        true=true.total(),
        cards=(true & read).total(),
        hands=exact,
        unasked=exact and sure,
        silent=sure and not exact,
    )


def main(count: int = 2000, first_seed: int = _FIRST_SEED) -> None:
    reader = photos.open_reader()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    outcomes: dict[int, list[bool]] = defaultdict(list)
    for scene, names in tqdm(itertools.islice(gradable(first_seed), count), total=count, disable=None):
        result = photos.read(reader, Camera(Image.fromarray(scene.photo)))
        totals[group_of(scene)].update(tally(names, result))
        for card in result["cards"]:
            if card["card"] != "??":
                outcomes[card["confidence"]].append(card["card"] in names)
    for group, total in sorted(totals.items()):
        print(
            f"{group}: {total['photos']} photos, cards {total['cards'] / total['true']:.1%},",
            *(f"{key} {total[key] / total['photos']:.1%}," for key in ("hands", "unasked")),
            f"silent {total['silent']}",
        )
    for confidence, right in sorted(outcomes.items()):
        print(f"confidence {confidence}: {sum(right)} of {len(right)} right")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
