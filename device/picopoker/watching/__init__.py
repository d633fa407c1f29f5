"""Turns what a camera sees into moves. Each game's own `watching` says what its cards mean."""
