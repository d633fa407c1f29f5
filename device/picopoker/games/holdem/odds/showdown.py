"""Who wins when the cards are turned over."""

from micropython import const

from picopoker.cards import names
from picopoker.errors import InputError
from picopoker.games.holdem.odds.evaluator import check, describe, value

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypedDict

    from picopoker.games.holdem.odds.evaluator import Strength

    class Shown(Strength):
        hole: list[str]
        wins: int

    class Showdown(TypedDict):
        players: list[Shown]
        winners: list[int]  # their places
        kicker: str | None  # if one decides it


# By the $1-10 bet: how many of the best five make the hand. The rest are kickers.
_MADE = (0, 1, 2, 4, 3, 5, 5, 5, 4, 5, 5)


def settle(board: list[int], pairs: list[list[int]], pot: int) -> "Showdown":
    check(board, pairs)
    if len(board) != 5:
        raise InputError(f"A showdown needs all 5 board cards, not {len(board)}", "card_count")
    values = [value(pair + board) for pair in pairs]
    winners = [place for place in range(len(pairs)) if values[place] == max(values)]
    share, odd = divmod(pot, len(winners))
    players: list[Shown] = []
    for place, pair in enumerate(pairs):
        its, wins = describe(pair, board), share + (winners.index(place) < odd) if place in winners else 0
        players.append(
            {"hand": its["hand"], "best": its["best"], "bet": its["bet"], "hole": names(pair), "wins": wins}
        )

    kicker = None
    beaten = [worth for worth in values if worth < max(values)]
    if beaten:
        first, second = players[winners[0]], players[values.index(max(beaten))]
        if first["bet"] == second["bet"]:
            at = next(at for at in range(5) if first["best"][at][0] != second["best"][at][0])
            if at >= _MADE[first["bet"]]:
                kicker = first["best"][at]
    return {"players": players, "winners": winners, "kicker": kicker}
