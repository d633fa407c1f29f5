"""Balatro's vocabulary, read from the board's code: to check the two tables against it, and to document it.

`python -m picopoker_host.balatro_words` rewrites docs/balatro-words.md in a clone.
"""
