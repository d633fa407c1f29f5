"""Pixels to cards. Imports no hardware, no network and no game."""

ARENA_BYTES = 41_472
