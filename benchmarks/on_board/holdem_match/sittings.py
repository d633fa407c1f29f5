"""Plays sittings of duplicate deals, and prints the big blinds that the player won per 100 hands."""

import random

from referee import BLINDS, play_hand
from regular import regular
from styles import always_bet, always_call, one_to_ten, tight_value

from picopoker.games.holdem.strategy.advice import advise
from picopoker.games.holdem.strategy.habits import learn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee import Player

HANDS = 360  # Each size of table divides it.
FIELDS = {
    "rule": [one_to_ten],
    "call": [always_call],
    "tight": [tight_value],
    "bet": [always_bet],
    "mixed": [regular, always_call, tight_value, always_bet, one_to_ten],
    "regular": [regular],
}


def board(spot: "dict[str, Any]") -> int:
    return list(advise(spot))[-1]["amount"]


def deal(count: int) -> list[int]:
    deck = list(range(52))
    return [deck.pop(random.randrange(len(deck))) for _ in range(count)]


def sitting(players: "list[Player]") -> float:
    """The first player holds each seat's cards in turn, and starts out knowing nobody."""
    seats = len(players)
    habits, won = [""] * seats, 0.0
    for cards in [deal(5 + 2 * seats) for _ in range(HANDS // seats)]:
        for turn in range(seats):
            seated, known = players[turn:] + players[:turn], habits[turn:] + habits[:turn]
            winnings, hand = play_hand(seated, cards, known, random.randrange(1000))
            won += winnings[-turn]
            learnt = learn(known, hand.moves)
            habits = learnt[-turn:] + learnt[:-turn]
    return 100 * won / BLINDS[1] / HANDS


def play(player: "Player", field: str, seats: int, seeds: range) -> None:
    for seed in seeds:
        random.seed(seed)
        print(sitting([player] + (FIELDS[field] * seats)[: seats - 1]))
