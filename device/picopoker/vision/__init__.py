"""Pixels to cards. Imports no hardware, no network and no game."""

from picopoker import ARENA_BYTES

__all__ = ["ARENA_BYTES", "LETTERS", "MOST_CARDS"]

LETTERS = ("english", "french", "german", "dutch", "nordic")
MOST_CARDS = 25
