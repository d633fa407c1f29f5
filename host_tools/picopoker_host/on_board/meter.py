"""Times the app's stages and samples its heap. The host calls the public functions."""

import gc
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

import micropython
from machine import freq
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

spent: "dict[str, int]" = {}
answered: "dict[str, int]" = {}  # `spent` at the last byte of an answer: what follows belongs to the show
_stage, _since = "wire", ticks_us()
_first_kernel = False
_kernel: "Any" = None  # in place of the reader's own, `_convolve`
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


def _measured(function: "Any", stage: str, job: "Any" = None) -> "Any":
    def measured(*arguments: object) -> "Any":
        global _first_kernel
        left = enter(stage or job.stage)
        _first_kernel = True
        try:
            return function(*arguments)
        finally:
            if _kernel is _counted_convolve:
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


def _with_kernel(step: "Any") -> "Any":
    """The reader's own is put back after each step, so that nothing here holds its code in the heap."""

    def swapped() -> None:
        global _convolve
        from picopoker.vision import kernels

        if _convolve:  # one step may call another
            step()
            return
        _convolve, kernels.convolve = kernels.convolve, _kernel
        try:
            step()
        finally:
            kernels.convolve, _convolve = _convolve, None

    return swapped if _kernel else step


def attach(connection: "Any") -> int:
    """Only the core is wrapped, as all else comes and goes. Returns the clock's frequency."""
    from picopoker.board.display import Displays
    from picopoker.sight import Sight

    read, write = Sight.read, connection.write

    def measured_read(*arguments: "Any") -> "Any":
        job: Any = read(*arguments)
        job.advance = _measured(_with_kernel(job.advance), "", job)
        job.next_round = _measured(_with_kernel(job.next_round), "decide")
        return job

    def noted_write(self: object, data: bytes) -> "Any":
        enter(_stage)
        answered.update(spent)
        if _kernel is _counted_convolve:
            heap()
        return write(self, data)

    Sight.read, connection.write = measured_read, noted_write  # type: ignore[method-assign,assignment]
    Displays.put = _measured(Displays.put, "display")  # type: ignore[method-assign]
    return int(freq())


def take() -> "dict[str, int]":
    """Microseconds by stage, from the last call to the last answer."""
    taken = dict(answered)
    answered.clear()
    spent.clear()
    return taken


def as_shipped() -> None:
    global _kernel
    _kernel = None


def sample() -> None:
    """Sample the heap at each stage's peak, and count the kernel's work. Both distort the times."""
    global _kernel
    _kernel = _counted_convolve


def use_dot() -> None:
    global _kernel
    from picopoker.vision import conv_ulab

    conv_ulab.places_at_once = 4
    _kernel = conv_ulab.convolve


def game_heap() -> None:
    from picopoker.runtime import scenes

    scenes.free_all()
    heap()
