"""The player whom the Pico plays at a table."""

import asyncio

from micropython import const

from picopoker.cards import DECK_SIZE
from picopoker.games.holdem.rules.betting import Hand, dealt_hand
from picopoker.games.holdem.strategy import advice
from picopoker.games.holdem.strategy.habits import learn

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table


def _playable(hole: list[int], board: list[int]) -> list[int]:
    """If one of its cards is on the board too, it may not say so yet, and plays on with a like one."""
    cards: list[int] = []
    for card in hole:
        others = [other for other in hole if other != card] + cards + board
        cards.append(min([(card ^ other, other) for other in range(DECK_SIZE) if other not in others])[1])
    return cards


async def decide(table: "Table") -> tuple[str, int]:
    """Learn from the last hand, and choose a move. Its reason would give the cards away, so it stays here."""
    habits = table.habits + [""] * (len(table.players) - len(table.habits))  # newcomers have none
    if past := table.unlearnt:
        (small, big, ante), is_dead = past["blinds"], past.get("dead_small_blind", False)
        moves = Hand(past["stacks"], (small, big), ante, past["log"], table.big_blind_ante, is_dead).moves
        for player, learnt in zip(past["seats"], learn([habits[player] for player in past["seats"]], moves)):
            habits[player] = learnt
        table.habits, table.unlearnt = habits, None
    hand = dealt_hand(table)
    by_seat = [habits[one] for one in table.seats]
    spot = hand.spot(
        hand.waiting[0], _playable(table.bot_cards, table.board), table.board, by_seat, table.number
    )
    for found in [advice.easy(spot)] if table.easy else advice.advise(spot):
        if found:
            move = found["action"], found["to"]
        await asyncio.sleep(0)
    return move
