"""The moves of a round: playing, discarding and taking those back; and the scorer."""
