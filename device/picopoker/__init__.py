"""picopoker: what runs on the board."""
