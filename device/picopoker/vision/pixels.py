"""Loops over bytes in the arena, in viper. They check no bounds: their callers do."""

import micropython
from micropython import const

from picopoker.vision.kernels import hottest, rescale

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32


@micropython.viper
def stretch(cells: object, end: int, black: int, gain: int) -> int:
    """Raise the contrast of some cells: of brightness from `black`, and of colour from grey.

    A gain below zero makes a negative, with its colours kept.
    """
    data = ptr8(cells)
    at = part = 0
    tint = gain if gain > 0 else 0 - gain
    while at < end:
        level = (data[at] - black) * gain if part < 4 else (data[at] - 128) * tint + 32768
        level >>= 8
        if level >> 8:
            level = 255 if level > 0 else 0
        data[at] = level
        at += 1
        part = part + 1 if part < 5 else 0
    return 0


def invert(cells: memoryview) -> None:
    stretch(cells, len(cells), 255, -256)


@micropython.viper
def has_colour(cells: object, end: int) -> int:
    data = ptr8(cells)
    at = 5
    while at < end:
        if data[at] > 130 or data[at] < 126:
            return 1
        at += 18
    return 0


@micropython.viper
def even_out(arena: object, start: int) -> int:
    """Rescale a patch so that paper is 0 and colourless, and ink about 90, whatever the light was.

    Returns its exposure: paper's level << 16 | ink's level << 8 | the sharpest step between two pixels.
    """
    data = ptr8(arena)
    paper = sharpest = count = blue = red = 0
    ink = 255
    middle = start + 408  # 8 by 16 cells, in rows of 16
    for row in range(middle, middle + 1536, 96):
        at = row
        while at < row + 48:
            level = data[at]
            if level > paper:
                paper = level
            if level < ink:
                ink = level
            if level - data[at + 1] > sharpest:
                sharpest = level - data[at + 1]
            at += 6
    palest = paper - ((paper - ink) >> 2)
    for row in range(middle, middle + 1536, 96):
        at = row
        while at < row + 48:
            if data[at] >= palest:
                count += 1
                blue += data[at + 4]
                red += data[at + 5]
            at += 6
    gain = 24576 // (paper - ink + 12)
    for at in range(start, start + 4):
        rescale(arena, at, 0 - gain, paper * gain)
    rescale(arena, start + 4, gain, 16384 - blue // count * gain)
    rescale(arena, start + 5, gain, 16384 - red // count * gain)
    return paper << 16 | ink << 8 | sharpest


def is_blurred(exposure: int) -> bool:
    """Whether a patch takes over four pixels to go from paper to ink."""
    paper, ink, sharpest = exposure >> 16, exposure >> 8 & 255, exposure & 255
    return 4 * sharpest < paper - ink


@micropython.viper
def add_enlarged(arena: object, fine: int, coarse: int, columns: int, rows: int) -> int:
    """Add to each place of a map the place that covers it in a map of half the scale. No byte passes 254."""
    words = ptr32(arena)
    for row in range(rows):
        target = (fine >> 2) + 8 * row * (columns + 1)
        first = (coarse >> 2) + 8 * (row >> 1) * (columns + 3 >> 1)
        for column in range(columns):
            source = first + 8 * (column >> 1)
            end = target + 8
            while target < end:
                if words[source]:
                    words[target] += words[source]
                source += 1
                target += 1
    return 0


@micropython.viper
def take_peak(arena: object, peak: object) -> int:
    """Find the hottest place of the locator's output, and cool the nearby places that point at the same spot.

    `peak` gives the first heat's offset, the grid's columns and places, and a radius for something of the
    usual size. Its next eight words get those places' total weight and their weighted outputs, with x and y
    counted from the grid's first place. Returns the heat.
    """
    data = ptr8(arena)
    words = ptr32(peak)
    end = words[0] + 16 * words[2]
    best = int(hottest(arena, words[0], end))
    heat = data[best]
    columns = words[1]
    best_row = (best >> 4) // columns
    best_column = (best >> 4) - best_row * columns
    radius = words[3] * (data[best + 3] + 8) // 72
    for output in range(4, 12):
        words[output] = 0
    for row in range(-2, 3):
        for column in range(-2, 3):
            at = best + 16 * (row * columns + column)
            if at < 0 or at >= end or best_column + column < 0 or best_column + column >= columns:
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
                    words[5] += weight * 32 * (best_column + column)
                    words[6] += weight * 32 * (best_row + row)
    return heat
