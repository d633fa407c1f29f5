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
    + [("letter", "i4"), ("suit", "i4"), ("right_corner", "?"), ("visible", "f4"), ("dazzled", "?")]
    + [("card", "i4")]
)
# `visible` is that its centre is, and `overlaid` that another face lies on it.
CARD = np.dtype(
    [("corners", "f4", (4, 2)), ("centre", "f4", 2), ("face_up", "?"), ("visible", "?"), ("overlaid", "?")]
)
_OVERLAID = 0.08  # the share of a card that must be covered


@dataclass
class Example:
    full: Pixels
    half: Pixels
    indices: NDArray[np.void]
    cards: NDArray[np.void]
    owners: Pixels
    looks_black: bool  # whether the cards do, so that their indices are not to be read
    in_room: bool
    negative: bool  # whether the board has turned its brightness over, as it does for a black deck


def _is_overlaid(cards: list[scenes.Placed], number: int) -> bool:
    outline = cards[number].corners.astype(np.float32)
    return any(
        cv2.intersectConvexConvex(outline, upper.corners.astype(np.float32))[0]
        > _OVERLAID * cv2.contourArea(outline)
        for upper in cards[number + 1 :]
        if upper.card.letter
    )


def example(scene: scenes.Scene, negative: bool = False, in_room: bool = False) -> Example:
    indices = [
        (
            i.centre,
            i.across,
            i.down,
            one.centre,
            (glyphs.LETTERS + glyphs.STRANGE_LETTERS).index(one.card.letter),
            one.card.suit,
            i.right_corner,
            i.visible,
            i.dazzled,
            number,
        )
        for number, one in enumerate(scene.cards)
        for i in one.indices
    ]
    dark = scene.dark != negative
    cards = [
        (
            one.corners,
            one.centre,
            bool(one.card.letter),
            one.centre_visible,
            _is_overlaid(scene.cards, number),
        )
        for number, one in enumerate(scene.cards)
    ]
    half = np.asarray(cv2.resize(scene.photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return Example(
        scene.photo,
        half,
        np.array([] if dark else indices, INDEX),
        np.array(cards, CARD),
        scene.owners,
        dark,
        in_room,
        negative,
    )


def _warp(
    pixels: Pixels, origin: Points, axes: Points, size: tuple[int, int], how: int, outside: int
) -> Pixels:
    matrix = np.empty((2, 3))
    matrix[:, :2], matrix[:, 2] = axes, origin + axes.sum(1) / 2 - 0.5
    flags = how | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(pixels, matrix, size, flags=flags, borderValue=(outside,) * 3), np.uint8)


def cut(pixels: Pixels, origin: Points, axes: Points, size: tuple[int, int]) -> Pixels:
    """What the camera would send for a patch: `axes` holds its steps across and down as columns."""
    return _warp(pixels, origin, axes, size, cv2.INTER_LINEAR, 128)


def cut_owners(owners: Pixels, origin: Points, axes: Points, size: tuple[int, int]) -> Pixels:
    return _warp(owners, origin, axes, size, cv2.INTER_NEAREST, 0)


def to_cells(pictures: Pixels, negative: bool = False) -> Pixels:
    """`camera.to_cells` for a stack of pictures: within a level of it, and many times faster."""
    count, height, width = pictures.shape[:3]
    luma, red, blue = cv2.split(cv2.cvtColor(pictures.reshape(-1, width, 3), cv2.COLOR_RGB2YCrCb))
    if negative:
        luma = 255 - luma
    planes = [np.ascontiguousarray(luma[row::2, column::2]) for row in (0, 1) for column in (0, 1)]
    tints = [cv2.resize(tint, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for tint in (blue, red)]
    return np.asarray(cv2.merge([*planes, *tints]), np.uint8).reshape(count, height // 2, width // 2, 6)
