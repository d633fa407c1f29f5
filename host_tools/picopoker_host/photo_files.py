"""Opens a photo of any size within a gigabyte of memory, or says in one line why not."""

from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from picopoker.errors import InputError

SHORTEST_SIDE, LONGEST_SIDE = 32, 2048  # of what the board takes
# A JPEG is decoded at reduced size. A PNG takes 4 bytes a pixel, and WebP's decoder 16.
_JPEG_MEGAPIXELS, _PNG_MEGAPIXELS, _OTHER_MEGAPIXELS = 250, 180, 51
_PROGRESSIVE_MEGABYTES = 750
_WHOLE_PIXELS = 25_000_000  # up to here a photo is decoded whole, as the page does it
_BAND_PIXELS = 4_000_000

Image.MAX_IMAGE_PIXELS = None  # the limits above take its place


def _limit(stored: Image.Image) -> tuple[str, int]:
    """What kind of file this is, and how many megapixels of that kind fit."""
    if not isinstance(stored, JpegImageFile):
        return str(stored.format), _PNG_MEGAPIXELS if stored.format == "PNG" else _OTHER_MEGAPIXELS
    if not stored.info.get("progressive"):
        return "JPEG", _JPEG_MEGAPIXELS
    # Its decoder holds two bytes for every sample, whatever size it is asked for.
    samples = [across * down for _, across, down, _ in stored.layer]
    return "progressive JPEG", min(
        _JPEG_MEGAPIXELS, _PROGRESSIVE_MEGABYTES * max(samples) // (2 * sum(samples))
    )


def _shrinkage(size: tuple[int, int]) -> int:
    """The power of two by which the camera will divide its sides."""
    factor = 1
    while max(size) // factor > LONGEST_SIDE:
        factor *= 2
    return factor


def _check_size(stored: Image.Image, path: Path) -> None:
    kind, limit = _limit(stored)
    sides = f"{path} is {stored.width}x{stored.height} pixels"
    if round(stored.width * stored.height / 1e6) > limit:
        raise InputError(f"{sides}, and the limit for this {kind} is {limit} megapixels: save a smaller copy")
    if min(stored.size) < SHORTEST_SIDE:
        raise InputError(f"{sides}, too small to show a card: each side needs at least {SHORTEST_SIDE}")
    if min(stored.size) // _shrinkage(stored.size) < SHORTEST_SIDE:
        raise InputError(f"{sides}, too long and narrow to read: crop it to the cards")


def _in_rgb(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:  # a canvas reads transparent pixels as black
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "black"), photo.convert("RGBA"))
    return photo.convert("RGB")


def _shrunk(stored: Image.Image) -> Image.Image:
    """At the camera's size, made a band at a time so that no second full copy is ever held."""
    factor = _shrinkage(stored.size)
    size = stored.width // factor, stored.height // factor
    stored.draft(None, size)
    factor = stored.width // size[0]
    small, rows = Image.new("RGB", size), max(1, _BAND_PIXELS // (stored.width * factor))
    for top in range(0, small.height, rows):
        band = stored.crop((0, top * factor, small.width * factor, (top + rows) * factor))
        small.paste(_in_rgb(band).reduce(factor), (0, top))
    small.getexif()[ExifTags.Base.Orientation] = stored.getexif().get(ExifTags.Base.Orientation, 1)
    return small


def open_photo(path: Path) -> Image.Image:
    """The upright photo in RGB. A very large one is already scaled down."""
    try:
        with Image.open(path) as stored:
            _check_size(stored, path)
            is_large = stored.width * stored.height > _WHOLE_PIXELS
            return _in_rgb(ImageOps.exif_transpose(_shrunk(stored) if is_large else stored))
    except UnidentifiedImageError:
        raise InputError(f"{path} is not a JPEG, PNG or WebP image (save HEIC as JPEG first)") from None
    except (OSError, SyntaxError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None
    except MemoryError:
        raise InputError(f"there is not enough memory to open {path}: save a smaller copy") from None
