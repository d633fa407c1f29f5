"""A patch in half its bytes: sixteen levels, from the least to the most of its brightness and of each colour.

A camera's noise is coarser than that. It lets the flash hold a deck, what Undo needs, and a new copy of both.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8

SQUEEZED_BYTES = const(1158)
_RANGE_BYTES = const(6)  # the least and the most of each channel come first
_CELLS = const(384)
_CELL_BYTES = const(6)
_LAST_BRIGHTNESS = const(3)  # its place in a cell. Cb and Cr follow
_TOP_LEVEL = const(15)


@micropython.viper
def squeeze(patch: object, squeezed: object) -> int:
    values = ptr8(patch)
    out = ptr8(squeezed)
    for channel in range(_RANGE_BYTES // 2):
        out[2 * channel] = 255
        out[2 * channel + 1] = 0
    for cell in range(_CELLS):
        for place in range(_CELL_BYTES):
            least = 2 * (place - _LAST_BRIGHTNESS) if place > _LAST_BRIGHTNESS else 0
            value = values[cell * _CELL_BYTES + place]
            if value < out[least]:
                out[least] = value
            if value > out[least + 1]:
                out[least + 1] = value
    for cell in range(_CELLS):
        for place in range(_CELL_BYTES):
            least = 2 * (place - _LAST_BRIGHTNESS) if place > _LAST_BRIGHTNESS else 0
            at = cell * _CELL_BYTES + place
            span = out[least + 1] - out[least]
            level = ((values[at] - out[least]) * _TOP_LEVEL + (span >> 1)) // span if span else 0
            at = _RANGE_BYTES + (at >> 1)
            out[at] = out[at] | level if place & 1 else level << 4
    return 0


@micropython.viper
def expand(squeezed: object, patch: object) -> int:
    levels = ptr8(squeezed)
    values = ptr8(patch)
    for cell in range(_CELLS):
        for place in range(_CELL_BYTES):
            least = 2 * (place - _LAST_BRIGHTNESS) if place > _LAST_BRIGHTNESS else 0
            at = cell * _CELL_BYTES + place
            both = levels[_RANGE_BYTES + (at >> 1)]
            level = both & _TOP_LEVEL if place & 1 else both >> 4
            span = levels[least + 1] - levels[least]
            values[at] = levels[least] + (level * span + _TOP_LEVEL // 2) // _TOP_LEVEL
    return 0
