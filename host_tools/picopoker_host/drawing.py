"""Draws what the reader found on top of a photo."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from picopoker.errors import InputError

SURE, DOUBTFUL = "#28e070", "#ffb020"


def label(
    picture: Image.Image, place: Sequence[float], text: str, colour: str, size: int, anchor: str = "mm"
) -> None:
    ImageDraw.Draw(picture).text(
        (place[0], place[1]),
        text,
        colour,
        anchor=anchor,
        font_size=size,
        stroke_width=1 + size // 9,
        stroke_fill="black",
    )


def annotate(photo: Image.Image, result: dict[str, Any]) -> Image.Image:
    picture, size = photo.copy(), max(12, max(photo.size) // 30)
    for card in result["cards"]:
        colour, outline = SURE if card["sure"] else DOUBTFUL, [(x, y) for x, y in card["outline"]]
        ImageDraw.Draw(picture).polygon(outline, outline=colour, width=1 + size // 10)
        label(picture, [sum(axis) / 4 for axis in zip(*outline, strict=True)], card["card"], colour, size)
    return picture


def save(picture: Image.Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}") from None
