"""The match against the templates."""

import micropython
from micropython import const
from ulab import numpy as np

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16


@micropython.viper
def _centre(features: object, centred: object, width: int) -> int:
    source = ptr8(features)
    target = ptr16(centred)
    for at in range(width):
        target[at] = (source[at] - 64) & 65535
    return 0


class Templates:
    """Rows of `width` 16-bit numbers. Its arrays lie in `scratch`, so that a match takes little heap."""

    def __init__(self, rows: bytearray | memoryview, width: int, scratch: memoryview) -> None:
        size = len(rows)
        self._rows, self._copy, self._centred = rows, scratch[:size], scratch[size : size + 2 * width]
        self._products = np.frombuffer(self._copy, dtype=np.int16).reshape((size // (2 * width), width))
        self._features = np.frombuffer(self._centred, dtype=np.int16)

    def match(self, features: memoryview) -> list[int]:
        """Each row's dot product with the features, which are stored 64 too high. Sums wrap at 16 bits."""
        self._copy[:] = self._rows
        _centre(features, self._centred, len(features))
        self._products *= self._features
        sums = np.sum(self._products, axis=1)
        scores: list[int] = (sums if sums.itemsize == 2 else sums.astype(np.int16)).tolist()  # NumPy widens
        return scores
