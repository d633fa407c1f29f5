"""Feeds uploads to the card reader, one photo at a time, since there is one arena."""

import asyncio
import os
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.board import storage
from picopoker.errors import InputError
from picopoker.web.connection import Refusal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.notices import Notices
    from picopoker.web.connection import Connection

ABANDONED_MS = 3000
_MAX_WAITING = const(2)
_MAX_WAIT_MS = const(10_000)
_BUSY = "The board is busy with another photo. Try again in a moment"


class Photos:
    """`reader` is None if it could not be loaded, and the notice "pack" says why."""

    def __init__(self, reader: "Any", notices: "Notices") -> None:
        self.reader = reader
        self._notices = notices
        self._job: Any = None
        # Each round has its own number, so a repeated upload cannot pass for the next one.
        self._round = int.from_bytes(os.urandom(2), "big")
        self._uploading = False
        self._heard = self._waiting = 0

    def check_deck(self) -> None:
        if self.reader and self.reader.warning:
            self._notices.post("deck", self.reader.warning)
        else:
            self._notices.clear("deck")

    def _busy(self) -> bool:
        recent = 0 <= ticks_diff(ticks_ms(), self._heard) < ABANDONED_MS
        return self._uploading or (self._job is not None and recent)

    async def take_turn(self) -> None:
        """Wait for another phone's photo to be finished or abandoned."""
        if not self.reader:
            raise Refusal(503, self._notices.lines["pack"])
        start = ticks_ms()
        self._waiting += 1
        try:
            if self._waiting > _MAX_WAITING:  # the photo in hand needs a socket to finish on
                raise Refusal(503, _BUSY)
            while self._busy():
                if ticks_diff(ticks_ms(), start) > _MAX_WAIT_MS:
                    raise Refusal(503, _BUSY)
                await asyncio.sleep(0.05)
        finally:
            self._waiting -= 1
        self._job = None

    def _ask(self, job: "Any") -> "dict[str, Any]":
        self._round += 1
        self._heard = ticks_ms()
        if job.wanted:
            self._job = job
            return {"id": self._round, "wanted": job.wanted}
        return {"id": self._round, "wanted": [], "result": job.result}

    async def start(self, width: "Any", height: "Any", lesson: "Any") -> "dict[str, Any]":
        if type(width) is not int or type(height) is not int:
            raise InputError("Give the photo's width and height as whole numbers")
        await self.take_turn()
        if lesson is None:
            return self._ask(self.reader.read(width, height))
        return self._ask(self.reader.teach(width, height, lesson))

    async def upload(self, number: int, body: "Connection") -> "dict[str, Any]":
        job = self._job
        if job is None or number != self._round:
            raise Refusal(409, "The board is not waiting for that upload. Send the photo again")
        if body.unread != job.wanted_bytes:
            raise InputError(f"This upload must be {job.wanted_bytes} bytes, not {body.unread}")
        self._job, self._uploading = None, True
        try:
            while (buffer := job.buffer) is not None:
                await body.fill(buffer)
                job.advance()
            self.store(job.next_round)
        finally:
            self._uploading = False
        return self._ask(job)

    def store(self, change: "Any") -> None:
        """Run a step that may write the taught deck."""
        try:
            change()
        except OSError as error:
            line = f"{storage.cause(error)}: the taught deck is unchanged."
            self._notices.post("deck", line)
            raise Refusal(507, line)
        self.check_deck()
