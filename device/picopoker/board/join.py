"""The screens that tell a player how to reach the board."""

import framebuf
from micropython import const

from picopoker.screens import Step, wrap
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from picopoker.board.display import Displays
    from picopoker.board.link import Link

_PAGE_MS = const(6000)
_COLUMNS = const(16)
_ROWS = const(6)
_HEIGHT = const(64)
_LIT_WIDTH = const(84)  # all that the caption leaves, for the widest quiet zone
_LARGEST_CODE = const(29)
# Android may send the page's address over mobile data, so the page cannot be the one to say this.
_STAY_CONNECTED = "No internet? Stay connected, or turn mobile data off"


def _code_screen(path: str, caption: str) -> "Callable[[Any], None] | None":
    """Paints a QR code beside its caption. None if the file is missing or is not such a code."""
    data = files.read(path) or b""
    size = data[1] if len(data) > 2 and data[0] == 1 else 0
    if not 0 < size <= _LARGEST_CODE or len(data) != 2 + size * ((size + 7) // 8):
        return None
    modules = framebuf.FrameBuffer(bytearray(data[2:]), size, size, framebuf.MONO_HLSB)

    def paint(panel: "Any") -> None:
        panel.fill_rect(0, 0, _LIT_WIDTH, _HEIGHT, 1)
        left, top = _LIT_WIDTH // 2 - size, _HEIGHT // 2 - size
        for y in range(size):
            for x in range(size):
                if modules.pixel(x, y):
                    panel.fill_rect(left + 2 * x, top + 2 * y, 2, 2, 0)
        for row, word in enumerate(caption.split()):
            panel.text(word, 108 - 4 * len(word), 12 + 11 * row, 1)

    return paint


def _is_stored(password: str) -> bool:
    """If not, it lasts until power-off, and join.qr holds another."""
    try:
        return files.decode(files.read("identity.json") or b"").get("password") == password
    except ValueError:
        return False


def _lines(text: str) -> list[str]:
    """Every character, spaces too. A line that began with "#" would ask for large letters."""
    margin = " " if "#" in text else ""
    width = _COLUMNS - len(margin)
    return [margin + text[start : start + width] for start in range(0, len(text), width)]


def steps(link: "Link", displays: "Displays") -> "Iterator[Step]":
    """Goes round for ever, and asks for the address each time: a router may change it."""
    if not link.radio:
        yield Step(["#Wi-Fi"], wrap(link.network))
        return
    while True:
        text = ["Join Wi-Fi"] + _lines(link.network)
        rest = [["Then open" if link.password else "Open"] + _lines(link.address())]
        screens: list[Any] = []
        if link.password:
            rest.insert(0, ["Password"] + _lines(link.password))
            join = _is_stored(link.password) and _code_screen("join.qr", "1 Scan to join")
            page = _code_screen("page.qr", "2 Scan to play")
            screens = [screen for screen in (join, wrap(_STAY_CONNECTED), page) if screen]
        # The left display takes what it can, and what is left takes turns with the codes on the right.
        while rest and len(text + rest[0]) <= _ROWS and len(rest + screens) > 1:
            text += rest.pop(0)
        screens = rest + screens
        if not displays.both():
            text, screens = [], [text] + screens
        for screen in screens:
            yield Step(text, screen, hold_ms=_PAGE_MS)
