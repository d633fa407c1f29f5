"""A rendered scene as training needs it: the truth in arrays, and a fast stand-in for the camera."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels
from picopoker_host.training import glyphs, scenes
from picopoker_host.training.scenes import Points

INDEX = np.dtype(
    [(vector, "f4", 2) for vector in ("centre", "across", "down", "card_centre")]
    + [("letter", "i4"), ("suit", "i4"), ("right_corner", "?"), ("visible", "f4")]
)
CARD = np.dtype([("corners", "f4", (4, 2)), ("centre", "f4", 2), ("face_up", "?"), ("visible", "?")])


@dataclass
class Example:
    full: Pixels
    half: Pixels
    indices: NDArray[np.void]
    cards: NDArray[np.void]
    negative: bool  # whether the board has turned its brightness over, as it does for a black deck


def example(scene: scenes.Scene, negative: bool = False) -> Example:
    indices = [
        (
            i.centre,
            i.across,
            i.down,
            one.centre,
            glyphs.LETTERS.index(one.card.letter),
            one.card.suit,
            i.right_corner,
            i.visible,
        )
        for one in scene.cards
        for i in one.indices
    ]
    dark = scene.dark != negative  # cards that look black are not to be read
    cards = [
        (one.corners, one.centre, bool(one.card.letter) and not dark, one.centre_visible)
        for one in scene.cards
    ]
    half = np.asarray(cv2.resize(scene.photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return Example(
        scene.photo, half, np.array([] if dark else indices, INDEX), np.array(cards, CARD), negative
    )


def cut(pixels: Pixels, origin: Points, axes: Points, size: tuple[int, int]) -> Pixels:
    """What the camera would send for a patch: `axes` holds its steps across and down as columns."""
    matrix = np.empty((2, 3))
    matrix[:, :2], matrix[:, 2] = axes, origin + axes.sum(1) / 2 - 0.5
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpAffine(pixels, matrix, size, flags=flags, borderValue=(128, 128, 128)), np.uint8
    )


def to_cells(pictures: Pixels, negative: bool = False) -> Pixels:
    """`camera.to_cells` for a stack of pictures: within a level of it, and many times faster."""
    count, height, width = pictures.shape[:3]
    luma, red, blue = cv2.split(cv2.cvtColor(pictures.reshape(-1, width, 3), cv2.COLOR_RGB2YCrCb))
    if negative:
        luma = 255 - luma
    planes = [np.ascontiguousarray(luma[row::2, column::2]) for row in (0, 1) for column in (0, 1)]
    tints = [cv2.resize(tint, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for tint in (blue, red)]
    return np.asarray(cv2.merge([*planes, *tints]), np.uint8).reshape(count, height // 2, width // 2, 6)
