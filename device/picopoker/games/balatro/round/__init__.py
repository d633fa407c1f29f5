"""The moves of a round: playing and discarding; and the scorer."""
