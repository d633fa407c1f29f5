"""The part of MicroPython's framebuf that the board's code uses. The letters are of a different design."""

from pathlib import Path

MONO_VLSB, MONO_HLSB = 0, 3


def _font() -> dict[str, list[tuple[int, int]]]:
    """font.txt has blocks of eight rows, with the characters from the space onward side by side."""
    glyphs = [
        rows
        for block in Path(__file__).with_name("font.txt").read_text().split("\n\n")
        for rows in zip(*(line.split() for line in block.splitlines()), strict=True)
    ]
    return {
        chr(32 + index): [(1 + x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"]
        for index, rows in enumerate(glyphs)
    }


_FONT = _font()


class FrameBuffer:
    def __init__(self, buffer: bytearray, width: int, height: int, layout: int) -> None:
        self._bytes, self._width, self._height, self._layout = buffer, width, height, layout

    def pixel(self, x: int, y: int, colour: int | None = None) -> int | None:
        if not (0 <= x < self._width and 0 <= y < self._height):
            return None
        if self._layout == MONO_VLSB:
            index, bit = y // 8 * self._width + x, 1 << y % 8
        else:
            index, bit = y * ((self._width + 7) // 8) + x // 8, 0x80 >> x % 8
        if colour is None:
            return int(bool(self._bytes[index] & bit))
        self._bytes[index] = self._bytes[index] | bit if colour else self._bytes[index] & ~bit
        return None

    def fill(self, colour: int) -> None:
        self._bytes[:] = bytes([255 if colour else 0]) * len(self._bytes)

    def fill_rect(self, left: int, top: int, width: int, height: int, colour: int) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.pixel(x, y, colour)

    def blit(self, source: "FrameBuffer", left: int, top: int) -> None:
        for y in range(source._height):
            for x in range(source._width):
                self.pixel(left + x, top + y, source.pixel(x, y))

    def text(self, text: str, left: int, top: int, colour: int) -> None:
        for place, byte in enumerate(text.encode()):
            for x, y in _FONT.get(chr(byte), _FONT["\x7f"]):
                self.pixel(left + 8 * place + x, top + y, colour)
