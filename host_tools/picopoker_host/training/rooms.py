"""What a wider shot takes in: a mat under the cards, the table's edge, and the room beyond it."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels
from picopoker_host.training import textures
from picopoker_host.training.glyphs import Glyphs


def _surface(rng: Random, tables: list[Pixels], size: tuple[int, ...]) -> Pixels:
    if rng.random() < 0.5:
        return np.asarray(cv2.resize(rng.choice(tables), size), np.uint8)
    colour = rng.choice((textures.table_colour(rng), (rng.uniform(190, 250),) * 3))
    return np.full((size[1], size[0], 3), np.clip(colour, 0, 255), np.uint8)


def furnish(
    rng: Random, glyphs: Glyphs, tables: list[Pixels], photo: Pixels, cards_box: NDArray[np.float64]
) -> None:
    """`cards_box` is the four corners, in the photo, of a box around the cards."""
    size, middle = photo.shape[1::-1], cards_box.mean(0)
    palette = [textures.table_colour(rng), textures.any_colour(rng), (235, 235, 230), (25, 25, 25)]
    textures.scribble(rng, photo, rng.choice((0, 0, 10, 60)), 110, palette)
    textures.doodle(rng, photo, glyphs.doodles, rng.choice((0, 0, 3, 12)), 200, palette)
    for reach, chance in ((rng.uniform(1.3, 2.4), 0.5), (rng.uniform(0.95, 1.5), 0.6)):  # a table, and a mat
        if rng.random() < chance:
            mask, rounding = np.zeros(photo.shape[:2], np.uint8), rng.choice((1, 20, 60))
            outline = np.clip(middle + (cards_box - middle) * reach, -5000, 5000).astype(np.int32)
            cv2.fillPoly(mask, [outline], (1,))
            cv2.polylines(mask, [outline], True, (1,), rounding)
            cv2.copyTo(_surface(rng, tables, size), mask, photo)
