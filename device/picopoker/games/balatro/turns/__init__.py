"""The moves of a round, and the scorer."""
