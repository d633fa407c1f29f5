"""The taught deck: its file, and what is worked out from it."""
