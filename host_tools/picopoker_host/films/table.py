"""Takes a photo apart into an empty table and the cards that lie on it."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picopoker.sight import Sight
from picopoker_host import photos
from picopoker_host.camera import Camera

Size = tuple[int, int]
Point = tuple[float, float]
Field = NDArray[np.floating]

HD = (1280, 720)
BAIZE = (26, 104, 62)
# Lengths are in cards' heights.
_MARGIN = 0.14  # painted out around each outline, for the card's shadow and the outline's error
_FEATHER = 0.05
_LEAST_GAP = 0.03  # cards that lie closer cannot be cut apart
_LEAST_WHOLE_AREA = 0.45  # a smaller outline is of a card that is partly covered
_COVERED_RADIUS = 0.85  # around its centre, such a card is within this
_COARSENESS = 4  # pixels to a step, in the maps of distance and the painted table


@dataclass(eq=False)
class Cutout:
    """A card, or several that overlap, with a soft rim of table."""

    picture: Image.Image
    corner: tuple[int, int]

    @property
    def centre(self) -> Point:
        return self.corner[0] + self.picture.width / 2, self.corner[1] + self.picture.height / 2


@dataclass
class Table:
    empty: Image.Image
    cutouts: list[Cutout]  # in reading order


@dataclass
class Photo:
    """`cards` are the reader's, and serve only to cut along. With none, the whole photo is one cutout."""

    picture: Image.Image
    cards: list[dict[str, Any]]


def find_cards(picture: Image.Image, reader: Sight, count: int) -> Photo:
    """Unless all `count` are found, none is used, as a card that was missed would stay on the empty table."""
    camera = Camera(picture)
    cards = photos.read(reader, camera)["cards"]
    return Photo(camera.photo, cards if len(cards) == count else [])


def _shape(card: dict[str, Any]) -> NDArray[np.float64]:
    """A convex polygon that holds the card."""
    outline, (x, y, height) = np.array(card["outline"], float), card["at"]
    if len(outline) == 4 and abs(_signed_area(outline)) >= _LEAST_WHOLE_AREA * height**2:
        return outline
    turns = np.linspace(0, math.tau, 12, endpoint=False)
    return np.asarray(np.stack([np.cos(turns), np.sin(turns)], 1) * _COVERED_RADIUS * height + (x, y))


def _signed_area(polygon: NDArray[np.float64]) -> float:
    following = np.roll(polygon, -1, 0)
    return float((polygon[:, 0] * following[:, 1] - polygon[:, 1] * following[:, 0]).sum() / 2)


def _distance(polygon: NDArray[np.float64], size: Size) -> Field:
    """From each step of the frame to the polygon, and negative inside it."""
    y, x = (np.mgrid[: size[1] // _COARSENESS, : size[0] // _COARSENESS] + 0.5) * _COARSENESS
    polygon = polygon if _signed_area(polygon) > 0 else polygon[::-1]
    beyond = [
        ((x - start[0]) * side[1] - (y - start[1]) * side[0]) / np.hypot(*side)
        for start, side in zip(polygon, np.roll(polygon, -1, 0) - polygon, strict=True)
    ]
    return np.asarray(np.max(beyond, 0), np.float32)


def _resized(field: Field, size: Size) -> Field:
    return np.asarray(Image.fromarray(field).resize(size, Image.Resampling.BILINEAR))


def _fill(weighted: Field, weight: Field) -> Field:
    """Push-pull interpolation: each hole takes the colours around it, from ever coarser copies."""
    height, width = weight.shape
    if max(height, width) == 1:
        return weighted / weight if weight.any() else weighted
    half = (width + 1) // 2, (height + 1) // 2
    coarse = _resized(_fill(_resized(weighted, half), _resized(weight, half)), (width, height))
    return weighted + (1 - weight) * coarse


def _mask(share: Field, size: Size) -> Image.Image:
    return Image.fromarray((255 * np.clip(_resized(share, size), 0, 1)).astype(np.uint8))


def _paint_out(picture: Image.Image, kept: Field) -> Image.Image:
    """`kept` is 1 or more where the picture stays. No pixel below that has any part in the paint."""
    known = (kept >= 1).astype(np.float32)
    bands = [np.asarray(band, np.float32) for band in picture.reduce(_COARSENESS).split()]
    paint = np.stack([_fill(band * known, known) for band in bands], -1).astype(np.uint8)
    smooth = Image.fromarray(paint).resize(picture.size, Image.Resampling.BILINEAR)
    return Image.composite(picture, smooth, _mask(kept, picture.size))


def _groups(distances: list[Field]) -> list[list[int]]:
    """The cards that touch each other, by their places."""
    owners = list(range(len(distances)))
    for one, other in combinations(range(len(distances)), 2):
        if np.maximum(distances[one], distances[other]).min() < _LEAST_GAP / 2:
            owners = [owners[one] if owner == owners[other] else owner for owner in owners]
    return [[place for place, its in enumerate(owners) if its == owner] for owner in dict.fromkeys(owners)]


def _cut(picture: Image.Image, share: Field) -> Cutout:
    whole = picture.copy()
    whole.putalpha(_mask(share, picture.size))
    box = whole.getbbox() or (0, 0, 1, 1)
    return Cutout(whole.crop(box), box[:2])


def take_apart(
    photo: Photo, size: Size = HD, degrees: float = 0, zoom: float = 1, centre: Point = (0.5, 0.5)
) -> Table:
    """The photo is turned, fitted to `size`, shrunk by `zoom` and put at `centre`, a share of the frame."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn, sides = np.array([[cos, -sin], [sin, cos]]), np.array(photo.picture.size)
    scale = zoom * float(min(size / (np.abs(turn) @ sides)))

    def placed(points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray((points - sides / 2) @ turn.T * scale + np.multiply(centre, size))

    # Turning does not average, so the photo is scaled first.
    width, height = np.round(sides * scale).astype(int)
    scaled = photo.picture.resize((width, height), Image.Resampling.LANCZOS)
    back = np.column_stack([turn.T, sides * scale / 2 - turn.T @ np.multiply(centre, size)])
    picture = scaled.transform(size, Image.Transform.AFFINE, back.ravel().tolist(), Image.Resampling.BICUBIC)
    edges = placed(sides * np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]))
    inside = -_distance(edges, size) / _COARSENESS - 1
    distances = [_distance(placed(_shape(card)), size) / (card["at"][2] * scale) for card in photo.cards]
    kept = np.minimum(inside, (np.min(distances, 0) - _MARGIN) / _FEATHER) if distances else 0 * inside
    if not (kept >= 1).any():  # no part of the photo is known to be table
        return Table(Image.new("RGB", size, BAIZE), [_cut(picture, inside)])
    cutouts = []
    for group in _groups(distances):
        own = np.min([distances[place] for place in group], 0)
        others = np.min([far for place, far in enumerate(distances) if place not in group] + [own + 1], 0)
        rim = np.minimum(2 - (own - _MARGIN) / _FEATHER, inside)
        cutouts.append(_cut(picture, np.minimum(rim, 1 + (others - own) / _LEAST_GAP * 2)))
    return Table(_paint_out(picture, kept), cutouts)
