"""Starts picopoker at power-on."""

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

App(arena).run()
