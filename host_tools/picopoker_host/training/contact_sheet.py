"""A picture of what a pack holds: for each template, rendered corners that it matches."""

import numpy as np
import torch
from PIL import Image, ImageDraw

from picopoker.vision import pack
from picopoker_host.training import matcher
from picopoker_host.training.glyphs import LETTERS

_NAMES = (
    *({"T": "10", "N": "Kn", "*": "joker"}.get(letter, letter) for letter in LETTERS),
    "spade",
    "heart",
    "club",
    "diamond",
    "stranger",
)
_EXAMPLES, _CAPTION = 24, 72
_ACROSS, _DOWN = matcher.WIDTH + 2, matcher.HEIGHT + 2


def _picture(cells: torch.Tensor) -> Image.Image:
    """An evened-out patch, as the matcher is given it."""
    values = cells.numpy().astype(int)
    shade = values[..., :4].reshape(*values.shape[:2], 2, 2).transpose(0, 2, 1, 3).reshape(matcher.HEIGHT, -1)
    tints = values[..., 4:].repeat(2, 0).repeat(2, 1)
    planes = np.dstack((255 - 2.4 * shade, 2 * tints)).clip(0, 255).astype(np.uint8)
    return Image.frombytes("YCbCr", (matcher.WIDTH, matcher.HEIGHT), planes.tobytes()).convert("RGB")


@torch.no_grad()
def draw(model: matcher.Model, patches: torch.Tensor) -> Image.Image:
    outputs = model.network(patches)[:, 0, 0]
    ranks, suits = (outputs[:, : pack.FEATURES] @ model.templates().T).split((len(LETTERS), 5, 4), 1)[:2]
    legible = outputs[:, pack.FEATURES + matcher.LEGIBLE] > 2
    sheet = Image.new("RGB", (_CAPTION + _EXAMPLES * _ACROSS, len(_NAMES) * _DOWN), "#202020")
    for row, name in enumerate(_NAMES):
        ImageDraw.Draw(sheet).text(
            (_CAPTION - 6, (row + 0.5) * _DOWN), name, "white", anchor="rm", font_size=15
        )
        matches = ranks.argmax(1) == row if row < len(LETTERS) else suits.argmax(1) == row - len(LETTERS)
        for column, patch in enumerate(patches[matches & legible][:_EXAMPLES]):
            sheet.paste(_picture(patch), (_CAPTION + column * _ACROSS, row * _DOWN))
    return sheet
