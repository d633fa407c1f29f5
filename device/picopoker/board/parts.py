"""The LEDs, the buzzer and the buttons. With nothing wired to their pins, all of this still runs."""

import asyncio

from machine import PWM, Pin
from micropython import const

from picopoker.board import pins

_POLL_SECONDS = 0.025  # longer than a contact bounces
_LONG_PRESS_POLLS = const(30)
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

    def held(self) -> int:
        """Bit 0 is the left button and bit 1 the right."""
        return int(3 - self._left.value() - 2 * self._right.value())

    async def press(self) -> tuple[int, bool]:
        """The buttons of the next press, and whether it was long: that is known before they are let go.

        A button counts only once it has been seen up, so one that is stuck does not block the other.
        """
        pressed = polls = 0
        while polls < _LONG_PRESS_POLLS:
            await asyncio.sleep(_POLL_SECONDS)
            held = self.held()
            self._stale &= held
            held &= ~self._stale
            if held:
                pressed |= held
                polls += 1
            elif pressed:
                return pressed, False
        self._stale |= pressed
        return pressed, True
