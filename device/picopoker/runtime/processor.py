"""Which machine code this MicroPython runs, so that each kernel can be chosen to suit."""

import sys

from micropython import const

# As py/persistentcode.h packs them into `sys.implementation._mpy`.
_ARCHITECTURE_SHIFT = const(10)
_ARCHITECTURE_MASK = const(0b1111)
_ARMV6M = const(4)
_ARMV7EMDP = const(8)

_architecture = getattr(sys.implementation, "_mpy", 0) >> _ARCHITECTURE_SHIFT & _ARCHITECTURE_MASK
HAS_NATIVE_CODE = _architecture != 0
IS_THUMB = _ARMV6M <= _architecture <= _ARMV7EMDP
