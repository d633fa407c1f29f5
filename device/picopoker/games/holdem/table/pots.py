"""Once every hand that is left is face up: the odds while cards are to come, and then who wins what."""

import asyncio

from micropython import const

from picopoker import scenes
from picopoker.games.holdem import ODDS
from picopoker.games.holdem.rules.dealt import names
from picopoker.games.holdem.table import history

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State


async def _odds(state: "State", hand: "Hand") -> "State":
    """For each seat in `hand.live`."""
    board, pairs = state["board"], [state["shown"][seat] for seat in hand.live]
    with ODDS:
        from picopoker.games.holdem.odds.all_in import chances, outs

        odds: State = {"outs": [" ".join(names(cards)) for cards in outs(board, pairs)]}
        for shares in chances(board, pairs):
            odds["chances"] = shares
            await asyncio.sleep(0)
    return odds


def _pots(state: "State", hand: "Hand") -> "list[State]":
    """Each pot with its winners, their hand, and the hand that they beat."""
    board, shown, pots = state["board"], state["shown"], []
    with ODDS:
        from picopoker.games.holdem.odds.evaluator import value
        from picopoker.games.holdem.odds.showdown import settle

        values = {seat: value(shown[seat] + board) for seat in hand.live}
        for chips, seats in hand.pots():
            order = sorted(seats, key=lambda seat: (-values[seat], seat))
            winners = [seat for seat in order if values[seat] == values[order[0]]]
            pot = {"chips": chips, "winners": winners}
            if seats[1:]:
                duel = settle(board, [shown[seat] for seat in order[:1] + order[len(winners) :][:1]], 0)
                pot["hands"] = [player["hand"] for player in duel["players"]]
                pot.update(best=" ".join(duel["players"][0]["best"]), kicker=duel["kicker"])
            pots.append(pot)
    return pots


async def conclude(state: "State", hand: "Hand", own: int | None) -> None:
    state.pop("odds", None)
    hidden = [seat for seat in hand.live if not state["shown"][seat]]
    if len(hand.live) == 1:
        pots: list[State] = [{"chips": hand.pot(), "winners": list(hand.live)}]
    else:
        if hidden == [own] and state["secret"]:  # The board shows last, unless it is asked to.
            state["shown"] = [
                state["secret"] if seat == own else pair for seat, pair in enumerate(state["shown"])
            ]
        elif hidden:
            return
        if len(state["board"]) < 5:
            state["odds"] = await _odds(state, hand)
            return
        pots = _pots(state, hand)
    state["result"] = {"pots": pots, "won": hand.winnings([pot["winners"] for pot in pots])}
    if state["betting"]:
        scenes.retrying(lambda: history.file(state, hand))
