"""The two SSD1306 panels, either of which may be missing or come loose."""

import framebuf
from machine import I2C, Pin
from micropython import const
from ssd1306 import SSD1306_I2C

from picopoker.board import pins

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.notices import Notices

SIDES = ("left", "right")
_WIDTH = const(128)
_HEIGHT = const(64)
_COLUMNS = const(16)
_ROWS = const(6)
_ROW_PITCH = const(11)
_NO_OPERATION = b"\x80\xe3"
# Four bits, each made twice as tall.
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def _is_large(line: str) -> bool:
    return line.startswith("#")


def _rows(lines: list[str]) -> int:
    return sum(2 if _is_large(line) else 1 for line in lines)


def _merge(left: list[str], right: list[str]) -> list[str]:
    """Both screens on one panel. The right one has the score, so the left one gives way."""
    right = [line for line in right if line]
    return [line.lstrip("#") for line in left if line][: max(1, _ROWS - _rows(right))] + right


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
    y = max(0, _HEIGHT + 3 - _ROW_PITCH * _rows(lines)) // 2
    for line in lines:
        if not _is_large(line):
            text = line[:_COLUMNS]
            panel.text(text, _WIDTH // 2 - 4 * len(text), y, 1)
        elif len(line) > 1:
            _large_text(panel, line[1 : 1 + _COLUMNS // 2], y + 1)
        y += _ROW_PITCH * (2 if _is_large(line) else 1)


class Displays:
    """Sides are 0 and 1. One driver, with its 1 KB frame buffer, is pointed at each panel in turn."""

    def __init__(self, notices: "Notices") -> None:
        self._notices = notices
        self._buses = [I2C(bus, sda=Pin(sda), scl=Pin(scl), freq=400_000) for bus, sda, scl in pins.DISPLAYS]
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
                if self._driver is None:
                    bus.writeto(address, _NO_OPERATION)  # before the driver allocates its buffer
                    self._driver = SSD1306_I2C(_WIDTH, _HEIGHT, bus, address)
                else:
                    self._driver.i2c, self._driver.addr = bus, address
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

    def draw(self, left: "Any", right: "Any") -> None:
        """None leaves a side as it is. Only the right screen may be a function."""
        left = self._wanted[0] if left is None else left
        right = self._wanted[1] if right is None else right
        self._wanted = [left, right]
        if not self.both():
            left = right = right if callable(right) else _merge(left, right)
        self.put(0, left)
        self.put(1, right)
