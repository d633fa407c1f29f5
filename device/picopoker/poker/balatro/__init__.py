"""The rules of Balatro for a physical deck. Unofficial: only names and rules come from the game."""
