"""Starts picopoker at power-on."""

from picopoker import ARENA_BYTES

# The heap never compacts, so the one large buffer comes before any other code is loaded.
arena = bytearray(ARENA_BYTES)

from picopoker.app import App  # noqa: E402

App(arena).run()
