"""The convolution in viper. It defines the arithmetic, which `conv_thumb` and `conv_ulab` reproduce exactly.

One call computes 16 output channels over a grid of places. A place's window is some runs of adjacent
input bytes. Each byte is multiplied by 16 weights, packed two to a word so that one multiply does two
channels, and zero bytes are skipped. An output is the high byte of its 16-bit sum, or 0 if that is negative.
A network's last layer saturates instead: its sums are seldom far below zero, so a high byte of 128 to 191
is one that has passed 127, and becomes the plan's ceiling. For other layers the ceiling is 0.

`plan` is thirteen words. Its offsets and steps count bytes in `arena`:

    0 source           3 rows of places     6 length of a run        8, 9    source step between places, rows
    1 target           4 places in a row    7 step between runs      10, 11  target step between places, rows
    2 weights          5 runs in a window                           12      ceiling

The weights are eight words of bias, and then eight words for each byte of the window. The target is
aligned to words. A run is a multiple of 3 bytes long, or else a multiple of 16 and aligned too.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr32


@micropython.viper
def convolve(arena: object, plan: object) -> int:
    data, words, job = ptr8(arena), ptr32(arena), ptr32(plan)
    for row in range(job[3]):
        for place in range(job[4]):
            window = job[0] + row * job[9] + place * job[8]
            target = job[1] + row * job[11] + place * job[10]
            for pair in range(8):
                weight = (job[2] >> 2) + pair
                sums = words[weight]
                for run in range(job[5]):
                    at = window + run * job[7]
                    end = at + job[6]
                    while at < end:
                        weight += 8
                        sums += data[at] * words[weight]
                        at += 1
                low, high = (sums >> 8) & 255, (sums >> 24) & 255
                data[target + 2 * pair] = low if low < 128 else job[12] if low < 192 else 0
                data[target + 2 * pair + 1] = high if high < 128 else job[12] if high < 192 else 0
    return 0
