"""The two OLED panels, either of which may be missing or come loose."""

import framebuf
from machine import I2C, Pin
from micropython import const
from ssd1306 import SSD1306_I2C

from picopoker.board import pins
from picopoker.runtime import stack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from picopoker.notices import Notices

SIDES = ("left", "right")
_WIDTH = const(128)
_HEIGHT = const(64)
_COLUMNS = const(16)
_ROWS = const(6)
_ROW_PITCH = const(11)
_TIGHT_ROWS = const(8)
_TIGHT_PITCH = const(8)
_BUS_HERTZ = const(400_000)
# A write to a bus that is held low waits this long, and every picture looks for a missing panel.
_PROBE_TIMEOUT_US = const(500)
_PICTURE_TIMEOUT_US = const(50_000)  # the radio's interrupts count towards it
# What a panel forgets when it loses power, but for being switched off first, which would flicker.
# An SH1106 skips 0x20 and 0x8D, and takes their arguments for a column, which each picture sets again.
_WAKE_UP = const(b"\x20\x00\xa1\xc8\xda\x12\xd9\xf1\xdb\x30\x81\xff\x8d\x14\xaf")
_NO_OPERATION = const(b"\x80\xe3")
# These two let an SSD1306 show pages too, as the self-test needs.
_BY_PAGES = const(b"\x20\x02\x40")  # and no scrolling, which is what an SH1106 makes of the other way
_BY_SCREENS = const(b"\x20\x00")
_FIRST_PAGE = const(0xB0)
_COLUMN_LOW = const(0x00)
_COLUMN_HIGH = const(0x10)
# Four bits, each made twice as tall.
_DOUBLED = const(b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff")


def _is_large(line: str) -> bool:
    return line.startswith("#")


def _rows(lines: list[str]) -> int:
    return sum(2 if _is_large(line) else 1 for line in lines)


def _small(lines: list[str]) -> list[str]:
    return [line[1:] if _is_large(line) else line for line in lines if line.strip("# ")]


def _merge(left: list[str], right: list[str], beat: int) -> list[str]:
    """Both screens on one panel, in smaller letters if need be. If that fails, `beat` alternates them."""
    for lines in (_small(left) + [line for line in right if line.strip("# ")], _small(left + right)):
        if _rows(lines) <= _TIGHT_ROWS:
            return lines
    return left if beat & 1 else right


def _large_text(panel: "Any", text: str, y: int) -> None:
    width = 8 * len(text)
    small, large = bytearray(width), bytearray(4 * width)
    framebuf.FrameBuffer(small, width, 8, framebuf.MONO_VLSB).text(text, 0, 0, 1)
    upper, lower = 0, 2 * width
    for column in small:
        large[upper] = large[upper + 1] = _DOUBLED[column & 15]
        large[lower] = large[lower + 1] = _DOUBLED[column >> 4]
        upper += 2
        lower += 2
    panel.blit(framebuf.FrameBuffer(large, 2 * width, 16, framebuf.MONO_VLSB), _WIDTH // 2 - width, y)


def _paint(panel: "Any", lines: list[str]) -> None:
    rows = _rows(lines)
    pitch = _ROW_PITCH if rows <= _ROWS else max(_TIGHT_PITCH, _HEIGHT // rows)
    y = max(0, _HEIGHT + pitch - _TIGHT_PITCH - pitch * rows) // 2
    for line in lines:
        if not _is_large(line):
            text = line[:_COLUMNS]
            panel.text(text, _WIDTH // 2 - 4 * len(text), y, 1)
        elif len(line) > 1:
            _large_text(panel, line[1 : 1 + _COLUMNS // 2], y + (pitch > _TIGHT_PITCH))
        y += pitch * (2 if _is_large(line) else 1)


def _bus(side: int, timeout_us: int) -> "Any":
    bus, sda, scl = pins.DISPLAYS[side]
    return I2C(bus, sda=Pin(sda), scl=Pin(scl), freq=_BUS_HERTZ, timeout=timeout_us)


class _Driver(SSD1306_I2C):  # type: ignore[misc]
    """An SH1106 takes the same set-up, but its picture only a page at a time, from column 2 of its 132."""

    def __init__(self, bus: "Any", address: int, paged: bool) -> None:
        self.paged = paged
        self._picture = stack.borrow(_WIDTH * _HEIGHT // 8)  # each is painted anew, and sent at once
        super().__init__(_WIDTH, _HEIGHT, bus, address)

    @property
    def buffer(self) -> memoryview:
        return self._picture

    @buffer.setter
    def buffer(self, _: bytearray) -> None:
        """Declines the one that the driver makes for itself."""

    def send(self, commands: "Iterable[int]") -> None:
        for command in commands:
            self.write_cmd(command)

    def write_data(self, data: "Any") -> None:
        """A strip at a time, as the bus copies what it sends into one new block of the heap."""
        for start in range(0, len(data), _WIDTH):
            super().write_data(memoryview(data)[start : start + _WIDTH])

    def show(self) -> None:
        if not self.paged:
            super().show()
            return
        self.send(_BY_PAGES)
        for page in range(_HEIGHT // 8):
            self.send((_FIRST_PAGE + page, _COLUMN_LOW + 2, _COLUMN_HIGH))
            self.write_data(self.buffer[page * _WIDTH : (page + 1) * _WIDTH])
        self.send(_BY_SCREENS)


class Displays:
    """Sides are 0 and 1. One driver, with its 1 KB frame buffer, is pointed at each panel in turn."""

    def __init__(self, chip: str, notices: "Notices") -> None:
        self._notices, self.paged = notices, chip == "sh1106"
        self._buses = [_bus(side, _PROBE_TIMEOUT_US) for side in (0, 1)]
        self._driver: Any = None
        self._addresses = [0, 0]
        self._wanted: list[Any] = [[], []]
        self._shown: list[Any] = [None, None]
        self.both()

    def attach(self, side: int) -> bool:
        """Point the driver at a panel and say whether it is there, looking again for one that was missing."""
        bus, known = self._buses[side], self._addresses[side]
        for address in (known,) if known else (0x3C, 0x3D):
            try:
                if not known:
                    bus.writeto(address, _NO_OPERATION)
                    bus = self._buses[side] = _bus(side, _PICTURE_TIMEOUT_US)
                if self._driver is None:
                    self._driver = _Driver(bus, address, self.paged)
                else:
                    self._driver.i2c, self._driver.addr, self._driver.paged = bus, address, self.paged
                    if not known:
                        self._driver.init_display()
            except OSError:
                continue
            self._addresses[side] = address
            self._notices.clear(SIDES[side])
            return True
        self._lose(side)
        return False

    def _lose(self, side: int) -> None:
        self._addresses[side], self._shown[side] = 0, None
        self._buses[side] = _bus(side, _PROBE_TIMEOUT_US)
        _, sda, scl = pins.DISPLAYS[side]
        self._notices.post(SIDES[side], f"No {SIDES[side]} display: check SDA on GP{sda} and SCL on GP{scl}.")

    def both(self) -> bool:
        return self.attach(0) & self.attach(1)

    def put(self, side: int, screen: "Any") -> None:
        """Centre lines of text, or call a function that paints. Sending blocks for 24 ms."""
        if screen == self._shown[side] or not self.attach(side):
            return
        self._driver.fill(0)
        if callable(screen):
            screen(self._driver)
        else:
            _paint(self._driver, screen)
        try:
            self._driver.show()
            self._shown[side] = screen if callable(screen) else list(screen)
        except OSError:
            self._lose(side)

    def revive(self, side: int) -> None:
        """A panel that has lost power for a moment answers as before, but stays dark until it is set up."""
        screen, self._shown[side] = self._shown[side], None
        if screen is not None and self.attach(side):
            try:
                self._driver.send(_WAKE_UP)
            except OSError:
                self._lose(side)
            self.put(side, screen)

    def draw(self, left: "Any", right: "Any", beat: int = 0) -> None:
        """None leaves a side as it is. Only the right screen may be a function. `beat` is for one panel."""
        left = self._wanted[0] if left is None else left
        right = self._wanted[1] if right is None else right
        self._wanted = [left, right]
        if not self.both():
            left = right = right if callable(right) else _merge(left, right, beat)
        for side in (0, 1):
            if self._addresses[side]:
                self.put(side, right if side else left)
