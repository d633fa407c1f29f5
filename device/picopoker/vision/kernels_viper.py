"""Loops over the arena. They define the arithmetic, which `kernels_thumb` reproduces exactly."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32


@micropython.viper
def clear(arena: object, at: int, end: int) -> int:
    """Both ends are multiples of 16."""
    words = ptr32(arena)
    at >>= 2
    while at < end >> 2:
        words[at] = 0
        at += 1
    return 0


@micropython.viper
def widen(arena: object, at: int, end: int, gain: int) -> int:
    """Spread the one-byte weights in a range's second half over all of it, two to a word, times a gain."""
    words = ptr32(arena)
    source = (at + end) >> 3
    at >>= 2
    end >>= 2
    lanes = 0xFF00FF
    zeros = 0x800080
    while source < end:
        four = words[source]
        words[at] = ((four & lanes) - zeros) * gain
        words[at + 1] = ((four >> 8 & lanes) - zeros) * gain
        at += 2
        source += 1
    return 0


@micropython.viper
def hottest(arena: object, at: int, end: int) -> int:
    """Where the first of the highest of every 16th byte is."""
    data = ptr8(arena)
    best = at
    while at < end:
        if data[at] > data[best]:
            best = at
        at += 16
    return best


@micropython.viper
def rescale(arena: object, at: int, gain: int, offset: int) -> int:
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
