"""A player's hand and forearm from above, with their shadow."""

from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from picopoker_host.films.table import Cutout

_SKINS = ((240, 200, 175), (222, 170, 135), (186, 130, 92), (120, 78, 54))
_SLEEVES = ((40, 52, 84), (150, 40, 44), (225, 225, 220), (30, 30, 32), (96, 110, 90))
# It is drawn upright, with the fingertips at the origin. The unit is a 200th of the frame's height.
_UNITS_A_FRAME = 200
_REACH = 300
_WRIST, _CUFF = 66, 104
# Each part is a line with round ends: from, to and width. The last five are the fingers and the thumb.
_PARTS = (
    ((1, _WRIST), (4, _REACH), 29),
    ((0, 42), (1, 52), 41),
    ((-14, 36), (-15, 3), 10),
    ((-4, 32), (-4, -4), 10),
    ((6, 34), (7, -1), 10),
    ((15, 40), (18, 11), 9),
    ((-13, 60), (-31, 33), 12),
)
_SLEEVE = ((-18, _CUFF), (22, _CUFF), (36, _REACH), (-26, _REACH))
_PIXELS_A_UNIT = 2
_MOST_DEGREES = 20
_SHADOW_BLUR = 7


def _drawn(skin: tuple[int, ...], sleeve: tuple[int, ...]) -> Image.Image:
    picture = Image.new("RGBA", (2 * _REACH * _PIXELS_A_UNIT,) * 2, (*skin, 0))
    draw = ImageDraw.Draw(picture)

    def at(x: float, y: float) -> tuple[float, float]:
        return (x + _REACH) * _PIXELS_A_UNIT, (y + _REACH) * _PIXELS_A_UNIT

    for start, end, width in _PARTS:
        draw.line([at(*start), at(*end)], skin, width * _PIXELS_A_UNIT)
        for x, y in (start, end):
            draw.ellipse([at(x - width / 2, y - width / 2), at(x + width / 2, y + width / 2)], skin)
    draw.polygon([at(*corner) for corner in _SLEEVE], sleeve)
    return picture.filter(ImageFilter.BoxBlur(1))


def draw_arm(dice: Random, frame_height: int) -> Cutout:
    """It comes from the bottom of the frame, and lies with its fingertips at the origin."""
    arm = _drawn(dice.choice(_SKINS), dice.choice(_SLEEVES))
    arm = arm.rotate(dice.uniform(-_MOST_DEGREES, _MOST_DEGREES), Image.Resampling.BILINEAR)
    left, top, right, bottom = arm.getbbox() or (0, 0, 1, 1)
    room = 6 * _SHADOW_BLUR * _PIXELS_A_UNIT
    corner = left - room - arm.width // 2, top - room - arm.height // 2
    arm = arm.crop((left - room, top - room, right + room, bottom))
    shape = arm.getchannel("A")
    # Darker towards its edges, it looks round.
    rounding = shape.filter(ImageFilter.GaussianBlur(3 * _PIXELS_A_UNIT)).point(
        lambda level: 110 + level * 0.57
    )
    arm = ImageChops.multiply(arm, Image.merge("RGBA", [rounding] * 3 + [Image.new("L", arm.size, 255)]))
    depth = dice.uniform(0.25, 0.55)
    shift = dice.randint(-room // 2, room // 2), dice.randint(0, room // 3)
    shade = shape.rotate(0, translate=shift).filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * _PIXELS_A_UNIT))
    picture = Image.new("RGBA", arm.size)
    picture.putalpha(shade.point(lambda level: level * depth))
    picture.alpha_composite(arm)
    scale = frame_height / (_UNITS_A_FRAME * _PIXELS_A_UNIT)
    size = round(picture.width * scale), round(picture.height * scale)
    picture = picture.resize(size, Image.Resampling.BILINEAR)
    return Cutout(picture, (round(corner[0] * scale), round(corner[1] * scale)))
