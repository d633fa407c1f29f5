"""Starts picopoker at power-on."""

import gc

# Until the app is serving. Without it, what stays for good lies strewn among garbage, and leaves only gaps.
BYTES_BETWEEN_COLLECTIONS = 16_384
gc.threshold(BYTES_BETWEEN_COLLECTIONS)  # type: ignore[attr-defined]

try:
    from picopoker import ARENA_BYTES
except ImportError as error:
    import time

    while True:  # nobody has the serial port open at power-on
        print(error)
        time.sleep(2)

# The heap never compacts, so the one large buffer comes before any other code is loaded.
arena = bytearray(ARENA_BYTES)

from picopoker.app import App  # noqa: E402

app = App(arena)
app.run()
