"""Learning a deck from photos of it."""
