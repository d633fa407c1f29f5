"""A phone's view of a display, for an independent QR decoder."""

import math
from random import Random

import numpy as np
import pypdfium2
import zxingcpp
from PIL import Image, ImageFilter

_ZOOM = 4  # camera pixels to a display's
_GLASS, _LIT = 18, 235
_SIDE = 640


def two_coloured(pixels):
    """The top 16 rows of such a panel stand two rows apart from the others."""
    return np.insert(pixels, [16, 16], False, axis=0)


def photograph(pixels, blur, tilt, seed):
    """On dark glass. `blur` is a standard deviation in the display's pixels, and `tilt` is in degrees."""
    rng = Random(seed)
    dot = np.ones((_ZOOM, _ZOOM))
    dot[0] *= 0.6  # the gaps between pixels
    dot[:, 0] *= 0.6
    face = Image.fromarray((_GLASS + (_LIT - _GLASS) * np.kron(pixels, dot)).astype(np.uint8))

    def turn(angle):
        return np.array(
            [[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]]
        )

    def move(x, y):
        return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])

    bearing, lean = rng.uniform(0, math.tau), math.radians(tilt)
    distance = 4.5 * face.width  # about 10 cm
    leaning = np.array([[1, 0, 0], [0, math.cos(lean), 0], [0, math.sin(lean) / distance, 1]])
    view = move(_SIDE / 2, _SIDE / 2) @ turn(bearing + rng.uniform(-0.3, 0.3)) @ leaning @ turn(-bearing)
    back = np.linalg.inv(view @ move(-face.width / 2, -face.height / 2))
    seen = face.transform(
        (_SIDE, _SIDE), Image.PERSPECTIVE, (back / back[2, 2]).flat[:8], Image.BILINEAR, fillcolor=_GLASS
    ).filter(ImageFilter.GaussianBlur(blur * _ZOOM))
    noise = np.random.default_rng(seed).normal(0, 3, (_SIDE, _SIDE))
    return np.clip(np.asarray(seen) + noise, 0, 255).astype(np.uint8)


def scan(picture):
    """Without the light-on-dark reading that only some phones try."""
    found = zxingcpp.read_barcode(picture, formats=zxingcpp.QRCode, try_invert=False)
    return found.text if found else None


def scan_pdf(path):
    """The codes on its first page, from left to right, at 100 dots an inch."""
    picture = pypdfium2.PdfDocument(path.read_bytes())[0].render(100 / 72).to_pil()
    return [
        code.text for code in sorted(zxingcpp.read_barcodes(picture), key=lambda c: c.position.top_left.x)
    ]
