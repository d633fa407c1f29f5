"""What else lies on a card table: chips, dice, papers and fingers. None of it may be read as a card."""

import math
from random import Random

import cv2
import numpy as np

from picopoker_host.camera import Pixels
from picopoker_host.training import textures
from picopoker_host.training.glyphs import Glyphs

_SIDE = 96
_IVORY = (238, 235, 222)
_SPOTS = {
    1: [0],
    2: [1, -1],
    3: [0, 1, -1],
    4: [1, -1, 2, -2],
    5: [0, 1, -1, 2, -2],
    6: [1, -1, 2, -2, 3, -3],
}


def _chip(rng: Random, glyphs: Glyphs) -> Pixels:
    colour = rng.choice(((200, 40, 35), (30, 130, 70), (25, 25, 30), _IVORY, textures.any_colour(rng)))
    trim = (40, 60, 150) if colour == _IVORY else _IVORY
    face, middle = np.full((_SIDE, _SIDE, 3), colour, np.uint8), (_SIDE // 2, _SIDE // 2)
    for start in range(0, 360, rng.choice((30, 45, 60))):
        cv2.ellipse(face, middle, (44, 44), 0, start, start + 15, trim, 9, cv2.LINE_AA)
    if rng.random() < 0.75:
        cv2.circle(face, middle, rng.randint(22, 33), _IVORY, -1, cv2.LINE_AA)
        ink = rng.choice(((20, 20, 20), colour))
        value = rng.choice(("1", "5", "10", "25", "50", "100", "500", "1000"))
        cv2.putText(face, value, (48 - 6 * len(value), 50), rng.randrange(5), 0.55, ink, 2, cv2.LINE_AA)
        textures.stamp(face, rng.choice(rng.choice(glyphs.suits)), ink, 48, 64, 16, 17)
    outline = np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.circle(outline, middle, 46, (255,), -1, cv2.LINE_AA)
    return np.dstack((face, outline))


def _die(rng: Random) -> Pixels:
    colour, ink = rng.choice(((_IVORY, (20, 20, 20)),) * 2 + ((textures.any_colour(rng), _IVORY),))
    face = np.full((_SIDE, _SIDE, 4), (*colour, 0), np.uint8)
    face[20:76, 20:76, 3] = 255
    for spot in _SPOTS[rng.randint(1, 6)]:
        x, y = ((0, 0), (1, 1), (1, -1), (1, 0))[abs(spot)]
        step = 16 if spot > 0 else -16
        cv2.circle(face, (48 + x * step, 48 + y * step), 6, (*ink, 255), -1, cv2.LINE_AA)
    return face


def pile(rng: Random, glyphs: Glyphs, photo: Pixels, owners: Pixels, card_height: float) -> None:
    """A few stacks of chips, or dice, which may cover cards."""
    u, side = rng.uniform, max(8, round(card_height * rng.uniform(0.35, 0.7)))
    x, y, squash = u(0, photo.shape[1]), u(0, photo.shape[0]), u(0.6, 1)
    dice = rng.random() < 0.25
    for _ in range(rng.randint(1, 5)):
        face = _die(rng) if dice else _chip(rng, glyphs)
        x, y, stacked = x + u(-1.2, 1.2) * side, y + u(-1.2, 1.2) * side, 1 if dice else rng.choice((1, 2, 6))
        for level in range(stacked):
            turned = cv2.warpAffine(face, cv2.getRotationMatrix2D((48, 48), u(0, 360), 1), (_SIDE, _SIDE))
            small = cv2.resize(turned, (side, round(side * squash)), interpolation=cv2.INTER_AREA)
            left, top = max(0, round(x)), max(0, round(y - level * side / 11))
            area = np.s_[top : top + len(small), left : left + side]
            small = small[: photo[area].shape[0], : photo[area].shape[1]]
            solid = small[..., 3] > 128
            photo[area][solid] = small[solid][:, :3] * (1 if level == stacked - 1 else u(0.6, 0.9))
            owners[area][solid] = 0


def paper(rng: Random, glyphs: Glyphs, photo: Pixels, card_height: float) -> None:
    """A note, a receipt or a box: pale, printed and about as large as a card."""
    u, level = rng.uniform, rng.uniform(190, 250)
    sheet = np.full((rng.randint(80, 260), rng.randint(80, 260), 3), level, np.uint8)
    inks = [(30, 30, 30), (30, 30, 30), textures.any_colour(rng)]
    for line in range(rng.randint(8, 40), len(sheet), rng.choice((10, 16, 30, 300))):
        words = "".join(rng.choices("abcdehilmnorstu   0123456789AKQJ", k=30))
        cv2.putText(sheet, words, (8, line), rng.randrange(4), u(0.3, 0.6), inks[0], 1, cv2.LINE_AA)
    textures.scribble(rng, sheet, rng.choice((0, 0, 4, 20)), 30, inks)
    textures.doodle(rng, sheet, glyphs.doodles, rng.choice((0, 0, 0, 2)), 70, inks)
    turn = cv2.getRotationMatrix2D((0, 0), u(0, 360), card_height / 200 * u(0.6, 1.8))
    turn[:, 2] = u(0, photo.shape[1]), u(0, photo.shape[0])
    cv2.warpAffine(sheet, turn, photo.shape[1::-1], photo, borderMode=cv2.BORDER_TRANSPARENT)


def fingers(
    rng: Random, photo: Pixels, owners: Pixels, card_height: float, x: float, y: float, count: int
) -> None:
    tone, angle = rng.uniform(90, 235), rng.uniform(0, math.pi)
    skin = (tone, tone * rng.uniform(0.68, 0.8), tone * rng.uniform(0.55, 0.68))
    length, width = round(card_height * 0.4), round(card_height * (0.14 if count == 1 else 0.1))
    for finger in range(count):
        aside = 2 * width * finger
        centre = round(x - aside * math.sin(angle)), round(y + aside * math.cos(angle))
        for ring in range(8):  # darker towards the rim, as a rounded thing is
            axes = length * (24 - ring) // 24, width * (12 - ring) // 12
            shade = [part * (0.72 + 0.04 * ring) for part in skin]
            cv2.ellipse(photo, centre, axes, math.degrees(angle), 0, 360, shade, -1, cv2.LINE_AA)
        cv2.ellipse(owners, centre, (length, width), math.degrees(angle), 0, 360, (0,), -1)
