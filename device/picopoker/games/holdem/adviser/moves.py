"""What each action does to the adviser's hand."""

import asyncio

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.adviser import bets, cards, screens
from picopoker.games.holdem.adviser.hand import clear, pot_to_win, replay, weigh
from picopoker.games.holdem.adviser.requests import IN_A_HAND, Move
from picopoker.games.holdem.rules.betting import DEAL
from picopoker.games.holdem.rules.dealing import BOARD_SIZES
from picopoker.games.holdem.state import LIVE, SHOWDOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.state import Adviser
    from picopoker.screens import Steps

_CHANGE_THE_EQUITY = ("play", "correct", "opponents", "fold", "new", "showdown")


def _apply(state: "Adviser", move: Move) -> None:
    action = move.action
    if action in IN_A_HAND and state.phase != LIVE:
        raise InputError("No hand is being played: start with your two cards", "no_hand")
    if action == "play":
        cards.deal(state, move)
    elif action == "correct":
        cards.correct(state, move.cards)
    elif action == "opponents":
        bets.set_opponents(state, move.amount)
    elif action == "pot":
        bets.set_pot(state, move.amount)
    elif action == "stack":
        bets.set_stack(state, move.amount)
    elif action == "forget":
        state.habits = []
    elif action == "new":
        clear(state)
    elif action == "showdown":  # of other people's cards, with no pot until one is entered
        clear(state)
        state.phase, state.log = SHOWDOWN, DEAL
        state.dead_money = -pot_to_win(replay(state))
    elif action == "blind":
        bets.set_blind(state, move)
    else:
        bets.bet(state, move)


async def make(before: "Adviser", action: str, arguments: "Arguments") -> "tuple[Adviser, Steps]":
    """The state after the move, and its show."""
    state = before.copy()
    _apply(state, Move(action, arguments))
    if len(state.board) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(state.board)}", "card_count")
    if state.differences(before):
        if action in _CHANGE_THE_EQUITY:
            state.equity = None
        for _ in weigh(state):
            await asyncio.sleep(0)
    return state, screens.show(state, action == "play")
