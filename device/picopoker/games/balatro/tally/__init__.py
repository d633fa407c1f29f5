"""Chips times mult: the arithmetic, and how a count is written and shown.

A show outlives its move and keeps this scene in the heap, so nothing here imports another scene.
"""
