"""The LEDs, the buzzer and the buttons. With nothing wired to their pins, all of this still runs."""

import asyncio
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import PWM, Pin
from micropython import const

from picopoker.board import pins

_POLL_SECONDS = 0.025  # longer than a contact bounces
_LONG_PRESS_POLLS = const(30)
_SHORTEST_PRESS_MS = const(25)
_HALF_DUTY = const(32768)


class Leds:
    def __init__(self) -> None:
        self._pins = [Pin(number, Pin.OUT, value=0) for number in pins.LEDS]
        self.onboard = Pin("LED", Pin.OUT)

    def light(self, mask: int) -> None:
        """Bit 0 is the leftmost."""
        for pin in self._pins:
            pin.value(mask & 1)
            mask >>= 1


class Buzzer:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._pin = Pin(pins.BUZZER, Pin.OUT, value=0)
        self._pwm = PWM(self._pin, freq=1000, duty_u16=0) if kind == "passive" else None

    def sound(self, hertz: int) -> None:
        """0 is silence. An active buzzer has one pitch of its own."""
        if self._pwm:
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(_HALF_DUTY if hertz else 0)
        elif self._kind == "active":
            self._pin.value(1 if hertz else 0)


class Buttons:
    def __init__(self) -> None:
        self._left, self._right = (Pin(number, Pin.IN, Pin.PULL_UP) for number in pins.BUTTONS)
        self._stale = 3
        self._down = self._down_ms = self._unseen = 0
        for pin in (self._left, self._right):
            pin.irq(self._note_edge)

    def _note_edge(self, _: object) -> None:
        """A whole press may fall between two looks, while the board loads a scene or reads a frame."""
        held, now = self.held(), ticks_ms()
        if not self._down:
            self._down_ms = now
        elif not held and ticks_diff(now, self._down_ms) >= _SHORTEST_PRESS_MS:
            self._unseen = self._down & ~self._stale
        self._down = held and held | self._down

    def held(self) -> int:
        """Bit 0 is the left button and bit 1 the right."""
        return int(3 - self._left.value() - 2 * self._right.value())

    async def press(self) -> tuple[int, bool]:
        """The buttons of the next press, and whether it was long: that is known before they are let go.

        A button counts only once it has been seen up, so one that is stuck does not block the other.
        """
        pressed = polls = self._unseen = 0
        self._stale &= self.held()
        while polls < _LONG_PRESS_POLLS:
            await asyncio.sleep(_POLL_SECONDS)
            held = self.held()
            self._stale &= held
            held &= ~self._stale
            if held:
                pressed |= held
                polls += 1
            elif pressed or self._unseen:
                return pressed or self._unseen, False
        self._stale |= pressed
        return pressed, True
