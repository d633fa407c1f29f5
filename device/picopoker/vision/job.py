"""A conversation with the camera. It does no I/O: whoever holds the connection fills its buffers."""

from micropython import const

from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    # Each round yields the patches that it wants, then the buffers that take them, then None.
    Steps = Generator[Any, None, Any]

_SHORTEST_SIDE = const(32)
_LONGEST_SIDE = const(2048)


def check_size(width: object, height: object) -> None:
    for side in (width, height):
        if type(side) is not int or not _SHORTEST_SIDE <= side <= _LONGEST_SIDE:
            raise InputError("a photo's sides must be %d to %d pixels" % (_SHORTEST_SIDE, _LONGEST_SIDE))


def size_of(patch: list[int]) -> int:
    return patch[6] * patch[7] * 3 // 2


class Job:
    """While `wanted` lists patches: fill `buffer` and `advance()` until it is None, then call `next_round()`."""

    def __init__(self, steps: "Steps") -> None:
        self._steps = steps
        self.result: "Any" = None
        self.buffer: memoryview | None = None
        self.next_round()

    def advance(self) -> None:
        self.buffer = next(self._steps)

    def next_round(self) -> None:
        self.wanted: list[list[int]] = []
        try:
            self.wanted = next(self._steps)
        except StopIteration as end:
            self.result = end.value
        else:
            self.stage = "match" if self.wanted[0][6:] == [32, 48] else "locate"
            self.advance()
        self.wanted_bytes = sum(size_of(patch) for patch in self.wanted)
