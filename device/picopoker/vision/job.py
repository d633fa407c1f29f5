"""A conversation with the camera. It does no I/O: whoever holds the connection fills its buffers."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    # Each round yields the patches that it wants, then the buffers that take them, then None.
    Steps = Generator[Any, None, Any]


class Job:
    """While `wanted` lists patches: fill `buffer` and `advance()` until it is None, then `next_round()`."""

    def __init__(self, steps: "Steps") -> None:
        self._steps = steps
        self.result: "Any" = None
        self.progress: "dict[str, int] | None" = None
        self.buffer: memoryview | None = None
        self.next_round()

    def advance(self) -> None:
        self.buffer = next(self._steps)

    def abandon(self) -> None:
        self._steps.close()

    def next_round(self) -> None:
        self.wanted: list[list[int]] = []
        try:
            self.wanted = next(self._steps)
        except StopIteration as end:
            self.result = end.value
        else:
            self.stage = "match" if self.wanted[0][6:] == [32, 48] else "locate"
            self.advance()
        self.wanted_bytes = sum([patch[6] * patch[7] for patch in self.wanted]) * 3 // 2
