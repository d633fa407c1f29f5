"""Classic: one hand at a time, scored by its cards' true ranks."""
