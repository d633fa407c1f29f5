"""Loops over bytes in the arena, in viper. They check no bounds: their callers do."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32


@micropython.viper
def clear(arena: object, at: int, end: int) -> int:
    words = ptr32(arena)
    at >>= 2
    while at < end >> 2:
        words[at] = 0
        at += 1
    return 0


@micropython.viper
def stretch(cells: object, end: int, black: int, gain: int) -> int:
    """Raise the contrast of some cells: of brightness from `black`, and of colour from grey."""
    data = ptr8(cells)
    at = part = 0
    while at < end:
        level = (data[at] - black) * gain if part < 4 else (data[at] - 128) * gain + 32768
        level >>= 8
        if level >> 8:
            level = 255 if level > 0 else 0
        data[at] = level
        at += 1
        part = part + 1 if part < 5 else 0
    return 0


@micropython.viper
def _rescale(at: int, gain: int, offset: int, arena: object) -> int:
    """One of the six bytes of each of a patch's cells."""
    data = ptr8(arena)
    end = at + 2304
    while at < end:
        level = (data[at] * gain + offset) >> 8
        if level >> 7:
            level = 127 if level > 0 else 0
        data[at] = level
        at += 6
    return 0


@micropython.viper
def even_out(arena: object, start: int) -> int:
    """Rescale a patch so that paper is 0 and colourless, and ink about 90, whatever the light was.

    Returns its exposure: paper's level << 16 | ink's level << 8 | the sharpest step between two pixels.
    """
    data = ptr8(arena)
    paper = sharpest = count = blue = red = 0
    ink = 255
    for cell in range(256):  # twice over the middle 8 by 16 cells: for the levels, then for the paper's tint
        at = start + 408 + (cell >> 3 & 15) * 96 + (cell & 7) * 6
        level = data[at]
        if cell < 128:
            if level > paper:
                paper = level
            if level < ink:
                ink = level
            if level - data[at + 1] > sharpest:
                sharpest = level - data[at + 1]
        elif level >= paper - ((paper - ink) >> 2):
            count += 1
            blue += data[at + 4]
            red += data[at + 5]
    gain = 24576 // (paper - ink + 12)
    for at in range(start, start + 4):
        _rescale(at, 0 - gain, paper * gain, arena)
    _rescale(start + 4, gain, 16384 - blue // count * gain, arena)
    _rescale(start + 5, gain, 16384 - red // count * gain, arena)
    return paper << 16 | ink << 8 | sharpest


@micropython.viper
def take_peak(arena: object, peak: object) -> int:
    """Find the hottest place of the locator's output, and cool the nearby places that point at the same spot.

    `peak` gives the first heat's offset, the grid's columns and places, and a radius for something of the
    usual size. Its next eight words get those places' total weight and their weighted outputs, with x and y
    counted from the grid's first place. Returns the heat.
    """
    data = ptr8(arena)
    words = ptr32(peak)
    at = best = words[0]
    end = at + 16 * words[2]
    heat = 0
    while at < end:
        if data[at] > heat:
            heat = data[at]
            best = at
        at += 16
    columns = words[1]
    radius = words[3] * (data[best + 3] + 8) // 72
    for output in range(4, 12):
        words[output] = 0
    for near in range(25):
        row = near // 5 - 2
        column = near % 5 - 2
        at = best + 16 * (row * columns + column)
        if at < 0 or at >= end or (at >> 4) % columns != (best >> 4) % columns + column:
            continue
        x = 32 * column + data[at + 1] - data[best + 1]
        y = 32 * row + data[at + 2] - data[best + 2]
        if x * x + y * y <= radius * radius:
            weight = data[at] - heat + 12
            data[at] = 0
            if weight > 0:
                words[4] += weight
                for output in range(1, 8):
                    words[4 + output] += weight * (data[at + output] - 64)
                words[5] += weight * 32 * ((at >> 4) % columns)
                words[6] += weight * 32 * ((at >> 4) // columns)
    return heat
