"""An SSD1306 as its datasheet describes it: I2C bytes in, pixels out."""

import numpy as np
from numpy.typing import NDArray

WIDTH, PAGES = 128, 8
_DATA_FOLLOWS, _ONE_BYTE_FOLLOWS = 0x40, 0x80
_COLUMN_RANGE, _PAGE_RANGE, _CHARGE_PUMP = 0x21, 0x22, 0x8D
_ARGUMENTS = {_COLUMN_RANGE: 2, _PAGE_RANGE: 2} | dict.fromkeys(b"\x20\x81\x8d\xa8\xd3\xd5\xd9\xda\xdb", 1)


class Panel:
    """Horizontal addressing only, which is what the driver sets."""

    def __init__(self) -> None:
        self._memory = np.zeros((PAGES, WIDTH), np.uint8)
        self._on = self._pumping = self._inverted = False
        self._columns, self._pages = range(WIDTH), range(PAGES)
        self._written = 0
        self._command: list[int] = []

    def receive(self, transfer: bytes) -> bool:
        """Take one I2C write, and say whether it carried pixels."""
        painted = False
        while transfer:
            control = transfer[0]
            end = 2 if control & _ONE_BYTE_FOLLOWS else len(transfer)
            take = self._paint if control & _DATA_FOLLOWS else self._obey
            for byte in transfer[1:end]:
                take(byte)
            painted |= bool(control & _DATA_FOLLOWS)
            transfer = transfer[end:]
        return painted

    def pixels(self) -> NDArray[np.bool_]:
        """64 rows of 128; true where lit."""
        bits = np.unpackbits(self._memory, axis=0, bitorder="little").astype(bool)
        return np.asarray((bits ^ self._inverted) & (self._on and self._pumping))

    def _paint(self, byte: int) -> None:
        page, column = divmod(self._written, len(self._columns))
        self._memory[self._pages[page % len(self._pages)], self._columns[column]] = byte
        self._written += 1

    def _obey(self, byte: int) -> None:
        self._command.append(byte)
        code, *arguments = self._command
        if len(arguments) < _ARGUMENTS.get(code, 0):
            return
        self._command = []
        if code == _COLUMN_RANGE:
            self._columns, self._written = range(arguments[0], arguments[1] + 1), 0
        elif code == _PAGE_RANGE:
            self._pages, self._written = range(arguments[0], arguments[1] + 1), 0
        elif code == _CHARGE_PUMP:
            self._pumping = bool(arguments[0] & 4)
        elif code in (0xAE, 0xAF):
            self._on = code == 0xAF
        elif code in (0xA6, 0xA7):
            self._inverted = code == 0xA7
