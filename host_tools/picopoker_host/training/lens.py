"""What light and a phone's camera do to a scene."""

import math
from collections.abc import Iterable
from random import Random

import cv2
import numpy as np

from picopoker_host.camera import Pixels
from picopoker_host.training import textures

_COARSE = (80, 60)


def _spot(rng: Random, smallest: float, largest: float) -> textures.Field:
    y, x = np.ogrid[: _COARSE[1], : _COARSE[0]]
    across = (x - rng.uniform(0, _COARSE[0])) / rng.uniform(smallest, largest)
    down = (y - rng.uniform(0, _COARSE[1])) / rng.uniform(smallest, largest)
    return np.exp(-(across**2) - down**2).astype(np.float32)


def light(rng: Random, picture: Pixels, harshness: float) -> Pixels:
    """Uneven light, shadows, a colour cast and glare."""
    u, size = rng.uniform, picture.shape[1::-1]
    level = np.exp(textures.noise(rng, 3, 3, _COARSE) * u(0, 0.28) * harshness)
    if rng.random() < 0.3 * harshness:
        shade = np.clip(textures.noise(rng, 4, 3, _COARSE) * u(2, 25) - 2, 0, 1)
        level *= 1 - shade * u(0.2, 0.65)
    exposure = 1 + harshness * (rng.choices((u(0.7, 1.1), u(0.3, 0.9), u(1, 1.6)), (6, 3, 1))[0] - 1)
    warmth, green = (
        rng.gauss(0, spread * harshness * rng.choice((1, 1, 1, 2.5))) for spread in (0.09, 0.035)
    )
    gain = level[..., None] * np.exp(np.array([warmth, green, -warmth], np.float32)) * exposure
    veil = np.full_like(level, u(0, 28) * rng.random() * harshness)
    while rng.random() < 0.3 * harshness:
        veil += _spot(rng, 3, 20) * u(30, 190)
    gain *= np.clip(1 - veil[..., None] / 300, 0.1, 1)
    lit = cv2.multiply(picture, cv2.resize(cv2.convertScaleAbs(gain, alpha=128), size), scale=1 / 128)
    return np.asarray(
        cv2.add(lit, cv2.cvtColor(cv2.resize(cv2.convertScaleAbs(veil), size), cv2.COLOR_GRAY2RGB)), np.uint8
    )


def glint(rng: Random, picture: Pixels, centre: Iterable[float], radius: float) -> None:
    """A lamp's reflection, in which nothing shows."""
    x, y = centre
    spot = np.zeros(picture.shape[:2], np.uint8)
    cv2.circle(spot, (round(x), round(y)), round(radius), (255,), -1)
    softness = 1 + round(radius * rng.random())
    picture[:] = cv2.add(picture, cv2.cvtColor(cv2.blur(spot, (softness, softness)), cv2.COLOR_GRAY2RGB))


def expose(rng: Random, picture: Pixels, harshness: float) -> Pixels:
    """Soft focus, shake, sensor noise, sharpening, a tone curve and JPEG."""
    u = rng.uniform
    photo = cv2.GaussianBlur(picture, (0, 0), 0.35 + u(0, 1.1) * rng.random() * harshness)
    if rng.random() < 0.03 * harshness:  # out of focus
        photo = cv2.GaussianBlur(photo, (0, 0), u(1, 3))
    if rng.random() < 0.1 * harshness:
        path, angle = np.zeros((5, 5), np.float32), u(0, math.pi)
        x, y = round(2 * math.cos(angle)), round(2 * math.sin(angle))
        cv2.line(path, (2 - x // 2, 2 - y // 2), (2 + x, 2 + y), (1,))
        photo = cv2.filter2D(photo, -1, path / path.sum())
    strength = u(0, 18) * rng.random() * harshness
    speckle = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, (120, 160, 3), np.uint8)
    speckle = np.tile(speckle, (-(-photo.shape[0] // 120), -(-photo.shape[1] // 160), 1))
    photo = cv2.addWeighted(photo, 1, speckle[: photo.shape[0], : photo.shape[1]], strength / 128, -strength)
    if rng.random() < 0.4:
        amount = u(0.2, 1.2) * harshness
        photo = cv2.addWeighted(photo, 1 + amount, cv2.GaussianBlur(photo, (5, 5), 1.2), -amount, 0)
    tones = 255 * np.linspace(0, 1, 256) ** math.exp(rng.gauss(0, 0.22) * harshness)
    photo = cv2.LUT(photo, tones.round().astype(np.uint8))
    _, jpeg = cv2.imencode(
        ".jpg", cv2.cvtColor(photo, cv2.COLOR_RGB2BGR), (cv2.IMWRITE_JPEG_QUALITY, rng.randint(60, 95))
    )
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)
