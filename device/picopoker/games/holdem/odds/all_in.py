"""Odds as on television: each player's chance and outs, once the cards are face up."""

from micropython import const

from picopoker.games.holdem.odds.evaluator import check, next_values, unseen, value
from picopoker.games.holdem.odds.simulation import Simulation

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_BOARDS = const(100_000)


def chances(board: list[int], pairs: list[list[int]]) -> "Iterator[list[int]]":
    """Yield ever better shares of the pot, in thousandths. From the flop on, the last are exact."""
    simulation = Simulation(board, check(board, pairs))
    for hole in pairs:
        simulation.add_pair(hole)
    return simulation.shares(1 if len(board) == 5 else simulation.runouts if board else _BOARDS)


def outs(board: list[int], pairs: list[list[int]]) -> list[list[int]]:
    """For each player who is behind, the next cards that give them the lead or a share of it."""
    deck = unseen(check(board, pairs))
    if len(board) not in (3, 4):
        return [[] for _ in pairs]
    now = [value(hole + board) for hole in pairs]
    then = [next_values(hole + board, deck) for hole in pairs]
    best = [max(values) for values in zip(*then)]
    return [
        [card for card, mine, most in zip(deck, values, best) if mine == most] if worth < max(now) else []
        for worth, values in zip(now, then)
    ]
