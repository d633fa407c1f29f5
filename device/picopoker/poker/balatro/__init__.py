"""Balatro's calculator."""
