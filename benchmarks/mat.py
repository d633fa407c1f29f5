"""Read the same rendered hands on the mat and on a plain table: .venv/bin/python benchmarks/mat.py

It needs the `pack` extra, which draws the cards.
"""

import argparse
import collections
import math
from random import Random

import numpy as np
import pypdfium2
from PIL import Image

from picopoker_host import paths, photos
from picopoker_host.camera import Camera
from picopoker_host.printed import mat
from picopoker_host.training import glyphs, lens
from picopoker_host.training.decks import Deck

DOTS = 3.2  # a millimetre
TABLE = (150, 105, 70)
DESK = (520, 390)  # millimetres, around the mat
_MAT_CORNER = (43, 80)
_CARDS = [(rank, suit) for rank in "23456789TJQKA" for suit in range(4)]


def _dots(*millimetres: float) -> tuple[int, ...]:
    return tuple(round(length * DOTS) for length in millimetres)


def surfaces() -> dict[str, Image.Image]:
    """The mat is the PDF's own two sheets, cut and joined as they say."""
    table = Image.new("RGB", _dots(*DESK), TABLE)
    first, second = (page.render(DOTS * 25.4 / 72).to_pil() for page in pypdfium2.PdfDocument(mat.pdf()))
    with_mat, grey, (left, top) = table.copy(), table.copy(), _MAT_CORNER
    seam = left + mat.LEFT + mat.RIM + len(mat.SHEETS[0]) * mat.PITCH
    for sheet, x in ((first, left), (second.crop((*_dots(mat.LEFT, 0), *second.size)), seam)):
        with_mat.paste(sheet, _dots(x, top))
        grey.paste(sheet.convert("L"), _dots(x, top))
    return {"plain table": table, "mat": with_mat, "mat in grey": grey}


def photograph(surface: Image.Image, shapes: glyphs.Glyphs, seed: int) -> tuple[Image.Image, list[str]]:
    """One to five cards from a made-up deck, each near its place, in uneven light."""
    rng = Random(seed)
    deck, hand = Deck(rng, shapes), rng.sample(_CARDS, rng.choice((1, 2, 3, 4, 5, 5, 5, 5)))
    desk = surface.copy()
    first = _MAT_CORNER[0] + mat.LEFT + mat.RIM + mat.PITCH / 2
    middle = _MAT_CORNER[1] + 210 - mat.CARD_BOTTOM - mat.CARD_HEIGHT / 2
    for place, (rank, suit) in enumerate(hand):
        face = Image.fromarray(deck.face(rank, suit).picture).rotate(rng.gauss(0, 3), Image.BICUBIC, True)
        x, y = _dots(first + place * mat.PITCH + rng.gauss(0, 3), middle + rng.gauss(0, 4))
        desk.paste(face, (x - face.width // 2, y - face.height // 2), face)
    reach = rng.uniform(205, 250)  # half the photo's width, at the mat
    tilt = rng.uniform(0, 0.15)
    near, far = reach * math.exp(-tilt), reach * math.exp(tilt)
    x, top, bottom = first + 2 * mat.PITCH, middle - 0.7 * reach, middle + 0.7 * reach
    corners = _dots(x - far, top, x - near, bottom, x + near, bottom, x + far, top)
    seen = desk.transform((1400, 1050), Image.QUAD, corners, Image.BICUBIC, fillcolor=TABLE)
    photo = lens.expose(rng, lens.light(rng, np.array(seen), 0.5), 0.5)
    return Image.fromarray(photo), [rank + "SHCD"[suit] for rank, suit in hand]


def measure(hands: int) -> dict[str, collections.Counter[str]]:
    shapes, reader = glyphs.load(paths.CACHE / "pack/sources"), photos.open_reader()
    counts = collections.defaultdict(collections.Counter)
    for name, surface in surfaces().items():
        for seed in range(hands):
            photo, truth = photograph(surface, shapes, seed)
            reading = photos.read(reader, Camera(photo))
            right = [card["card"] for card in reading["cards"]] == truth
            counts[name].update(
                {
                    "right": right,
                    "right and sure": right and reading["sure"],
                    "sure but wrong": reading["sure"] and not right,
                    "with a card too many": len(reading["cards"]) > len(truth),
                }
            )
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100)
    hands = parser.parse_args().hands
    for name, count in measure(hands).items():
        print(f"{name}, of {hands} hands:", ", ".join(f"{number:d} {what}" for what, number in count.items()))
