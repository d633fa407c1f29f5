"""Undo and Correct. Both make the journal's moves again, from the run as it was before the first of them."""
