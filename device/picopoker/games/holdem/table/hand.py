"""The table's hand under the rules of betting, and the start of the next one."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.betting import Hand, big_blind_seat, dealt_hand
from picopoker.games.holdem.rules.dealing import BOARD_SIZES
from picopoker.games.holdem.state import LEFT, PLAYING
from picopoker.games.holdem.table import standings
from picopoker.games.holdem.table.levels import next_blinds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

# A table's phases.
BETTING = const("betting")
DEALING = const("dealing")
SHOWDOWN = const("showdown")
OVER = const("over")
ENDED = const("ended")

_last: "tuple[list[int], Hand] | None" = None


def replay(table: "Table") -> Hand:
    """Each move would replay the whole log twice, so the last hand is kept for as long as this code is."""
    global _last
    is_cut_short = not table.betting or bool(table.result and table.result.get("awarded"))
    start = (
        table.starting_stacks + table.blinds + [table.big_blind_ante, table.dead_small_blind, is_cut_short]
    )
    if not (_last and _last[0] == start and _last[1].log == table.log):
        _last = start, dealt_hand(table, is_cut_short)
    _, hand = _last
    hand.end_round()
    return hand


def phase(table: "Table", hand: Hand) -> str:
    if table.ended:
        return ENDED
    if table.result:
        return OVER
    if hand.waiting:
        return BETTING
    return SHOWDOWN if hand.is_betting_over() else DEALING


def stacks(table: "Table", hand: Hand) -> list[int]:
    """Chips behind, by seat. A hand that the evening's end cut short gives its bets back."""
    if table.result:
        return [stack + won for stack, won in zip(hand.stacks, table.result["won"])]
    return list(table.starting_stacks if table.ended else hand.stacks)


def holdings(table: "Table", hand: Hand) -> list[int]:
    """By player: all that is not in the pot."""
    chips = list(table.chips)
    for player, stack in zip(table.seats, stacks(table, hand)):
        chips[player] += stack
    return chips


def name_at(table: "Table", seat: int) -> str:
    return table.players[table.seats[seat]]


def bot_seat(table: "Table", hand: Hand) -> int | None:
    """While the bot is in the hand."""
    if table.bot in table.seats and (seat := table.seats.index(table.bot)) in hand.live:
        return seat
    return None


def bot_is_due(table: "Table", hand: Hand) -> bool:
    """Whether it is the bot's turn, and it has seen all the cards that it should have."""
    return (
        phase(table, hand) == BETTING
        and hand.turn() == bot_seat(table, hand)
        and bool(table.bot_cards)
        and len(table.board) == BOARD_SIZES[hand.street]
    )


def square_the_books(table: "Table") -> None:
    """For each player whose chips are no longer at stake.

    What a mend has left them short of counts as bought, and one who has left a tournament gives up the rest.
    """
    if min(table.chips) >= 0 and not (table.entry and LEFT in table.status):
        return
    at_stake = table.seats if table.betting and not (table.result or table.ended) else []
    for player, chips in enumerate(holdings(table, replay(table))):
        gives_up = chips > 0 and table.entry and table.status[player] == LEFT
        if (chips < 0 or gives_up) and player not in at_stake:
            table.chips[player] -= chips
            if table.betting:
                table.bought[player] -= chips
            elif gives_up:
                table.chips_withdrawn = True


def big_blind(table: "Table") -> int:
    """The player who has it."""
    return table.seats[big_blind_seat(len(table.seats), table.dead_small_blind)]


def ready(table: "Table", chips: list[int]) -> list[int]:
    """The players who would be dealt the next hand."""
    return [player for player in table.order if table.status[player] == PLAYING and chips[player] > 0]


def clear(table: "Table") -> None:
    """Back to just after the blinds."""
    table.log, table.board, table.bot_cards, table.shown = "", [], [], [[] for _ in table.seats]
    table.result = table.odds = table.proposal = None
    table.bot_is_open = False


def begin(table: "Table", chips: list[int], last_big_blind: int) -> None:
    """The dead-button rule: the big blind moves on from that player, who has the small one if they are in.

    `chips` are by player.
    """
    dealt_in, after = ready(table, chips), table.order.index(last_big_blind) + 1
    if len(dealt_in) < 2:
        raise InputError("A hand needs two players with chips. Rebuy, or end the evening", "too_few")
    if table.entry:
        table.exits = standings.exits(table, chips)
    seats = [player for player in table.order[after:] + table.order[:after] if player in dealt_in]
    table.dead_small_blind = len(seats) > 2 and last_big_blind not in seats
    table.seats = seats[-1:] + seats[:-1] if big_blind_seat(len(seats), table.dead_small_blind) else seats
    table.number, table.chips = table.number + 1, list(chips)
    table.starting_stacks = [chips[player] if table.betting else 0 for player in table.seats]
    for player, stack in zip(table.seats, table.starting_stacks):
        table.chips[player] -= stack
        table.last_hand[player] = table.number
    table.counted = [player for player in table.counted if player not in seats]
    table.blinds = next_blinds(table)
    clear(table)
