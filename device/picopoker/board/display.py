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

_WIDTH = const(128)
_HEIGHT = const(64)
_COLUMNS = const(16)
_ROWS = const(6)
_ROW_PITCH = const(11)
_NO_OPERATION = b"\x80\xe3"
# Four bits, each made twice as tall.
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"


def wrap(text: str) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + 1 + len(word) <= _COLUMNS:
            lines[-1] += " " + word
        else:
            lines += [word[start : start + _COLUMNS] for start in range(0, len(word), _COLUMNS)]
    return lines[1:]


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


class Display:
    def __init__(self, side: str, wiring: tuple[int, int, int], notices: "Notices") -> None:
        self._side, self._wiring, self._notices = side, wiring, notices
        self._bus = I2C(wiring[0], sda=Pin(wiring[1]), scl=Pin(wiring[2]), freq=400_000)
        self._panel: Any = None
        self._shown: object = None
        self.attach()

    def attach(self) -> bool:
        """Whether there is a panel, looking again for one that was missing."""
        if self._panel is not None:
            return True
        for address in (0x3C, 0x3D):
            try:
                self._bus.writeto(address, _NO_OPERATION)  # before the driver allocates its buffer
                self._panel = SSD1306_I2C(_WIDTH, _HEIGHT, self._bus, address)
            except OSError:
                continue
            self._notices.clear(self._side)
            return True
        self._lose()
        return False

    def _lose(self) -> None:
        self._panel = self._shown = None
        _, sda, scl = self._wiring
        self._notices.post(self._side, f"No {self._side} display: check SDA on GP{sda} and SCL on GP{scl}.")

    def draw(self, screen: "Any") -> None:
        """Centre lines of text, or call a function that paints. Sending blocks for 24 ms."""
        if screen == self._shown or not self.attach():
            return
        self._panel.fill(0)
        if callable(screen):
            screen(self._panel)
        else:
            _paint(self._panel, screen)
        try:
            self._panel.show()
            self._shown = screen if callable(screen) else list(screen)
        except OSError:
            self._lose()


class Displays:
    def __init__(self, notices: "Notices") -> None:
        self.left = Display("left", pins.DISPLAYS[0], notices)
        self.right = Display("right", pins.DISPLAYS[1], notices)
        self._screens: list[Any] = [[], []]

    def both(self) -> bool:
        return self.left.attach() & self.right.attach()

    def draw(self, left: "Any", right: "Any") -> None:
        """None leaves a side as it is. Only the right screen may be a function."""
        left = self._screens[0] if left is None else left
        right = self._screens[1] if right is None else right
        self._screens = [left, right]
        if not self.both():
            left = right = right if callable(right) else _merge(left, right)
        self.left.draw(left)
        self.right.draw(right)
