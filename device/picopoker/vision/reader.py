"""The vision package's front door."""

import os

from micropython import const

from picopoker.vision.job import Job, check_size
from picopoker.vision.match import Matcher
from picopoker.vision.pack import Pack, PackError
from picopoker.vision.report import report
from picopoker.vision.search import Search

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps


class Reader:
    """Reads photos with a pack and, if `taught_path` exists, a taught deck. It runs one job at a time."""

    def __init__(self, arena: bytearray, pack_path: str, taught_path: str) -> None:
        self._matcher, self._taught_path = Matcher(Pack(arena, pack_path)), taught_path
        self.search: Search | None = None  # the job's state, for `picopoker explain` to draw
        self._load_taught()

    def _load_taught(self) -> None:
        self.taught = self.lessons = 0
        self.warning: str | None = None
        self._matcher.templates.forget()
        try:
            os.stat(self._taught_path)
        except OSError:
            return
        from picopoker.vision import taught

        try:
            self.taught, self.lessons = taught.load(self._taught_path, self._matcher)
        except PackError as error:
            self.warning = str(error)

    def read(self, width: int, height: int) -> Job:
        return Job(self._read(self._start(width, height)))

    def _start(self, width: int, height: int) -> Search:
        check_size(width, height)
        self.search = Search(self._matcher, width, height)
        return self.search

    def _read(self, search: Search) -> "Steps":
        yield from search.run()
        self.search = None
        return report(search)

    def teach(self, width: int, height: int, cards: list[str]) -> Job:
        """Learn from a photo of these cards, given in reading order."""
        return Job(self._teach(self._start(width, height), cards))

    def _teach(self, search: Search, cards: list[str]) -> "Steps":
        from picopoker.vision import lesson

        yield from lesson.learn(search, cards, self._taught_path)
        self.search = None
        self._load_taught()
        return {"taught": self.taught}

    def undo_teaching(self) -> None:
        from picopoker.vision import taught

        taught.drop_last_lesson(self._taught_path, self._matcher.pack.memory)
        self._load_taught()

    def forget_teaching(self) -> None:
        if self.taught or self.warning:
            os.remove(self._taught_path)
        self._load_taught()
