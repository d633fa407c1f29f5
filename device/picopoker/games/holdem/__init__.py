"""Texas hold'em: an adviser for one player, or a whole table. docs/holdem.md has the map.

The modules beside this one stay in the heap, but for migrations.py and start.py. All else is in scenes.
"""

from picopoker.runtime.scenes import Scene

RULES = Scene("picopoker.games.holdem.rules", code_kb=4)
ODDS = Scene("picopoker.games.holdem.odds", code_kb=4)
STRATEGY = Scene("picopoker.games.holdem.strategy", code_kb=5, work_kb=8, needs=(RULES, ODDS))
ADVISER = Scene("picopoker.games.holdem.adviser", code_kb=5, needs=(RULES, ODDS))
TABLE = Scene("picopoker.games.holdem.table", code_kb=9, needs=(RULES,))
EVENING = Scene("picopoker.games.holdem.evening", code_kb=4, needs=(TABLE,), seldom=True)
START = Scene("picopoker.games.holdem.start", code_kb=3, needs=(EVENING,), seldom=True)
WATCHING = Scene("picopoker.games.holdem.watching", code_kb=2)
HISTORY = Scene("picopoker.games.holdem.history", code_kb=6, work_kb=4, needs=(RULES,), seldom=True)
MIGRATIONS = Scene("picopoker.games.holdem.migrations", code_kb=3, needs=(RULES,), seldom=True)
