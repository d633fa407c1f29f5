"""What to do with a hand, for the adviser and the bot. `advice` is the way in."""
