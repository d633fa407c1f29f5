"""Opens a save of version 1, which had one pot and no seats."""

from micropython import const

from picopoker.games.holdem.rules.engine import BIG_BLIND, whole
from picopoker.games.holdem.solo import hand

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def migrate(saved: "list[Any]") -> "dict[str, Any]":
    """The highest of their bets goes to seat 1. Its habits were the whole table's, so seats start afresh."""
    phase, hole, board, rivals, odds, seats, opponents, middle, mine, theirs, matched, _, _, number = saved
    state = hand.blank()
    live = phase in ("turn", "raised", "level")
    state.update(phase="live" if live else phase, hole=hole, board=board, rivals=rivals, number=number)
    state.update(opponents=seats, dealt=whole(opponents, "Opponents", 1, hand.MAX_OPPONENTS))
    if not (board or mine >= BIG_BLIND):
        state["blind"] = mine
    posted = 0 if board or phase == "showdown" else BIG_BLIND
    log = ["d"] * (max(1, len(board) - 2) if not posted else 0)
    bets = [(matched, seat) for seat in range(2, opponents + 1)] + [(theirs, 1), (mine, 0)]
    top = posted
    for bet, seat in sorted(bets):
        if bet > posted:
            log.append(f"{seat}r{bet}" if bet > top else f"{seat}c")
            top = bet
    if phase == "level":
        log.append("0c")
    state["log"] = " ".join(log)
    state["extra"] = middle + mine + theirs + matched * (opponents - 1) - hand.replay(state).pot()
    if live:
        state["equity"] = odds[0]
    for _ in hand.weigh(state):
        pass
    return state
