"""The screens that tell a player how to reach the board. Loaded only while they show."""

import framebuf
from micropython import const

from picopoker.board import storage
from picopoker.modules import borrow

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from picopoker.app import App

_PAGE_MS = const(6000)
_COLUMNS = const(16)
_ROWS = const(6)
_SQUARE = const(64)
_LARGEST_CODE = const(29)


def _code_screen(path: str, caption: str) -> "Callable[[Any], None] | None":
    """Paints a QR code beside its caption. None if the file is missing or is not such a code."""
    data = storage.read(path) or b""
    size = data[1] if len(data) > 2 and data[0] == 1 else 0
    if not 0 < size <= _LARGEST_CODE or len(data) != 2 + size * ((size + 7) // 8):
        return None
    modules = framebuf.FrameBuffer(bytearray(data[2:]), size, size, framebuf.MONO_HLSB)

    def paint(panel: "Any") -> None:
        # The lit field is wider than it is tall, for what quiet zone the panel allows.
        panel.fill_rect(0, 0, _SQUARE + 12, _SQUARE, 1)
        margin = _SQUARE // 2 - size
        for y in range(size):
            for x in range(size):
                if modules.pixel(x, y):
                    panel.fill_rect(6 + margin + 2 * x, margin + 2 * y, 2, 2, 0)
        for row, word in enumerate(caption.split()):
            panel.text(word, 104 - 4 * len(word), 12 + 11 * row, 1)

    return paint


def _lines(text: str) -> list[str]:
    """Every character, spaces too. A line that began with "#" would ask for large letters."""
    margin = " " if "#" in text else ""
    width = _COLUMNS - len(margin)
    return [margin + text[start : start + width] for start in range(0, len(text), width)]


def steps(app: "App") -> "Iterator[tuple[Any, Any, int, int, int, int]]":
    """Goes round for ever, and asks for the address each time: a router may change it."""
    if not app.radio:
        yield ["#Wi-Fi"], borrow("picopoker.board.messages").wrap(app.network), 0, 0, 0, 0
        return
    while True:
        text = ["Join Wi-Fi"] + _lines(app.network)
        rest = [["Then open" if app.password else "Open"] + _lines(app.address())]
        screens: list[Any] = []
        if app.password:
            rest.insert(0, ["Password"] + _lines(app.password))
            for path, caption in (("join.qr", "1 Scan to join"), ("page.qr", "2 Scan to play")):
                if code := _code_screen(path, caption):
                    screens.append(code)
        # The left display takes what it can, and what is left takes turns with the codes on the right.
        while rest and len(text + rest[0]) <= _ROWS and len(rest + screens) > 1:
            text += rest.pop(0)
        screens = rest + screens
        if not app.show.displays.both():
            text, screens = [], [text] + screens
        for screen in screens:
            yield text, screen, 0, 0, 0, _PAGE_MS
