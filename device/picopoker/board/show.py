"""Plays steps on the displays, the LEDs and the buzzer."""

import asyncio
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.board.display import Displays
from picopoker.board.parts import Buzzer, Leds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.notices import Notices
    from picopoker.screens import Step, Steps

_DEFAULT_HERTZ = const(880)


class Show:
    def __init__(self, settings: "dict[str, Any]", notices: "Notices") -> None:
        self.displays = Displays(settings["display"], notices)
        self.leds = Leds()
        self.buzzer = Buzzer(settings["buzzer"])

    def hush(self) -> None:
        self.buzzer.sound(0)
        self.leds.light(0)

    async def step(self, step: "Step", pace: int = 100) -> None:
        start = ticks_ms()
        self.leds.light(step.leds)
        self.displays.draw(step.left, step.right)
        if step.beep_ms and pace:
            self.buzzer.sound(step.hertz or _DEFAULT_HERTZ)
            await asyncio.sleep(step.beep_ms * pace / 100_000)
            self.buzzer.sound(0)
        await asyncio.sleep(max(0, step.hold_ms * pace // 100 - ticks_diff(ticks_ms(), start)) / 1000)

    async def perform(self, steps: "Steps", pace: int = 100) -> None:
        for step in steps:
            await self.step(step, pace)
