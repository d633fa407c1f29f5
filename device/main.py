"""Starts picopoker at power-on."""

from picopoker.vision import ARENA_BYTES

# The heap never compacts, so the one large buffer comes before any other code is loaded.
arena = bytearray(ARENA_BYTES)

from picopoker.modules import borrow, load  # noqa: E402

load("picopoker.app")
borrow("picopoker.startup").build(arena).run()
