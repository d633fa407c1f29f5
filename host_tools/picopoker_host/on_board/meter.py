"""Times the app's stages and samples its heap. The host calls the public functions, through sockets.py."""

import gc
import sys
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

import micropython
from machine import freq
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_KERNELS = const("picopoker.vision.kernels")

spent: "dict[str, int]" = {}
sampling = False
ready_ms = own_heap = 0
_stage, _since = "wire", ticks_us()
_first_kernel = False
_convolve: "Any" = None


def enter(stage: str) -> str:
    """Charges the microseconds so far to the last stage, and returns that."""
    global _stage, _since
    left = _stage
    spent[left] = spent.get(left, 0) + ticks_diff(ticks_us(), _since)
    _stage, _since = stage, ticks_us()
    return left


def heap() -> None:
    left = enter("wire")
    gc.collect()
    print("@heap", left)
    micropython.mem_info()  # type: ignore[attr-defined]
    enter(left)


def _measured(method: "Any", stage: str | None) -> "Any":
    def measured(owner: "Any") -> None:
        global _first_kernel
        left = enter(stage or owner.stage)
        _first_kernel = True
        method(owner)
        if sampling:
            heap()
        enter(left)

    return measured


def _counted_convolve(arena: bytearray, plan: "Any") -> None:
    global _first_kernel
    if _first_kernel:
        _first_kernel = False
        heap()
    left = enter("kernel")
    _convolve(arena, plan)
    enter(left)
    spent["multiply-adds"] = spent.get("multiply-adds", 0) + 16 * plan[3] * plan[4] * plan[5] * plan[6]


def attach() -> "dict[str, int]":
    global _convolve
    job, panel = sys.modules["picopoker.vision.job"].Job, sys.modules["ssd1306"].SSD1306
    job.advance = _measured(job.advance, None)
    job.next_round = _measured(job.next_round, "decide")
    panel.show = _measured(panel.show, "display")
    _convolve = sys.modules[_KERNELS].convolve
    ulab = "picopoker.vision.match_viper" not in sys.modules
    return {"ready_ms": ready_ms, "stand_in_heap": own_heap, "hertz": freq(), "ulab": ulab}


def _use(convolve: object) -> None:
    global sampling
    sampling = convolve is _counted_convolve
    sys.modules[_KERNELS].convolve = convolve  # type: ignore[attr-defined]


def as_shipped() -> None:
    _use(_convolve)


def sample() -> None:
    """Sample the heap at each stage's peak, and count the kernel's work. Both distort the times."""
    _use(_counted_convolve)


def use_dot() -> None:
    from picopoker.vision import conv_ulab

    conv_ulab.places_at_once = 16
    _use(conv_ulab.convolve)
