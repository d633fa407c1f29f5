"""A green table, for the cards of the project's own sample pictures."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from picopoker_host import paths
from picopoker_host.films.table import BAIZE, HD, Cutout, Point, Size, Table
from picopoker_host.photo_files import open_photo

# The samples of five white cards on a dark table. No card is in two of them.
HANDS = ("two-pair", "straight-in-a-fan", "full-house", "royal-flush")
_PAPER = 130  # a level between those tables and their cards
_TALLEST = 0.68  # of the table, for a hand
_VIGNETTE = 0.5
_SHADOW_PIXELS, _SHADOW_DEPTH = 4, 0.5
_BACK_INK, _BACK_PAPER = (150, 30, 40), (236, 232, 222)
_CARD_ASPECT = 0.7
_BACK_STEPS = 14  # of the lattice, in a card's height


def baize(size: Size) -> Image.Image:
    down, across = np.ogrid[-0.5 : 0.5 : size[1] * 1j, -0.5 : 0.5 : size[0] * 1j]
    light = 1 - _VIGNETTE * (across**2 + down**2)
    return Image.fromarray((light[..., None] * BAIZE).astype(np.uint8))


def _between(marks: NDArray[np.bool_], axis: int) -> NDArray[np.bool_]:
    from_the_end = np.flip(np.logical_or.accumulate(np.flip(marks, axis), axis), axis)
    return np.asarray(np.logical_or.accumulate(marks, axis) & from_the_end)


def _with_shadow(card: Image.Image, left: float, top: float) -> Cutout:
    room = 3 * _SHADOW_PIXELS
    padded = card.crop((-room, -room, card.width + room, card.height + room))
    shade = padded.getchannel("A").filter(ImageFilter.GaussianBlur(_SHADOW_PIXELS))
    picture = Image.new("RGBA", padded.size)
    picture.putalpha(shade.point(lambda level: level * _SHADOW_DEPTH))
    picture.alpha_composite(padded)
    return Cutout(picture, (round(left) - room, round(top) - room))


def sample_table(name: str, size: Size = HD, zoom: float = 1, centre: Point = (0.5, 0.5)) -> Table:
    """One of `HANDS`. The picture is made `zoom` times as wide as the table, and its cards are lifted off."""
    picture = open_photo(paths.SAMPLES / f"{name}.jpg")
    is_paper = np.asarray(picture.convert("L")) > _PAPER
    rows = np.flatnonzero(is_paper.any(1))
    scale = zoom * min(size[0] / picture.width, size[1] * _TALLEST / (rows[-1] - rows[0]))
    left, top = np.multiply(centre, size) - np.multiply((picture.width, rows[0] + rows[-1]), scale / 2)
    cutouts = []
    for start, end in np.flatnonzero(np.diff(is_paper.any(0))).reshape(-1, 2) + 1:
        paper, card = is_paper[rows[0] : rows[-1], start:end], picture.crop((start, rows[0], end, rows[-1]))
        card.putalpha(Image.fromarray(_between(paper, 0) & _between(paper, 1)).convert("L"))
        card = card.resize((round(card.width * scale), round(card.height * scale)), Image.Resampling.LANCZOS)
        cutouts.append(_with_shadow(card, left + start * scale, top + rows[0] * scale))
    return Table(baize(size), cutouts)


def face_down(corner: Point, height: int, degrees: float) -> Cutout:
    size, step = (round(height * _CARD_ASPECT), height), height // _BACK_STEPS
    lattice = Image.new("RGB", (size[0] - 2 * step, height - 2 * step), _BACK_INK)
    for x in range(-height, height, step):
        for line in ((x, 0, x + height, height), (x + height, 0, x, height)):
            ImageDraw.Draw(lattice).line(line, _BACK_PAPER)
    card = Image.new("RGBA", size)
    ImageDraw.Draw(card).rounded_rectangle((0, 0, size[0] - 1, height - 1), step, _BACK_PAPER)
    card.paste(lattice, (step, step))
    return _with_shadow(card.rotate(degrees, Image.Resampling.BILINEAR, expand=True), *corner)
