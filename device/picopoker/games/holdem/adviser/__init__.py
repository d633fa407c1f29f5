"""The adviser: one player's hand, and as much of the betting as they care to enter."""
