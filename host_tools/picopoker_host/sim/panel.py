"""An SSD1306 and an SH1106 as their datasheets describe them: I2C bytes in, pixels out."""

import numpy as np
from numpy.typing import NDArray

WIDTH, PAGES = 128, 8
_DATA_FOLLOWS, _ONE_BYTE_FOLLOWS = 0x40, 0x80
_ADDRESSING, _COLUMN_RANGE, _PAGE_RANGE, _CHARGE_PUMP = 0x20, 0x21, 0x22, 0x8D
_BY_PAGES = 2
_SHARED_ARGUMENTS = dict.fromkeys(b"\x81\xa8\xd3\xd5\xd9\xda\xdb", 1)


class Panel:
    """An SSD1306, just powered on. It has page addressing and horizontal addressing."""

    _ARGUMENTS = _SHARED_ARGUMENTS | {_ADDRESSING: 1, _COLUMN_RANGE: 2, _PAGE_RANGE: 2, _CHARGE_PUMP: 1}
    _HIDDEN_COLUMNS = 0  # on each side
    _PUMPS_AT_FIRST = False

    def __init__(self) -> None:
        self._memory = np.zeros((PAGES, WIDTH + 2 * self._HIDDEN_COLUMNS), np.uint8)
        self._on = self._inverted = False
        self._pumping, self._paged = self._PUMPS_AT_FIRST, True
        self._columns, self._pages = range(WIDTH), range(PAGES)
        self._written = self._page = self._column = self._top_row = 0
        self._command: list[int] = []

    def receive(self, transfer: bytes) -> bool:
        """Take one I2C write, and say whether it ended a picture."""
        painted = False
        while transfer:
            control = transfer[0]
            end = 2 if control & _ONE_BYTE_FOLLOWS else len(transfer)
            take = self._paint if control & _DATA_FOLLOWS else self._collect
            for byte in transfer[1:end]:
                take(byte)
            painted |= bool(control & _DATA_FOLLOWS)
            transfer = transfer[end:]
        if self._paged:
            return painted and self._page == PAGES - 1
        return painted and not self._written % (len(self._columns) * len(self._pages))

    def pixels(self) -> NDArray[np.bool_]:
        """64 rows of 128; true where lit."""
        shown = self._memory[:, self._HIDDEN_COLUMNS :][:, :WIDTH]
        bits = np.roll(np.unpackbits(shown, axis=0, bitorder="little").astype(bool), -self._top_row, axis=0)
        return np.asarray((bits ^ self._inverted) & (self._on and self._pumping))

    def _paint(self, byte: int) -> None:
        if self._paged:
            self._memory[self._page, self._column % WIDTH] = byte
            self._column += 1
        else:
            page, column = divmod(self._written, len(self._columns))
            self._memory[self._pages[page % len(self._pages)], self._columns[column]] = byte
            self._written += 1

    def _collect(self, byte: int) -> None:
        self._command.append(byte)
        code, *arguments = self._command
        if len(arguments) == self._ARGUMENTS.get(code, 0):
            self._command = []
            if arguments:
                self._configure(code, *arguments)
            else:
                self._obey(code)

    def _configure(self, code: int, first: int, last: int = 0) -> None:
        if code == _ADDRESSING:
            self._paged = first == _BY_PAGES
        elif code == _COLUMN_RANGE:
            self._columns, self._written = range(first, last + 1), 0
        elif code == _PAGE_RANGE:
            self._pages, self._written = range(first, last + 1), 0
        elif code == _CHARGE_PUMP:
            self._pumping = bool(first & 4)

    def _obey(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0x40 <= code < 0x80:
            self._top_row = code & 0x3F
        elif 0xB0 <= code < 0xB0 + PAGES:
            self._page = code - 0xB0
        elif code in (0xAE, 0xAF):
            self._on = code == 0xAF
        elif code in (0xA6, 0xA7):
            self._inverted = code == 0xA7


class SH1106Panel(Panel):
    """It has pages only. It skips an SSD1306's own commands, and so takes their arguments for commands."""

    _ARGUMENTS = _SHARED_ARGUMENTS | {0xAD: 1}
    _HIDDEN_COLUMNS = 2
    _PUMPS_AT_FIRST = True

    def _paint(self, byte: int) -> None:
        if self._column < self._memory.shape[1]:
            self._memory[self._page, self._column] = byte
            self._column += 1
