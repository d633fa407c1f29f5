"""The evening at a table: who sits there, what they have bought, and how it ends."""
