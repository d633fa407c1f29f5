"""The twin of `match_ulab`."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16


@micropython.viper
def _dot(templates: object, start: int, features: object, width: int) -> int:
    row = ptr16(templates)
    vector = ptr8(features)
    total = 32768
    for column in range(width):
        total += row[start + column] * (vector[column] - 64)
    return (total & 65535) - 32768


class Templates:
    def __init__(self, rows: bytearray | memoryview, width: int, scratch: memoryview) -> None:
        self._rows, self._width = rows, width

    def match(self, features: memoryview) -> list[int]:
        rows, width = self._rows, self._width
        return [_dot(rows, start, features, width) for start in range(0, len(rows) // 2, width)]
