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


def match(templates: bytearray, features: memoryview, scratch: memoryview) -> list[int]:
    width = len(features)
    return [_dot(templates, start, features, width) for start in range(0, len(templates) // 2, width)]
