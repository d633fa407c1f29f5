"""Seeded films of cards being laid on a table, made from a photo of them, to try watching on."""
