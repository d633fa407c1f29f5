"""The vision package's front door."""

from micropython import const

from picopoker import ARENA_BYTES, open_file
from picopoker.errors import InputError
from picopoker.vision import job  # noqa: F401 - so that loading the reader loads all that a photo needs
from picopoker.vision.explore import explore
from picopoker.vision.kernels import Network
from picopoker.vision.likeness import Likeness
from picopoker.vision.match import Matcher
from picopoker.vision.report import report
from picopoker.vision.search import SHORTEST_SIDE, Search

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.vision.job import Steps
    from picopoker.vision.pack import Pack


class Reader:
    """Lives for one job. What outlives it is plain data: the `pack`, and a taught deck's `likeness`."""

    def __init__(self, arena: bytearray, pack: "Pack", likeness: "tuple[Any, ...] | None" = None) -> None:
        if len(arena) != ARENA_BYTES:
            raise ValueError("arena")
        extents = pack.get("extents")
        self._file = None if extents else open_file(pack["path"])
        self.matcher = Matcher(Network(arena, self._file, extents), pack)
        if likeness:
            self.matcher.likeness = Likeness(*likeness)

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._file:
            self._file.close()

    def start(self, width: int, height: int) -> Search:
        for side in (width, height):
            if type(side) is not int or not SHORTEST_SIDE <= side <= 2048:
                raise InputError("a photo's sides must be 32 to 2048 pixels", "bad_size")
        return Search(self.matcher, width, height)

    def read(self, search: Search, letters: str | None, expected: "Sequence[int]") -> "Steps":
        yield from explore(search, expected)
        return report(search, letters)
