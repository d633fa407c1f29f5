"""Balatro with a real deck. Only this and game.py stay in the heap; docs/balatro-engine.md has the map."""

from picopoker.scenes import Scene

COUNT = Scene("picopoker.games.balatro.count", code_kb=2)
RULES = Scene("picopoker.games.balatro.rules", code_kb=7, work_kb=4, needs=(COUNT,))
MOVES = Scene("picopoker.games.balatro.moves", code_kb=2, needs=(RULES,))
TURNS = Scene("picopoker.games.balatro.turns", code_kb=4, work_kb=8, needs=(RULES,))
BOOKS = Scene("picopoker.games.balatro.books", code_kb=6, work_kb=12, needs=(RULES,))
BETWEEN = Scene("picopoker.games.balatro.between", code_kb=7, work_kb=8, needs=(RULES,))
HELPS = Scene("picopoker.games.balatro.helps", code_kb=4, work_kb=10, needs=(TURNS,))
START = Scene("picopoker.games.balatro.start", code_kb=3, needs=(RULES,))
UPGRADE = Scene("picopoker.games.balatro.upgrade", code_kb=3, work_kb=2, needs=(RULES,))
