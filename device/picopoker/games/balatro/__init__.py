"""Balatro with a real deck. docs/balatro-engine.md has the map.

Only this module, game.py and state.py stay in the heap. The rest are scenes, loaded when a move needs them.
"""

from picopoker.runtime.scenes import Scene

TALLY = Scene("picopoker.games.balatro.tally", code_kb=3)
RULES = Scene("picopoker.games.balatro.rules", code_kb=11, work_kb=4, needs=(TALLY,))
MOVES = Scene("picopoker.games.balatro.moves", code_kb=2, work_kb=12, needs=(RULES,))
ROUND = Scene("picopoker.games.balatro.round", code_kb=4, work_kb=14, needs=(RULES,))
VIEWS = Scene("picopoker.games.balatro.views", code_kb=6, work_kb=12, needs=(RULES,))
SHOP = Scene("picopoker.games.balatro.shop", code_kb=9, work_kb=14, needs=(RULES,), seldom=True)
# A search makes much garbage, and is far quicker in an empty heap. Its `work_kb` unloads the reader first.
HINTS = Scene("picopoker.games.balatro.hints", code_kb=5, work_kb=30, needs=(ROUND,))
WATCHING = Scene("picopoker.games.balatro.watching", code_kb=2, work_kb=8, needs=(MOVES, ROUND))
MENDING = Scene("picopoker.games.balatro.mending", code_kb=3, needs=(MOVES,), seldom=True)
START = Scene("picopoker.games.balatro.start", code_kb=2, needs=(RULES,), seldom=True)
MIGRATIONS = Scene("picopoker.games.balatro.migrations", code_kb=5, work_kb=2, needs=(RULES,), seldom=True)
