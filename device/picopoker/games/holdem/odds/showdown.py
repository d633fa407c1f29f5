"""Who wins when the cards are turned over."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.odds.evaluator import check, describe, value

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# By the $1-10 bet: how many of the best five make the hand. The rest are kickers.
_MADE = b"\0\1\2\4\3\5\5\5\4\5\5"


def settle(board: list[int], pairs: list[list[int]], pot: int) -> "dict[str, Any]":
    """Each player's hand and winnings, the winners' places, and the kicker if one decides it."""
    check(board, pairs)
    if len(board) != 5:
        raise InputError(f"A showdown needs all 5 board cards, not {len(board)}", "card_count")
    values = [value(pair + board) for pair in pairs]
    winners = [place for place in range(len(pairs)) if values[place] == max(values)]
    players = [describe(pair, board) for pair in pairs]
    share, odd = divmod(pot, len(winners))
    for place, player in enumerate(players):
        player["hole"] = [name(card) for card in pairs[place]]
        player["wins"] = share + (winners.index(place) < odd) if place in winners else 0

    kicker = None
    beaten = [worth for worth in values if worth < max(values)]
    if beaten:
        first, second = players[winners[0]], players[values.index(max(beaten))]
        if first["bet"] == second["bet"]:
            at = next(at for at in range(5) if first["best"][at][0] != second["best"][at][0])
            if at >= _MADE[first["bet"]]:
                kicker = first["best"][at]
    return {"players": players, "winners": winners, "kicker": kicker}
