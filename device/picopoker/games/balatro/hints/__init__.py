"""The best play, and what to discard."""
