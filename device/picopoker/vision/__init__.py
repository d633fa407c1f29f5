"""Pixels to cards. Imports no hardware, no network and no game."""

LETTERS = ("english", "french", "german", "dutch", "nordic")
MOST_CARDS = 25
