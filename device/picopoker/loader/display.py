"""Says on the displays that the firmware will not do. Their driver is in the code that cannot run."""

import framebuf
from machine import I2C, Pin
from micropython import const

from picopoker.loader import in_place

_LINES = ("Wrong firmware", "Replug with", "BOOTSEL held,", "then run", "picopoker", "firmware")
_ADDRESSES = (0x3C, 0x3D)
_BUS_HERTZ = const(400_000)
_TIMEOUT_US = const(50_000)
# An SH1106 has this many. An SSD1306 wraps the last four round, onto the blank margin.
_COLUMNS = const(132)
_CENTRE = const(64)
_PAGES = const(8)
_ROW_PITCH = const(11)
# After the byte that announces commands: by pages, upright, 64 rows, charge pump, and on.
_SET_UP = b"\x00\x20\x02\x40\xa1\xc8\xda\x12\x8d\x14\xaf"
_FIRST_PAGE = const(0xB0)
_COLUMN_LOW = const(0x00)
_COLUMN_HIGH = const(0x10)
_COMMANDS = const(0x00)
_DATA = b"\x40"


def show() -> None:
    """Both get the same words, as either may be absent."""
    pixels = bytearray(_COLUMNS * _PAGES)
    picture = framebuf.FrameBuffer(pixels, _COLUMNS, 8 * _PAGES, framebuf.MONO_VLSB)
    for row, line in enumerate(_LINES):
        picture.text(line, _CENTRE - 4 * len(line), row * _ROW_PITCH, 1)
    pins = in_place.numbers("loader/display.txt")  # flashing copies them from `board.pins`
    for at in range(0, len(pins), 3):
        bus = I2C(
            pins[at], sda=Pin(pins[at + 1]), scl=Pin(pins[at + 2]), freq=_BUS_HERTZ, timeout=_TIMEOUT_US
        )
        for address in _ADDRESSES:
            try:
                bus.writeto(address, _SET_UP)
                for page in range(_PAGES):
                    bus.writeto(address, bytes((_COMMANDS, _FIRST_PAGE + page, _COLUMN_LOW, _COLUMN_HIGH)))
                    bus.writeto(address, _DATA + pixels[page * _COLUMNS : (page + 1) * _COLUMNS])
            except OSError:
                pass
