"""Loops over bytes in the arena, in viper. They check no bounds: their callers' sizes are constants or checked."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32

PATCH_BYTES = const(2304)  # 16 by 24 cells of six bytes


@micropython.viper
def clear(arena: object, start: int, end: int) -> int:
    words = ptr32(arena)
    start >>= 2
    end >>= 2
    while start < end:
        words[start] = 0
        start += 1
    return 0


@micropython.viper
def even_out(arena: object, start: int) -> int:
    """Rescale a patch so that paper is 0 and colourless, and ink about 90, whatever the light was.

    Returns how it looked: paper's brightness << 16 | ink's brightness << 8 | the sharpest step between pixels.
    """
    data = ptr8(arena)
    paper = sharpest = 0
    ink = 255
    for row in range(4, 20):
        at = start + row * 96 + 24
        end = at + 48
        while at < end:
            level = data[at]
            if level > paper:
                paper = level
            if level < ink:
                ink = level
            if level - data[at + 1] > sharpest:
                sharpest = level - data[at + 1]
            at += 6
    blank = paper - ((paper - ink) >> 2)
    count = blue = red = 0
    for row in range(4, 20):
        at = start + row * 96 + 24
        end = at + 48
        while at < end:
            if data[at] >= blank:
                count += 1
                blue += data[at + 4]
                red += data[at + 5]
            at += 6
    gain = 24576 // (paper - ink + 12)
    _rescale(arena, start, 0 - gain, paper * gain)
    _rescale(arena, start + 1, 0 - gain, paper * gain)
    _rescale(arena, start + 2, 0 - gain, paper * gain)
    _rescale(arena, start + 3, 0 - gain, paper * gain)
    _rescale(arena, start + 4, gain, 16384 - blue // count * gain)
    _rescale(arena, start + 5, gain, 16384 - red // count * gain)
    return paper << 16 | ink << 8 | sharpest


@micropython.viper
def _rescale(arena: object, at: int, gain: int, offset: int) -> int:
    data = ptr8(arena)
    end = at + PATCH_BYTES
    while at < end:
        level = (data[at] * gain + offset) >> 8
        if level >> 7:
            level = 127 if level > 0 else 0
        data[at] = level
        at += 6
    return 0


@micropython.viper
def take_peak(arena: object, grid: object, sums: object) -> int:
    """Find the hottest place of the locator's output, and cool all nearby places that point at the same spot.

    `grid` is the first heat's offset, columns, rows, and a radius for something of the usual size. `sums` gets
    those places' total weight and their weighted outputs, with x and y counted from the grid's first place.
    Returns the heat.
    """
    data, shape, total = ptr8(arena), ptr32(grid), ptr32(sums)
    first, columns, rows = shape[0], shape[1], shape[2]
    at = best = first
    end, heat = first + 16 * columns * rows, 0
    while at < end:
        if data[at] > heat:
            heat, best = data[at], at
        at += 16
    best_row, best_column = ((best - first) >> 4) // columns, ((best - first) >> 4) % columns
    spot_x, spot_y = 32 * best_column + data[best + 1], 32 * best_row + data[best + 2]
    radius = shape[3] * (data[best + 3] + 8) // 72
    for output in range(8):
        total[output] = 0
    for row in range(best_row - 2, best_row + 3):
        for column in range(best_column - 2, best_column + 3):
            if row < 0 or row >= rows or column < 0 or column >= columns:
                continue
            at = first + 16 * (row * columns + column)
            off_x, off_y = 32 * column + data[at + 1] - spot_x, 32 * row + data[at + 2] - spot_y
            if off_x * off_x + off_y * off_y > radius * radius:
                continue
            weight = data[at] - heat + 12
            data[at] = 0
            if weight > 0:
                total[0] += weight
                for output in range(1, 8):
                    total[output] += weight * (data[at + output] - 64)
                total[1] += weight * 32 * column
                total[2] += weight * 32 * row
    return heat
