"""Plays steps on the displays, the LEDs and the buzzer, in a task of its own so that the server goes on."""

import asyncio
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.board.display import Displays
from picopoker.board.parts import Buzzer, Leds
from picopoker.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from picopoker.notices import Notices

    Steps = Iterable[tuple[Any, Any, int, int, int, int]]

_NOTICE_MS = const(4000)
_DEFAULT_HERTZ = const(880)


class Show:
    """After any steps come the notices that are new, then the steps that `rest` gives."""

    def __init__(self, buzzer: str, notices: "Notices", rest: "Callable[[], Steps]") -> None:
        self.displays = Displays(notices)
        self.leds = Leds()
        self.buzzer = Buzzer(buzzer)
        self.playing = self.noticing = False
        self._notices, self._rest = notices, rest
        self._task: asyncio.Task[None] | None = None

    def play(self, steps: "Steps" = (), pace: int = 100) -> "asyncio.Task[None]":
        """Replace whatever is playing."""
        self.stop()
        self.playing = bool(steps)
        self._task = asyncio.create_task(self._run(steps, pace))
        return self._task

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self.playing = self.noticing = False
        self.buzzer.sound(0)
        self.leds.light(0)

    async def perform(self, steps: "Steps", pace: int = 100) -> None:
        for left, right, leds, beep_ms, hertz, hold_ms in steps:
            start = ticks_ms()
            self.leds.light(leds)
            self.displays.draw(left, right)
            if beep_ms and pace:
                self.buzzer.sound(hertz or _DEFAULT_HERTZ)
                await asyncio.sleep(beep_ms * pace / 100_000)
                self.buzzer.sound(0)
            await asyncio.sleep(max(0, hold_ms * pace // 100 - ticks_diff(ticks_ms(), start)) / 1000)

    async def _run(self, steps: "Steps", pace: int) -> None:
        notices = self._notices
        try:
            await self.perform(steps, pace)
        except Exception as error:  # the hand is scored already, and the page has it
            self.buzzer.sound(0)
            print("picopoker: the show stopped:", repr(error))
        steps = ()  # they may hold a game's modules in RAM
        self.playing = False
        self.leds.light(0)
        while notices.unshown:
            self.noticing = True
            line = notices.lines[notices.unshown.pop(0)]
            await self.perform(borrow("picopoker.board.messages").steps("Notice", line, _NOTICE_MS))
        self.noticing = False
        await self.perform(self._rest())
        if notices.unshown:  # a display came loose just now
            self._task = None
            self.play()
