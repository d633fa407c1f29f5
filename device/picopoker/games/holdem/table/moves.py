"""What each action does to the hand at a table."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.rules.betting import STRADDLE, logged
from picopoker.games.holdem.rules.money import checked, chip_units
from picopoker.games.holdem.state import NOBODY, THE_HAND
from picopoker.games.holdem.table import cards, fair_play, levels, requests, shows, standings
from picopoker.games.holdem.table.hand import (
    OVER,
    begin,
    big_blind,
    bot_is_due,
    bot_seat,
    clear,
    holdings,
    phase,
    replay,
    square_the_books,
)
from picopoker.games.holdem.table.pots import award, conclude

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Table
    from picopoker.screens import Step


def refuse_if_ended(table: "Table") -> None:
    if table.ended:
        raise InputError("The evening has ended. Undo that, or seat a new table", "ended")


def _next_hand(table: "Table", hand: "Hand") -> None:
    if table.betting and not table.result:
        raise InputError("This hand is not over. Finish it, or undo it", "hand_not_over")
    if table.bot in table.seats:
        table.unlearnt = {
            "seats": table.seats,
            "stacks": table.starting_stacks,
            "blinds": table.blinds,
            "log": table.log,
            "dead_small_blind": table.dead_small_blind,
        }
    begin(table, holdings(table, hand), big_blind(table))


def _tick(table: "Table") -> "list[Step]":
    if not (table.clock and clock.is_due(table.clock)):
        return []
    level, blinds, was_break = table.clock["level"], levels.next_blinds(table), levels.is_break(table)
    table.clock = levels.ticked(table, table.clock)
    is_news = was_break or levels.is_break(table) or blinds != levels.next_blinds(table)
    return shows.new_level(table) if table.clock["level"] > level and is_news else []


def _straddle(table: "Table", hand: "Hand", amount: int | None) -> None:
    least = hand.min_straddle()
    if not least:
        raise InputError(
            "A straddle comes before any other move, and is twice the last blind", "illegal_move"
        )
    seat = hand.waiting[0]
    if seat == bot_seat(table, hand):
        raise InputError("The board makes its own moves", "own_turn")
    amount = checked(
        least if amount is None else amount, "A straddle", chip_units(table), least, hand.most(seat)
    )
    hand.follow(logged(seat, STRADDLE, amount))
    hand.end_round()


async def _play(
    table: "Table", hand: "Hand", move: requests.Move, bot_move: tuple[str, int] | None
) -> "list[Step]":
    steps = shows.CLICK
    if bot_move:
        hand.move(*bot_move)
        steps = shows.announcement(table, hand)
    elif move.action in requests.WITH_CARDS:
        board, has_new_cards = table.board, move.action == "peek" and bool(table.bot_cards)
        cards.take(table, hand, move)
        steps = fair_play.after_cards(table, board, has_new_cards) or steps
    elif move.action == "straddle":
        _straddle(table, hand, move.amount)
    elif bot_is_due(table, hand):
        raise InputError("The board makes its own moves", "own_turn")
    else:
        hand.move(move.bet, move.amount or 0, chip_units(table))
    table.log = hand.log
    if phase(table, hand) != OVER and (len(hand.live) == 1 or any(table.shown)) and not table.proposal:
        await conclude(table, hand)
    return steps


async def make(
    table: "Table", action: str, arguments: "Arguments", bot_move: tuple[str, int] | None
) -> "list[Step]":
    """Changes the table. `bot_move` is a bet and its amount, for a tick."""
    move = requests.read(action, arguments)
    if action == "tick" and not bot_move:
        return _tick(table)
    refuse_if_ended(table)
    hand, steps, was_settled = replay(table), shows.CLICK, bool(table.result)
    if action == "next":
        _next_hand(table, hand)
    elif action in ("award", "void") and was_settled:
        raise cards.not_now(table, hand)
    elif action == "award":
        award(table, move.winners)
    elif action == "void":
        steps = shows.MISDEAL + fair_play.before_void(table)
        clear(table)
    else:
        steps = await _play(table, hand, move, bot_move)
    if was_settled or not table.result:
        return steps
    table.unrecorded = THE_HAND
    square_the_books(table)
    has_winner = table.entry and standings.winner(table, holdings(table, replay(table))) != NOBODY
    return steps + (shows.VICTORY if has_winner else shows.FANFARE)
