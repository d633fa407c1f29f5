"""Texas hold'em: an adviser for one player, or a whole table, on one engine. docs/holdem.md has the map."""

from picopoker.scenes import Scene

RULES = Scene("picopoker.games.holdem.rules", code_kb=4)
ODDS = Scene("picopoker.games.holdem.odds", code_kb=4)
ADVICE = Scene("picopoker.games.holdem.advice", code_kb=5, work_kb=8, needs=(RULES, ODDS))
SOLO = Scene("picopoker.games.holdem.solo", code_kb=5, needs=(RULES, ODDS))
TABLE = Scene("picopoker.games.holdem.table", code_kb=8, needs=(RULES,))
