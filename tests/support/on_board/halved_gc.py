"""Stands in for `gc` on the Unix port, whose objects are twice as large as the board's.

Scenes are budgeted in the board's bytes. With this port's own count, one would load where it has no room.
"""

import gc
import sys
from gc import collect, disable, enable, mem_alloc, threshold  # noqa: F401


def mem_free():
    return gc.mem_free() // 2


sys.modules["gc"] = sys.modules[__name__]
