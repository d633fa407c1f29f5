"""A table of named players: its hands, its pots and its evening."""
