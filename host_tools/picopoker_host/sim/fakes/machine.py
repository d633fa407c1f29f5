"""Pins, PWM and I2C that tell `listeners` what a logic analyser would see."""

import errno

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

# Called with ("pin", number, level), ("tone", number, hertz or 0) and ("i2c", bus, bytes).
listeners: "list[Callable[..., None]]" = []
grounded: set[int] = set()
# The address that answers on each bus.
panels = {0: 0x3C, 1: 0x3C}

_FREE_PINS = list(range(23)) + list(range(26, 29))


def _tell(*event: object) -> None:
    for listener in listeners:
        listener(*event)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, number: int | str, mode: int = IN, pull: int = 0, *, value: int = 0) -> None:
        if number != "LED" and number not in _FREE_PINS:
            raise ValueError("invalid pin")
        self.number, self._mode, self._pull, self._level = number, mode, pull, value

    def irq(self, handler: object) -> None:
        """Nothing here keeps the board from its looks at the pins for long."""

    def value(self, level: int | None = None) -> int:
        if self._mode == Pin.IN:
            return int(self._pull == Pin.PULL_UP and self.number not in grounded)
        if level is not None and level != self._level:
            self._level = level
            _tell("pin", self.number, level)
        return self._level


class PWM:
    def __init__(self, pin: Pin, *, freq: int, duty_u16: int) -> None:
        self._pin, self._hertz, self._heard = pin, freq, 0
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._hertz = hertz

    def duty_u16(self, duty: int) -> None:
        heard = self._hertz if duty else 0
        if heard != self._heard:
            self._heard = heard
            _tell("tone", self._pin.number, heard)


class I2C:
    def __init__(self, bus: int, *, sda: Pin, scl: Pin, freq: int, timeout: int = 50_000) -> None:
        if int(sda.number) % 4 != 2 * bus or int(scl.number) % 4 != 2 * bus + 1:
            raise ValueError("bad SDA or SCL pin")
        self._bus = bus

    def writeto(self, address: int, data: bytes) -> None:
        if panels.get(self._bus) != address:
            raise OSError(errno.EIO, "no acknowledgement")
        _tell("i2c", self._bus, bytes(data))

    def writevto(self, address: int, parts: "Iterable[bytes]") -> None:
        self.writeto(address, b"".join(bytes(part) for part in parts))
