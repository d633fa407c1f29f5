"""Picks the fastest convolution that this runtime has. All three give the same bytes."""

import sys

# The top bits of an .mpy's version name the processor: 4 to 8 are the Thumb ones, and 0 has no native code.
_processor = getattr(sys.implementation, "_mpy", 0) >> 10 & 15
if 4 <= _processor <= 8:
    from picopoker.vision.conv_thumb import convolve
elif _processor:
    from picopoker.vision.conv_viper import convolve
else:
    from picopoker.vision.conv_ulab import convolve

__all__ = ["convolve"]
