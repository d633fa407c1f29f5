"""The board's own seat at a table."""

import asyncio

from micropython import const

from picopoker.games.holdem.advice.adviser import advise, easy
from picopoker.games.holdem.advice.habits import learn
from picopoker.games.holdem.rules.engine import Hand

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def _hand(played: "dict[str, Any]") -> Hand:
    return Hand(played["stacks"], played["blinds"], played["blinds"][2], played["log"])


async def decide(state: "dict[str, Any]") -> tuple[str, int]:
    """Learn from the last hand, and choose a move. Its reason would give the cards away, so it stays here."""
    habits = state["habits"] + [""] * (len(state["players"]) - len(state["habits"]))
    if last := state.pop("unlearnt", None):
        learnt = learn([habits[player] for player in last["seats"]], _hand(last).moves)
        for player, known in zip(last["seats"], learnt):
            habits[player] = known
        state["habits"] = habits
    hand, habits = _hand(state), [habits[player] for player in state["seats"]]
    spot = hand.spot(hand.waiting[0], state["secret"], state["board"], habits, state["number"])
    for advice in [easy(spot)] if state["easy"] else advise(spot):
        if advice:
            move = advice["action"], advice["to"]
        await asyncio.sleep(0)
    return move
