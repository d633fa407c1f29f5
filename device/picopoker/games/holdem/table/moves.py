"""What each action does at a table."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.state import Adviser, Table
from picopoker.games.holdem.table import cards, fair_play, requests, screens, seating
from picopoker.games.holdem.table.hand import OVER, begin, bot_is_due, holdings, next_blinds, phase, replay
from picopoker.games.holdem.table.pots import conclude

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import State
    from picopoker.screens import Steps


def _next_hand(table: Table, hand: "Hand") -> None:
    if table.betting and not table.result:
        raise InputError("This hand is not over. Finish it, or undo it", "hand_not_over")
    if table.bot in table.seats:
        table.unlearnt = {
            "seats": table.seats,
            "stacks": table.starting_stacks,
            "blinds": table.blinds,
            "log": table.log,
        }
    begin(table, holdings(table, hand), table.seats[-1])


def _tick(table: Table) -> "Steps":
    if not (table.clock and clock.is_due(table.clock)):
        return ()
    level, table.clock = table.clock["level"], clock.ticked(table.clock, table.minutes)
    return screens.blinds_up(next_blinds(table)) if table.clock["level"] > level else ()


async def _play(table: Table, move: requests.Move, bot_move: tuple[str, int] | None) -> "Steps":
    hand, steps = replay(table), screens.CLICK
    if bot_move:
        hand.move(*bot_move)
        steps = screens.announcement(table, hand)
    elif move.action == "next":
        _next_hand(table, hand)
        return steps
    elif move.action in requests.WITH_CARDS:
        board, has_new_cards = table.board, move.action == "peek" and bool(table.bot_cards)
        cards.take(table, hand, move)
        steps = fair_play.after_cards(table, board, has_new_cards) or steps
    elif bot_is_due(table, hand):
        raise InputError("The board makes its own moves", "own_turn")
    else:
        hand.move(move.bet, move.amount)
    table.log = hand.log
    if phase(table, hand) != OVER and (len(hand.live) == 1 or any(table.shown)) and not table.proposal:
        await conclude(table, hand)
        if table.result:
            return steps + screens.FANFARE
    return steps


async def make(
    state: "State", action: str, arguments: "Arguments", bot_move: tuple[str, int] | None
) -> "tuple[State, Steps]":
    """Changes the state, or returns another in its place. `bot_move` is a bet and its amount, for a tick."""
    move = requests.read(action, arguments)
    if action in ("table", "close"):
        return seating.new_table(move) if action == "table" else Adviser(), ()
    assert isinstance(state, Table)
    if action == "tick" and not bot_move:
        return state, _tick(state)
    if state.ended and action != "count":
        raise InputError("The evening has ended. Undo that, or seat a new table", "ended")
    if action in requests.CHANGES:
        seating.change(state, move)
        return state, ()
    return state, await _play(state, move, bot_move)
