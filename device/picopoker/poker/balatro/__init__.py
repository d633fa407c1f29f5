"""The rules of Balatro for a physical deck. Unofficial: only names and rules come from the game.

Only `run` and `scoring`, which a played hand needs, stay in the board's heap. The rest is borrowed.
"""
