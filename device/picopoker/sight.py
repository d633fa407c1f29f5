"""What the board knows of cards, as plain data, and the jobs that use it. Their code comes and goes."""

import gc
import os

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.runtime import scenes
from picopoker.runtime.processor import IS_THUMB
from picopoker.runtime.scenes import Scene
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.vision.job import Job, Steps
    from picopoker.vision.reader import Reader
    from picopoker.vision.search import Search

READING = Scene("picopoker.vision", code_kb=13, work_kb=17, spans_requests=True)
PACK = Scene("picopoker.vision.pack", code_kb=3, work_kb=2, needs=(READING,))
FLASH_MAP = Scene("picopoker.loader.flash_map", code_kb=1, work_kb=3)
LESSON = Scene("picopoker.teaching.lesson", code_kb=2, work_kb=20, needs=(READING,))
DECK = Scene("picopoker.teaching.deck", code_kb=8, work_kb=12, needs=(PACK,))
_REVISION_MASK = const(0xFFFFFF)  # enough to tell one deck from another, and a small integer


class Sight:
    """Reads photos with a pack and, if `deck_path` exists, a taught deck. It runs one job at a time."""

    def __init__(self, arena: bytearray, pack_path: str, deck_path: str) -> None:
        self._arena, self._deck_path = arena, deck_path
        self.search: Search | None = None  # the job's state, for `picopoker explain` to draw
        self._last_lesson: object = None  # its `once`, until it is taken back
        self._is_stale = True  # whether the deck must be read from its file before the next job
        with PACK:
            from picopoker.vision import pack

            self._pack = pack.load(pack_path, memoryview(arena))
            if IS_THUMB:
                with FLASH_MAP:
                    self._pack["extents"] = pack.extents(self._pack)
            import picopoker.vision.reader  # noqa: F401 - all of the scene, for the first photo
        self._load_deck()

    def _reader(self) -> "Reader":
        """Only inside a scene. It may hold the pack's file open."""
        from picopoker.vision.reader import Reader

        return Reader(self._arena, self._pack, self._likeness)

    def _load_deck(self, is_after_a_lesson: bool = False) -> None:
        self.taught = self.lessons = self.course_step = self.deck_revision = 0
        self.warning: str | None = None
        self._likeness: Any = None
        self._spares = b""
        self._outdated: list[int] = []
        if files.exists(self._deck_path):
            try:
                scenes.retrying(lambda: self._study_deck(is_after_a_lesson))
            except InputError as error:
                self.warning = str(error)
        self._is_stale = False

    def set_deck_down(self) -> None:
        """Give up the heap that its glyphs take."""
        self._likeness, self._is_stale = None, True

    def catch_up(self) -> None:
        """Load the deck, if it was set down or there was no room for it. That needs the arena."""
        if self._is_stale:
            self._load_deck()

    def _study_deck(self, is_after_a_lesson: bool) -> None:
        with DECK, self._reader() as reader:
            from picopoker.teaching.deck import changes, looks, pictures

            labels = pictures.check(self._deck_path, memoryview(self._arena))
            features = looks.Features(self._deck_path, labels, reader.matcher)
            self.taught = len(features.numbers)
            self.lessons = len({labels[number][pictures.LESSON] for number in features.numbers})
            self.course_step = changes.course_step(labels)
            self.deck_revision = features.checksum & _REVISION_MASK
            self._likeness, self._spares = looks.load(labels, features, reader.matcher)
            if is_after_a_lesson:
                self._outdated = looks.outdated(labels, features, memoryview(self._arena))

    def deck_facts(self) -> "dict[str, object]":
        return {"revision": self.deck_revision, "step": self.course_step, "damaged": bool(self.warning)}

    def warm_up(self) -> None:
        """Load the reader now, so that the next photo need not wait for it."""
        if READING not in scenes.loaded:
            READING.enter(working=False)  # the game's view stays until there is a photo
            try:
                import picopoker.vision.reader  # noqa: F401
            finally:
                READING.leave()
            gc.collect()

    def _job(self, scene: Scene, steps: "Steps") -> "Job":
        self.catch_up()
        with scene:
            from picopoker.vision.job import Job

            return Job(steps)

    def read(
        self,
        width: int,
        height: int,
        letters: str | None = None,
        expected: "Sequence[int]" = (),
        window: "Sequence[int]" = (),
    ) -> "Job":
        """`expected` has the numbers of cards that would be no surprise. Another brings a closer look.

        A `window` is the only part to read: left, top, right and bottom.
        """
        job = self._job(READING, self._reading(width, height, letters, expected, window))
        assert self.search
        job.progress = self.search.progress
        return job

    def _reading(
        self, width: int, height: int, letters: str | None, expected: "Sequence[int]", window: "Sequence[int]"
    ) -> "Steps":
        with READING, self._reader() as reader:
            self.search = reader.start(width, height)
            if window:
                self.search.narrow(*window)
            try:
                return (yield from reader.read(self.search, letters, expected))
            finally:
                self.search = None

    def teach(self, width: int, height: int, cards: object, options: "dict[str, Any] | None" = None) -> "Job":
        """Learn from a photo of these cards. docs/protocol.md has the options."""
        return self._job(LESSON, self._teaching(width, height, parse(cards), options or {}))

    def _teaching(self, width: int, height: int, cards: list[int], options: "dict[str, Any]") -> "Steps":
        with LESSON:
            from picopoker.teaching.lesson import learn  # first, while the heap has blocks for an import

            with self._reader() as reader:
                reader.matcher.likeness = None  # so that no earlier lesson, right or wrong, bears on this one
                learnt = yield from learn(reader.start(width, height), cards, options)
        del learn, reader  # so that their code can make way
        with DECK:
            from picopoker.teaching.deck import changes

            once, path, memory = options.get("once"), self._deck_path, memoryview(self._arena)
            self.set_deck_down()
            if once is None or once != self._last_lesson:  # or else it has been stored
                cards, may_begin = [cards[place] for place in learnt], options.get("together") is not True
                scenes.retrying(lambda: changes.add_lesson(path, cards, memory, may_begin, self._spares))
                self._last_lesson = once
            self._load_deck(True)  # in the scene, or a second try would load the reader again
            if self._outdated:
                self.set_deck_down()
                scenes.retrying(lambda: changes.replace(path, self._outdated, memory))
                self._load_deck()
        return {"taught": self.taught, "learnt": learnt} if options.get("at") else {"taught": self.taught}

    def _note_taking_back(self) -> None:
        """It is done, so a shortage must not make it look refused."""
        self._last_lesson, self._is_stale = None, True
        try:
            self._load_deck()
        except MemoryError:
            pass

    def undo_teaching(self) -> None:
        self.set_deck_down()
        with DECK:
            from picopoker.teaching.deck import changes

            scenes.retrying(lambda: changes.undo_lesson(self._deck_path, memoryview(self._arena)))
        self._note_taking_back()

    def forget_teaching(self) -> None:
        if files.exists(self._deck_path):
            os.remove(self._deck_path)
        self._note_taking_back()
