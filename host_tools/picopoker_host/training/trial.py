"""Grades the reader on seeded scenes that training never saw, and checks its stated confidence.

python -m picopoker_host.training.trial [COUNT]
"""

import sys
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from PIL import Image
from tqdm import tqdm

from picopoker.vision.card import RANKS, SUITS
from picopoker_host import paths, photos
from picopoker_host.camera import Camera
from picopoker_host.training import glyphs, scenes

_FIRST_SEED = 1_000_000
_SMALLEST_INDEX = 14


def truth(scene: scenes.Scene) -> list[str] | None:
    """The cards with an index in sight, or None if that is a matter of opinion."""
    names = []
    for one in scene.cards:
        if one.card.letter in ("", glyphs.JOKER) or one.card.suit == glyphs.STRANGE_SUIT:
            continue
        best = max(one.indices, key=lambda index: index.visible)
        if best.visible > 0.9 and np.hypot(*best.down) >= _SMALLEST_INDEX and one.card.letter in RANKS:
            names.append(one.card.letter + SUITS[one.card.suit])
        elif best.visible > 0.3 or one.centre_visible:
            return None
    return names


def group_of(scene: scenes.Scene) -> str:
    hidden = any(index.visible < 0.5 for one in scene.cards for index in one.indices)
    return "an index hidden" if hidden else "all in sight"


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


def main(count: int) -> None:
    shapes, reader = glyphs.load(paths.CACHE / "pack" / "sources"), photos.open_reader()
    tables = scenes.make_tables(shapes, 100, _FIRST_SEED)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    outcomes: dict[int, list[bool]] = defaultdict(list)
    for seed in tqdm(range(_FIRST_SEED, _FIRST_SEED + count), unit="scene", disable=None):
        scene = scenes.random_scene(seed, shapes, tables)
        if (names := truth(scene)) is not None:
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
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
