"""What a propped phone adds to a scene: shake, changes of exposure, and noise."""

import functools
import math
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picopoker_host.films.table import Size

_NOISE = (2, 6)  # the standard deviation, in levels
_LEAST_NOISE_SHARE = 0.25  # that is left in a thumbnail, as the page averages only 4x4 pixels
_SHAKE = (0.0003, 0.0015)  # either way, in frame widths
_SHAKE_HERTZ = (0.3, 7)
_EXPOSURE = (0.75, 1.1)
_EXPOSURE_STEP = 0.15  # either way from that, as when automatic exposure hunts
_EXPOSURE_MS, _SETTLING_MS = 3000, 400
_FLICKER = 0.01
_GRAIN_SAMPLES = 1 << 23  # enough for 1920x1080, from many starting places


@functools.cache
def _grain() -> NDArray[np.float32]:
    """Drawing fresh noise would take longer than all the rest of a frame."""
    return np.random.default_rng(0).standard_normal(_GRAIN_SAMPLES, np.float32)


class Sensor:
    """A `harshness` of 0 is a perfect camera."""

    def __init__(self, dice: Random, size: Size, harshness: float) -> None:
        self._seed, self._size, self._harshness = dice.random(), size, harshness
        self._noise, self._shake = dice.uniform(*_NOISE) * harshness, dice.uniform(*_SHAKE) * harshness
        self._exposure = dice.uniform(*_EXPOSURE)
        self._waves = [(dice.uniform(*_SHAKE_HERTZ), dice.uniform(0, math.tau)) for _ in range(4)]

    def _gain(self, ms: float, dice: Random) -> float:
        step, since = divmod(ms, _EXPOSURE_MS)
        before, after = (Random(self._seed + number).uniform(-1, 1) for number in (step, step + 1))
        hunting = _EXPOSURE_STEP * (before + (after - before) * min(1, since / _SETTLING_MS))
        return 1 + self._harshness * (self._exposure * (1 + hunting) + dice.gauss(0, _FLICKER) - 1)

    def expose(self, scene: Image.Image, ms: float, size: Size) -> Image.Image:
        dice, most = Random(f"{self._seed} {ms}"), self._shake * scene.width
        waves = [math.sin(math.tau * hertz * ms / 1000 + phase) for hertz, phase in self._waves]
        left, top = most * (1 + sum(waves[:2]) / 2), most * (1 + sum(waves[2:]) / 2)
        box = left, top, min(left - 2 * most, 0) + scene.width, min(top - 2 * most, 0) + scene.height
        pixels = np.asarray(scene.resize(size, Image.Resampling.BICUBIC, box), np.float32)
        pixels *= self._gain(ms, dice)
        noise = self._noise * max(size[0] / self._size[0], _LEAST_NOISE_SHARE)
        start = dice.randrange(_GRAIN_SAMPLES - pixels.size)
        pixels += noise * _grain()[start : start + pixels.size].reshape(pixels.shape)
        return Image.fromarray(pixels.clip(0, 255, pixels).astype(np.uint8))
