"""Pictures of chosen hands, for the simulator and the tests."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

from picopoker.vision.card import RANKS, SUITS
from picopoker_host.camera import Pixels
from picopoker_host.training import layouts, scenes, textures
from picopoker_host.training.decks import Deck
from picopoker_host.training.glyphs import Glyphs


class Sample(NamedTuple):
    name: str
    cards: str  # in reading order; a slash starts a row. * is a joker, and ? another game's suit
    seed: int
    layout: str = "rows"
    harshness: float = 0.15
    deck_seed: int | None = None
    letters: str = "JQKA"  # what the deck prints for those ranks
    inks: str = "usual"  # or "black" or "four-colour"
    size: tuple[int, int] = (1200, 800)


SIMULATOR = (
    Sample("two-pair", "KH QD 5S 5C QH", 11, deck_seed=102),
    Sample("royal-flush", "TS JS QS KS AS", 26, deck_seed=41),
    Sample("full-house", "9D 9C 4H 9S 4C", 37, deck_seed=102),
    Sample("straight-in-a-fan", "5D 6C 7H 8S 9H", 41, "fan"),
    Sample("holdem", "8S 4H 9S TS QS / JH JS", 53),
    Sample("eight-held", "AH KH 7H 7C / 3H JH 2D QS", 64, deck_seed=107),
)


def render(sample: Sample, glyphs: Glyphs) -> Pixels:
    rng = Random(sample.seed)
    deck_rng = Random(sample.seed if sample.deck_seed is None else sample.deck_seed)
    deck = Deck(deck_rng, glyphs, plain=True, on_black=sample.inks == "black")
    if sample.inks == "four-colour":
        deck.inks[2:4] = (20, 130, 60), (20, 80, 200)
    rows = [row.split() for row in sample.cards.split("/")]
    printed = str.maketrans("JQKA", sample.letters)
    cards = [
        deck.face(name[0].translate(printed), f"{SUITS}?".index(name[1])) for row in rows for name in row
    ]
    pitch = 0.14 + deck.width / cards[0].picture.shape[0]
    if sample.layout == "rows":
        places = [
            ((column - len(row) / 2) * pitch, 1.2 * number + rng.gauss(0, 0.03), rng.gauss(0, 0.04))
            for number, row in enumerate(rows)
            for column in range(len(row))
        ]
    elif sample.layout == "patience":  # each row is a downward cascade
        step = (deck.top + deck.rank_height + deck.gap + deck.suit_height + 8) / cards[0].picture.shape[0]
        places = [
            (column * pitch + rng.gauss(0, 0.015), number * step, rng.gauss(0, 0.02))
            for column, row in enumerate(rows)
            for number in range(len(row))
        ]
    elif sample.layout == "fan":
        places = layouts.fan(rng, len(cards), 0.8, (deck.frame_x + 22) / cards[0].picture.shape[0])
    else:
        places = layouts.lay_out(rng, sample.layout, len(cards), deck)
    return scenes.photograph(
        rng, [textures.table(rng, glyphs.doodles)], cards, places, sample.size, sample.harshness
    ).photo


def write(samples: Iterable[Sample], glyphs: Glyphs, folder: Path) -> None:
    """Each sample as NAME.jpg, unless that is there already, and labels.csv."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "labels.csv").open("w", newline="") as file:
        labels = csv.writer(file, lineterminator="\n")
        labels.writerow(("file", "cards"))
        for sample in samples:
            path = folder / f"{sample.name}.jpg"
            if not path.exists():
                Image.fromarray(render(sample, glyphs)).save(path, quality=75)
            labels.writerow((path.name, " ".join(re.findall(f"[{RANKS}][{SUITS}]", sample.cards))))
