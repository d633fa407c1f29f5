"""Made-up surfaces: tables, cloths, mats and card backs."""

import math
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels

SIZE = 512
Colour = tuple[float, float, float]
Field = NDArray[np.float32]


def any_colour(rng: Random) -> Colour:
    return rng.uniform(0, 255), rng.uniform(0, 255), rng.uniform(0, 255)


def table_colour(rng: Random) -> Colour:
    wood, pine, green, red, blue, grey = (
        (1, 0.68, 0.4),
        (1, 0.9, 0.76),
        (0.2, 0.7, 0.4),
        (0.9, 0.15, 0.2),
        (0.15, 0.35, 0.9),
        (1, 1, 1),
    )
    hue = rng.choice(
        (wood, wood, pine, pine, green, red, blue, grey, grey, grey, grey, np.divide(any_colour(rng), 255))
    )
    level = rng.choice((rng.uniform(8, 70), rng.uniform(60, 190), rng.uniform(170, 245)))
    tinted = [level * part * rng.uniform(0.95, 1.05) for part in hue]
    return tinted[0], tinted[1], tinted[2]


def noise(rng: Random, columns: int, rows: int, size: tuple[int, int] = (SIZE, SIZE)) -> Field:
    """Smooth noise with this many features across and down."""
    seeds = np.random.default_rng(rng.getrandbits(32)).standard_normal((rows, columns), np.float32)
    return np.asarray(cv2.resize(seeds, size, interpolation=cv2.INTER_CUBIC), np.float32)


def _grain(rng: Random) -> Any:
    ramp = np.arange(SIZE, dtype=np.float32)
    kind = rng.randrange(6)
    if kind == 0:  # wood
        rings = np.sin(ramp * rng.uniform(0.05, 0.6) + noise(rng, 7, 3) * rng.uniform(1, 8))
        return rings * rng.random() + noise(rng, 200, 8) * 0.7 + noise(rng, 20, 3) * 0.5
    if kind == 1:  # carpet, stone
        grains = rng.randint(50, 350)
        return noise(rng, grains, grains) + noise(rng, 14, 14) * 0.4
    if kind == 2:  # weave
        pitch = rng.uniform(0.2, 1.6)
        return (
            np.sin(ramp * pitch) * np.sin(ramp * pitch + noise(rng, 9, 9))[::-1].T
            + noise(rng, 160, 160) * 0.6
        )
    if kind == 3:  # marble, folds
        return np.abs(noise(rng, 7, 7) + noise(rng, 25, 25) * 0.4 + noise(rng, 90, 90) * 0.15) * 2 - 1.5
    return noise(rng, 5, 5) * 0.3 + noise(rng, 250, 250) * 0.1


def scribble(rng: Random, picture: Pixels, count: int, reach: int, palette: list[Colour]) -> None:
    """Random discs, strokes, boxes and words, which stand for any pattern or clutter."""
    height, width = picture.shape[:2]
    for _ in range(count):
        x, y, size = rng.randrange(width), rng.randrange(height), 2 + int(reach * rng.random() ** 2)
        colour, kind, pen = rng.choice(palette), rng.randrange(5), rng.choice((-1, -1, 1, 2, 3))
        end = (x + rng.randint(-2 * size, 2 * size), y + rng.randint(-2 * size, 2 * size))
        if kind < 2:
            axes = (size, rng.randint(size // 3, size))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, pen, cv2.LINE_AA)
        elif kind == 2:
            cv2.line(picture, (x, y), end, colour, abs(pen), cv2.LINE_AA)
        elif kind == 3:
            cv2.rectangle(picture, (x, y), end, colour, pen)
        else:
            word = "".join(rng.choices("AKQJ0123456789 POKERtimeplay", k=rng.randint(1, 9)))
            cv2.putText(
                picture, word, (x, y), rng.randrange(5), min(size / 20, 1.5), colour, abs(pen), cv2.LINE_AA
            )


def stamp(
    picture: Pixels, glyph: Pixels, ink: Colour, x: float, y: float, width: float, height: float
) -> None:
    size = max(2, round(width)), max(2, round(height))
    left, top = max(0, round(x - size[0] / 2)), max(0, round(y - size[1] / 2))
    area = picture[top : top + size[1], left : left + size[0]]
    cover = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)[: area.shape[0], : area.shape[1], None]
    area[:] = area + (np.array(ink, np.float32) - area) * (cover * np.float32(1 / 255))


def doodle(
    rng: Random, picture: Pixels, doodles: list[Pixels], count: int, reach: float, palette: list[Colour]
) -> None:
    height, width = picture.shape[:2]
    for _ in range(count):
        size, drawing = reach * rng.uniform(0.3, 1), np.rot90(rng.choice(doodles), rng.randrange(4))
        x, y = rng.uniform(0, width - 1), rng.uniform(0, height - 1)
        stamp(
            picture,
            np.ascontiguousarray(drawing),
            rng.choice(palette),
            x,
            y,
            size,
            size * rng.uniform(0.7, 1.4),
        )


def table(rng: Random, doodles: list[Pixels]) -> Pixels:
    base = table_colour(rng)
    picture = np.full((SIZE, SIZE, 3), np.clip(base, 0, 255), np.uint8)
    palette = [table_colour(rng), any_colour(rng), rng.choice(((235, 235, 235), (20, 20, 20), base))]
    kind = rng.randrange(15)
    if kind == 0:  # a printed cloth
        tile = picture[: rng.randint(30, 130), : rng.randint(30, 130)].copy()
        scribble(rng, tile, rng.randint(3, 25), 30, palette)
        picture = np.pad(tile, ((0, SIZE - tile.shape[0]), (0, SIZE - tile.shape[1]), (0, 0)), "symmetric")
    elif kind == 1:
        scribble(rng, picture, rng.randint(10, 500), rng.randint(15, 90), palette)
    elif kind == 2:  # tiles, planks, a mat with outlines
        across, down, pen = rng.randint(50, 170), rng.choice((rng.randint(70, 200), 600)), rng.randint(1, 5)
        gap = rng.choice((0, 20))
        for y in range(0, SIZE, down):
            for x in range(0, SIZE, across):
                cv2.rectangle(picture, (x, y), (x + across - gap, y + down - gap), palette[2], pen)
    elif kind == 3:  # print: packaging, newspaper, money
        scribble(rng, picture, rng.randint(10, 200), 25, palette)
        doodle(rng, picture, doodles, rng.randint(10, 150), rng.uniform(25, 140), palette)
    elif kind == 4:  # holes, stains, crumbs
        grains = rng.randint(25, 110)
        spots = (
            noise(rng, grains, rng.randint(grains // 2, grains))
            + noise(rng, 6, 6) * rng.random()
            - rng.uniform(0.5, 1.6)
        )
        picture = (
            picture
            + (np.array(rng.choice(palette)) * rng.random() - picture) * np.clip(spots * 3, 0, 1)[..., None]
        ).astype(np.uint8)
    elif kind == 5:  # a casino's felt, with boxes for the cards and words in large letters
        for _ in range(rng.randint(3, 12)):
            x, y, tall = rng.randrange(SIZE), rng.randrange(SIZE), rng.randint(40, 130)
            cv2.rectangle(picture, (x, y), (x + tall * 5 // 7, y + tall), palette[1], rng.randint(1, 4))
            words = rng.choice(("TEXAS HOLD'EM", "PAYS 3 TO 2", "ANTE", "DEALER", "A K Q J 10", "POKER"))
            cv2.putText(picture, words, (y, x), rng.randrange(5), tall / 90, palette[2], 2, cv2.LINE_AA)
        doodle(rng, picture, doodles, rng.randint(0, 12), 70, palette)
    contrast = math.exp(rng.uniform(math.log(0.02), math.log(0.35)))
    return np.asarray(np.clip(picture * (1 + contrast * _grain(rng)[..., None]), 0, 255), np.uint8)
