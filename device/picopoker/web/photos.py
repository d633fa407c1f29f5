"""Feeds uploads to the card reader. A photo holds the lock from its first request to its last."""

import asyncio
import gc
import json
import os
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.errors import InputError, Refusal
from picopoker.runtime import pieces, scenes
from picopoker.storage import files
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from picopoker.notices import Notices
    from picopoker.play import Play
    from picopoker.sight import Sight
    from picopoker.vision.job import Job
    from picopoker.web.connection import Connection

    class Watching(Protocol):
        """Takes the photos that are frames: `hear` a first request, and `see` its reading."""

        def hear(self, given: dict[str, Any]) -> None: ...

        def see(self, asked: dict[str, Any], reading: dict[str, Any]) -> None: ...


# How long a photo may be silent while something waits for the lock, and while nothing does.
ABANDONED_MS = 3000
_FORGOTTEN_MS = const(20_000)
_LONGEST_RUN_MS = const(50)  # before the buttons, the show and other phones are served
_MOST_CARDS_A_PIECE = const(6)
_MAX_WAITING = const(2)
_MAX_WAIT_MS = const(10_000)
_OF_A_FRAME = ("width", "height", "watcher", "picture")


def _encode(answer: "dict[str, Any]") -> list[bytes]:
    """A round's answer, or a hand's, is short enough for one piece, which takes a fraction of the time."""
    if len(answer.get("result", {}).get("cards", ())) <= _MOST_CARDS_A_PIECE:
        try:
            return [json.dumps(answer, separators=(",", ":")).encode()]
        except MemoryError:
            pass
    return pieces.encode(answer)


def _as_reply(answer: "dict[str, Any]") -> Reply:
    reply = Reply(scenes.retrying(lambda: _encode(answer)))
    reply.keeps_its_place = True
    return reply


class Photos:
    watching: "Watching"

    def __init__(self, play: "Play", notices: "Notices", new_sight: "Callable[[], Sight]") -> None:
        self._play, self._notices, self._new_sight = play, notices, new_sight
        self.sight: Sight | None = None  # until `working_sight` has succeeded
        self._asked: dict[str, Any] | None = None  # the first request of the photo that holds the lock
        self._job: Job | None = None
        self._counts: Sequence[int] = ()  # that the game expects: a second try may have set the game down
        # Each round has its own number, so a repeated upload cannot pass for the next one.
        self._round = int.from_bytes(os.urandom(2), "big")
        self._uploading = self._second_try = False
        self._heard = self._waiting = 0
        scenes.droppers.append(self._set_game_down)
        scenes.last_resorts.append(self._set_deck_down)

    def _set_game_down(self) -> None:
        if self._asked:
            self._play.set_down()

    def _set_deck_down(self) -> None:
        if self.sight:
            self.sight.set_deck_down()

    def working_sight(self) -> "Sight":
        """If the heap is too short for it now, the next call tries again."""
        if not (self.sight or "pack" in self._notices.lines):
            try:
                self.sight = scenes.retrying(self._new_sight)
                self._check_deck()
            except MemoryError:
                raise
            except Exception as error:  # a corrupt pack, or a failing flash
                self._notices.post("pack", f"Photos are off: {error}. Flash again. Typed hands work.")
        if not self.sight:
            raise Refusal(503, "photos_off", self._notices.lines["pack"])
        return self.sight

    def warm_up(self) -> None:
        if self.sight:
            self.sight.warm_up()

    def _check_deck(self) -> None:
        if warning := self.working_sight().warning:
            self._notices.post("deck", warning)
        else:
            self._notices.clear("deck")

    def store(self, change: "Callable[[], None]") -> None:
        """Run a step that may write the taught deck."""
        try:
            change()
        except OSError as error:
            line = f"{files.cause(error)}: the taught deck is unchanged."
            self._notices.post("deck", line)
            raise Refusal(507, "storage_full", line)
        self._check_deck()

    def _end_job(self) -> None:
        job, self._job = self._job, None
        if job:
            job.abandon()

    def give_up(self) -> None:
        """Free all that the photo holds, and the lock."""
        if self._asked:
            self._asked = None
            self._play.lock.give_back()
            self._end_job()

    def give_up_if_silent(self) -> None:
        if self._job and not self._uploading:
            patience = ABANDONED_MS if self._play.lock.waiting or self._waiting else _FORGOTTEN_MS
            if ticks_diff(ticks_ms(), self._heard) >= patience:
                self.give_up()

    async def wait_for_the_end(self) -> None:
        if self._asked:
            async with self._play.lock:
                pass

    async def _wait_for_other_photos(self) -> None:
        start = ticks_ms()
        self._waiting += 1
        try:
            while self._asked:
                # The photo in hand may need a place to finish on.
                if self._waiting > _MAX_WAITING or ticks_diff(ticks_ms(), start) > _MAX_WAIT_MS:
                    raise Refusal(503, "busy", "The board is busy with another photo. Try again in a moment")
                await asyncio.sleep(0.05)
        finally:
            self._waiting -= 1

    def _start_job(self) -> None:
        asked, sight = self._asked, self.working_sight()
        assert asked
        scenes.wipe_scratch()
        if asked.get("teach") is not None:
            self._job = sight.teach(asked["width"], asked["height"], asked["teach"], asked)
        else:
            letters, watch = self._play.choices["letters"], self._play.watch
            window = watch.window if watch and "watcher" in asked else ()
            self._job = sight.read(asked["width"], asked["height"], letters, self._counts, window)

    async def _reply(self, busy_ms: int) -> Reply:
        job, asked = self._job, self._asked
        assert job
        assert asked
        self._round, self._heard = self._round + 1, ticks_ms()
        answer = {"id": self._round, "wanted": job.wanted, "ms": busy_ms}
        if job.wanted:
            answer["progress"] = job.progress
            return _as_reply(answer)
        reading, job, self._job = job.result, None, None
        scenes.wipe_scratch()  # the move may need the reader's room
        if "watcher" in asked:
            gc.collect()  # or what the watch keeps would lie strewn among the reader's garbage
        answer["result"] = {} if asked.get("unseen") else reading
        reply = _as_reply(answer)  # first, as nothing may fail once a move is made
        if "watcher" in asked:
            scenes.retrying(lambda: self.watching.see(asked, reading))
        self._asked = None
        try:
            if asked.get("unseen"):
                await self._play.act(asked["unseen"], {"reading": reading})
        finally:
            self._play.lock.give_back()
        return reply

    async def begin(self, request: "Connection") -> Reply:
        asked = await request.json()
        if type(asked.get("width")) is not int or type(asked.get("height")) is not int:
            raise InputError("Give the photo's width and height as whole numbers", "bad_size")
        if not isinstance(asked.get("unseen", ""), str):
            raise InputError('"unseen" names the action that takes the reading')
        if "watcher" in asked:
            asked = {key: asked.get(key) for key in _OF_A_FRAME}
            scenes.retrying(lambda: self.watching.hear(asked))
        if "letters" in asked:
            self._play.choices["letters"] = asked["letters"]
        if asked.get("teach") is not None and asked.get("once") is None:
            asked["once"] = object()  # so that a second try does not store the lesson again
        await self._wait_for_other_photos()
        await self._play.lock.take()
        self._asked, self._second_try, start = asked, False, ticks_ms()
        try:
            self._counts = self._play.game.card_counts() if self._play.game else ()
            scenes.retrying(self._start_job)
            return await self._reply(ticks_diff(ticks_ms(), start))
        except BaseException:
            self.give_up()
            raise

    def _is_current(self, request: "Connection") -> bool:
        return bool(self._job) and not self._uploading and request.path == f"/photo/{self._round}"

    async def _feed(self, request: "Connection") -> int:
        """Returns the milliseconds that the board spent reading."""
        job, busy_ms, pause_at = self._job, 0, _LONGEST_RUN_MS
        assert job
        while (buffer := job.buffer) is not None:
            await request.fill(buffer)
            start = ticks_ms()
            job.advance()
            busy_ms += ticks_diff(ticks_ms(), start)
            if busy_ms >= pause_at:
                pause_at = busy_ms + _LONGEST_RUN_MS
                await asyncio.sleep(0)
        start = ticks_ms()
        self.store(job.next_round)
        return int(busy_ms + ticks_diff(ticks_ms(), start))

    async def _start_over(self, request: "Connection") -> None:
        """The client only cuts what it is asked for, so it need not know."""
        self._second_try = True
        self._end_job()
        scenes.free_all()
        await request.discard()
        scenes.retrying(self._start_job)

    async def upload(self, request: "Connection") -> Reply:
        if not (self._job and self._is_current(request)):
            raise Refusal(409, "photo_gone", "The board is not waiting for that upload. Send the photo again")
        if request.unread != self._job.wanted_bytes:
            raise InputError(f"This upload must be {self._job.wanted_bytes} bytes, not {request.unread}")
        self._uploading = True
        try:
            try:
                return await self._reply(await self._feed(request))
            except MemoryError:
                if self._second_try or not self._asked:
                    raise
            await self._start_over(request)
            return await self._reply(0)
        except BaseException:
            self.give_up()
            raise
        finally:
            self._uploading = False

    async def leave(self, request: "Connection") -> Reply:
        if self._is_current(request):
            self.give_up()
        return Reply([b"{}"])
