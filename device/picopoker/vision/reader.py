"""The vision package's front door. Code that only loading or teaching needs is dropped after use."""

import os

from micropython import const

from picopoker.errors import InputError
from picopoker.modules import borrow, drop, load
from picopoker.vision import ARENA_BYTES
from picopoker.vision.explore import explore
from picopoker.vision.job import Job
from picopoker.vision.kernels import Network
from picopoker.vision.match import Matcher
from picopoker.vision.report import report
from picopoker.vision.search import Search

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps

_TAUGHT = const("picopoker.vision.taught")
_LESSON = const("picopoker.vision.lesson")


class Reader:
    """Reads photos with a pack and, if `taught_path` exists, a taught deck. It runs one job at a time."""

    def __init__(self, arena: bytearray, pack_path: str, taught_path: str) -> None:
        if len(arena) != ARENA_BYTES:
            raise ValueError("arena")
        file, templates, layers = borrow("picopoker.vision.pack").load(pack_path, memoryview(arena))
        self._matcher, self._taught_path = Matcher(Network(arena, file, layers), templates), taught_path
        self.search: Search | None = None  # the job's state, for `picopoker explain` to draw
        self._load_taught()

    def _load_taught(self) -> None:
        self.taught = self.lessons = 0
        self.warning: str | None = None
        self._matcher.likeness = self.search = None
        try:
            os.stat(self._taught_path)
            self.taught, self.lessons = load(_TAUGHT).load(self._taught_path, self._matcher)
        except OSError:  # nothing has been taught
            pass
        except InputError as error:
            self.warning = str(error)
        for module in (_TAUGHT, "picopoker.vision.pack"):
            drop(module)

    def _start(self, width: int, height: int) -> Search:
        for side in (width, height):
            if type(side) is not int or not 32 <= side <= 2048:
                raise InputError("a photo's sides must be 32 to 2048 pixels")
        self.search = Search(self._matcher, width, height)
        return self.search

    def read(self, width: int, height: int) -> Job:
        return Job(self._read(self._start(width, height)))

    def _read(self, search: Search) -> "Steps":
        yield from explore(search)
        self.search = None
        return report(search)

    def teach(self, width: int, height: int, cards: list[str]) -> Job:
        """Learn from a photo of these cards, given in reading order."""
        self._start(width, height)
        return Job(self._teach(cards))

    def _teach(self, cards: list[str]) -> "Steps":
        path, memory = self._taught_path, self._matcher.network.memory
        try:
            load(_TAUGHT)
            labels = yield from borrow(_LESSON).learn(self.search, cards, path)
            self.search = None  # its pieces lie all over the heap, and each open file needs 1.2 KB in one
            load(_TAUGHT).add_lesson(path, labels, memory)
        except Exception:
            self._load_taught()
            raise
        self._load_taught()
        return {"taught": self.taught}

    def undo_teaching(self) -> None:
        try:
            borrow(_TAUGHT).drop_last_lesson(self._taught_path, self._matcher.network.memory)
        finally:
            self._load_taught()

    def forget_teaching(self) -> None:
        if self.taught or self.warning:
            os.remove(self._taught_path)
        self._load_taught()
