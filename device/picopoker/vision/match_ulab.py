"""Matching with ulab. `match_viper` is its twin, for firmware that has none."""

from ulab import numpy as np


def match(templates: bytearray, features: memoryview, scratch: memoryview) -> list[int]:
    """Each template's dot product with the features, which are stored 64 too high. Sums wrap at 16 bits."""
    # Multiplying in place keeps a temporary as large as the templates off the heap.
    scratch = scratch[: len(templates)]
    scratch[:] = templates
    products = np.frombuffer(scratch, dtype=np.int16).reshape(
        (len(templates) // (2 * len(features)), len(features))
    )
    products *= np.array(np.frombuffer(features, dtype=np.uint8), dtype=np.int16) - 64
    sums: list[int] = np.array(np.sum(products, axis=1), dtype=np.int16).tolist()
    return sums
