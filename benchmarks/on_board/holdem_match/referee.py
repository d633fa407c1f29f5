"""Plays one hand of $1/$2 on the board's own engine. Everyone starts with $200, so there are no side pots."""

from picopoker.games.holdem.odds.simulation import Simulation
from picopoker.games.holdem.rules.betting import Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # A spot -> the chips to put in. Too few to call is a fold, and too few to raise is a call.
    Player = Callable[[dict[str, Any]], int]

BLINDS = (1, 2)
STACK = 200
RUNOUTS = 400


def _shares(board: list[int], holes: list[list[int]]) -> list[int]:
    simulation = Simulation(board, board + [card for hole in holes for card in hole])
    for hole in holes:
        simulation.add_pair(hole)
    return list(simulation.shares(1 if len(board) == 5 else simulation.runouts if board else RUNOUTS))[-1]


def play_hand(
    players: "list[Player]", cards: list[int], habits: list[str], salt: int
) -> "tuple[list[float], Hand]":
    """`cards` are the board's five, then each seat's two. An all-in pays equities, to remove luck."""
    hand = Hand([STACK] * len(players), BLINDS)
    holes = [cards[at : at + 2] for at in range(5, len(cards), 2)]
    board: list[int] = []
    while True:
        while (seat := hand.turn()) is not None:
            chips = players[seat](hand.spot(seat, holes[seat], board, habits, salt))
            to, least = min(hand.bets[seat] + chips, hand.most(seat)), hand.min_raise()
            hand.move("raise" if least and to >= least else "fold" if chips < hand.owed(seat) else "call", to)
        if len(hand.live) == 1 or hand.is_betting_over():
            break
        hand.follow("d")
        board = cards[: hand.street + 2]
    winnings = [float(stack - STACK) for stack in hand.stacks]
    shares = _shares(board, [holes[seat] for seat in hand.live]) if len(hand.live) > 1 else [1]
    for seat, share in zip(hand.live, shares):
        winnings[seat] += hand.pot() * share / sum(shares)
    return winnings, hand
