"""What to do with a hand, for the adviser and the board's seat. `adviser` is the way in."""
