"""The phone page's part, played with Pillow: decode a photo and cut the patches that the board asks for.

It knows nothing about cards. The page does the same arithmetic, so both upload the same bytes.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from picopoker_host.photo_files import LONGEST_SIDE
from picopoker_host.photo_files import open_photo as open_photo

OUTSIDE = 128.0
_SUBSAMPLES = ((0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75))

Pixels = NDArray[np.uint8]


def _halve(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    if not (height and width):
        return pixels[::2, ::2]
    return np.asarray(Image.fromarray(pixels).reduce(2, (0, 0, 2 * width, 2 * height)))


def _bilinear(pixels: Pixels, x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
    height, width = pixels.shape[:2]
    inside = (x >= 0) & (x <= width) & (y >= 0) & (y <= height)
    x, y = np.clip(x - 0.5, 0, width - 1), np.clip(y - 0.5, 0, height - 1)
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, width - 1), np.minimum(top + 1, height - 1)
    across, down = (x - left)[..., None], (y - top)[..., None]
    upper = pixels[top, left] * (1 - across) + pixels[top, right] * across
    lower = pixels[bottom, left] * (1 - across) + pixels[bottom, right] * across
    return np.where(inside[..., None], upper * (1 - down) + lower * down, OUTSIDE)


def to_cells(rgb: NDArray[np.floating]) -> Pixels:
    """Each 2x2 block of pixels as six bytes: four of brightness in reading order, then Cb and Cr."""
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    planes = [luma[..., row::2, column::2] for row in (0, 1) for column in (0, 1)]
    for tint in (0.564 * (blue - luma), 0.713 * (red - luma)):
        planes.append(128 + sum(tint[..., row::2, column::2] for row in (0, 1) for column in (0, 1)) / 4)
    return np.asarray(np.clip(np.floor(np.stack(planes, axis=-1) + 0.5), 0, 255), np.uint8)


class Camera:
    """A photo, halved until it fits `LONGEST_SIDE`, that can be cut at any place, angle and zoom."""

    def __init__(self, photo: Image.Image) -> None:
        pixels = np.asarray(photo)
        while max(pixels.shape[:2]) > LONGEST_SIDE:
            pixels = _halve(pixels)
        self.height, self.width = pixels.shape[:2]
        self._levels = [pixels]

    @property
    def photo(self) -> Image.Image:
        return Image.fromarray(self._levels[0])

    def sample(self, patch: Sequence[int]) -> NDArray[np.float64]:
        """The RGB pixels of one patch: `[x, y, across x, across y, down x, down y, width, height]`.

        The corner and the two steps from pixel to pixel are in 256ths of a photo pixel.
        """
        x, y, across_x, across_y, down_x, down_y, width, height = patch
        step_squared = max(across_x**2 + across_y**2, down_x**2 + down_y**2)
        level = 0
        while (512 << level) ** 2 <= step_squared:
            level += 1
        while len(self._levels) <= level:
            self._levels.append(_halve(self._levels[-1]))
        rows, columns = np.mgrid[:height, :width]
        total = np.zeros((height, width, 3))
        for across, down in _SUBSAMPLES:
            total += _bilinear(
                self._levels[level],
                (x + (columns + across) * across_x + (rows + down) * down_x) / (256 << level),
                (y + (columns + across) * across_y + (rows + down) * down_y) / (256 << level),
            )
        return total / 4

    def cut(self, patches: Iterable[Sequence[int]]) -> bytes:
        """The body of one upload."""
        return b"".join(to_cells(self.sample(patch)).tobytes() for patch in patches)
