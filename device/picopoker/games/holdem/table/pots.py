"""Once every hand that is left is face up: the odds while cards are to come, and then who wins what.

Or the pots are awarded, whatever the cards.
"""

import asyncio

from micropython import const

from picopoker.cards import names
from picopoker.errors import InputError
from picopoker.games.holdem import ODDS
from picopoker.games.holdem.rules.betting import dealt_hand
from picopoker.games.holdem.rules.dealing import FULL_BOARD
from picopoker.games.holdem.table import fair_play
from picopoker.games.holdem.table.hand import bot_seat, name_at
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Odds, Pot, Table


async def _odds(table: "Table", hand: "Hand") -> "Odds":
    pairs = [table.shown[seat] for seat in hand.live]
    with ODDS:
        from picopoker.games.holdem.odds.all_in import chances, outs

        odds: Odds = {"outs": [" ".join(names(cards)) for cards in outs(table.board, pairs)], "chances": []}
        for shares in chances(table.board, pairs):
            odds["chances"] = shares
            await asyncio.sleep(0)
    return odds


def _pots(table: "Table", hand: "Hand") -> "list[Pot]":
    board, shown, pots = table.board, table.shown, []
    with ODDS:
        from picopoker.games.holdem.odds.evaluator import value
        from picopoker.games.holdem.odds.showdown import settle

        values = {seat: value(shown[seat] + board) for seat in hand.live}
        for chips, seats in hand.pots():
            best_first = sorted_by(seats, lambda seat: -values[seat])
            winners = [seat for seat in best_first if values[seat] == values[best_first[0]]]
            pot: Pot = {"chips": chips, "winners": winners}
            if len(seats) > 1:
                runner_up = best_first[len(winners) :][:1]  # none, if all share the pot
                duel = settle(board, [shown[seat] for seat in winners[:1] + runner_up], 0)
                pot["hands"] = [player["hand"] for player in duel["players"]]
                pot["best"], pot["kicker"] = " ".join(duel["players"][0]["best"]), duel["kicker"]
            pots.append(pot)
    return pots


def award(table: "Table", named: list[list[int]]) -> None:
    """`named` are the seats for each pot, and its last stands for all further pots."""
    hand, pots = dealt_hand(table, True), []
    if not all([seat in hand.live for seats in named for seat in seats]):
        raise InputError(
            "Give the seats of players who are still in the hand", "no_such_seat", seats=hand.live
        )
    for place, (chips, seats) in enumerate(hand.pots()):
        winners = [seat for seat in seats if len(seats) == 1 or seat in named[min(place, len(named) - 1)]]
        if not winners:
            name = ", ".join([name_at(table, seat) for seat in seats])
            which = f"Side pot {place}" if place else "The pot"
            raise InputError(f"{which} needs a winner among {name}", "no_such_seat", seats=seats, name=name)
        pot: Pot = {"chips": chips, "winners": winners}
        pots.append(pot)
    table.result = {"pots": pots, "won": hand.winnings([pot["winners"] for pot in pots]), "awarded": True}
    table.odds = table.proposal = None


async def conclude(table: "Table", hand: "Hand") -> None:
    """Give the odds or pay the pots, if enough is known for either."""
    table.odds = None
    hidden = [seat for seat in hand.live if not table.shown[seat]]
    if len(hand.live) == 1:
        pots: list[Pot] = [{"chips": hand.pot(), "winners": list(hand.live)}]
    else:
        if hidden == [bot_seat(table, hand)] and table.bot_cards:  # the bot shows last, unless it is asked to
            fair_play.call_on_bot(table, hidden[0])
        if not all([table.shown[seat] for seat in hand.live]):
            return
        if len(table.board) < FULL_BOARD:
            table.odds = await _odds(table, hand)
            return
        pots = _pots(table, hand)
    table.result = {"pots": pots, "won": hand.winnings([pot["winners"] for pot in pots])}
