"""Exercises each part in turn, naming its pin, so that a wiring mistake shows."""

import asyncio

from micropython import const

from picopoker.board import pins
from picopoker.board.display import SIDES
from picopoker.screens import Step

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.display import Displays
    from picopoker.board.parts import Buttons
    from picopoker.board.show import Show

STEP_MS = 700
POLL_SECONDS = 0.025
_BUTTON_POLLS = const(320)


def _every_pixel(panel: "Any") -> None:
    panel.fill(1)


def _name_chips(displays: "Displays") -> None:
    """Both chips show a picture sent in pages. Only an SSD1306 then shows one sent whole, in its place."""
    chosen = displays.paged
    try:
        for paged, chip in ((True, "sh1106"), (False, "ssd1306")):
            displays.paged = paged
            advice = ["as it is set"] if paged == chosen else ['Set "display"', f'to "{chip}"']
            for side in (0, 1):
                displays.put(side, ["#" + chip.upper()] + advice)
    finally:
        displays.paged = chosen


async def _displays(show: "Show") -> list[str]:
    print("Displays: each names its chip, which the display setting must match")
    _name_chips(show.displays)
    await asyncio.sleep(4 * STEP_MS / 1000)
    for side in (0, 1):
        show.displays.put(side, _every_pixel)
    await asyncio.sleep(STEP_MS / 1000)
    for side, (_, sda, scl) in enumerate(pins.DISPLAYS):
        show.displays.put(side, ["#" + SIDES[side].upper(), f"SDA GP{sda}", f"SCL GP{scl}"])
    await asyncio.sleep(3 * STEP_MS / 1000)
    return [f"No {SIDES[side]} display" for side in (0, 1) if not show.displays.attach(side)]


async def _announce(show: "Show", part: str, detail: str, leds: int = 0, hertz: int = 0) -> None:
    print(f"{part}: {detail}")
    await show.perform([Step(["#" + part], [detail], leds, STEP_MS // 2 if hertz else 0, hertz, STEP_MS)])


async def _wait_for(buttons: "Buttons", mask: int, down: bool) -> int:
    """The buttons that are held when one in `mask` goes down, or all of them are up, or time runs out."""
    for _ in range(_BUTTON_POLLS):
        if bool(buttons.held() & mask) == down:
            break
        await asyncio.sleep(POLL_SECONDS)
    return buttons.held()


async def _buttons(show: "Show", buttons: "Buttons") -> list[str]:
    if buttons.held():
        await _announce(show, "Buttons", "Let go of both")
    stuck = await _wait_for(buttons, 3, False)
    faults = []
    for place, side in enumerate(SIDES):
        own, name = 1 << place, f"GP{pins.BUTTONS[place]}"
        if stuck & own:
            faults.append(f"{name} stuck down")
            continue
        print(f"Press the {side} button: {name}")
        show.displays.draw(["#Press"], [f"the {side} button", name])
        held = await _wait_for(buttons, 3 & ~stuck, True) & ~stuck
        if held != own:
            faults.append(f"{side}: wrong pin" if held else f"{name} no press")
        await _wait_for(buttons, held, False)
    return faults


async def run(show: "Show", buttons: "Buttons") -> list[str]:
    """The faults that the board can sense. LEDs and the buzzer are for eyes and ears to check."""
    faults = await _displays(show)
    for place, pin in enumerate(pins.LEDS):
        await _announce(show, f"LED {place + 1}", f"GP{pin}", 1 << place)
    for hertz in (523, 784, 1047):
        await _announce(show, "Buzzer", f"GP{pins.BUZZER}", 0, hertz)
    faults += await _buttons(show, buttons)
    print("Self-test:", "; ".join(faults) or "displays and buttons work")
    verdict = ["#Faults"] if faults else ["#Passed"]
    await show.perform([Step(verdict, faults or ["Displays and", "buttons work"], hold_ms=6 * STEP_MS)])
    return faults
