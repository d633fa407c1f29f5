"""Pixels to cards. Imports no hardware, no network and no game."""
