"""The table's hand under the rules of betting, and the start of the next one."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.betting import MAX_DOLLARS, Hand, dealt_hand
from picopoker.games.holdem.rules.dealing import BOARD_SIZES
from picopoker.games.holdem.state import PLAYING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

# A table's phases.
BETTING = const("betting")
DEALING = const("dealing")
SHOWDOWN = const("showdown")
OVER = const("over")
ENDED = const("ended")
_TOP_LEVEL = const(40)

_last: "tuple[list[int], Hand] | None" = None


def replay(table: "Table") -> Hand:
    """Each move would replay the whole log twice, so the last hand is kept for as long as this code is."""
    global _last
    start = table.starting_stacks + table.blinds
    if not (_last and _last[0] == start and _last[1].log == table.log):
        _last = start, dealt_hand(table.starting_stacks, table.blinds, table.log)
    _, hand = _last
    if not table.betting:
        hand.waiting = []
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


def next_blinds(table: "Table") -> list[int]:
    """Small, big and ante. A tournament's are 1, 2, 3, 4, 6, 8, 12 and so on times its first."""
    level = min(table.clock["level"], _TOP_LEVEL) if table.clock else 1
    times = (2 + level % 2) << (level // 2 - 1) if level > 1 else 1
    return [min(chips * times, MAX_DOLLARS) for chips in table.base_blinds]


def begin(table: "Table", chips: list[int], last_button: int) -> None:
    """Move the button on from that player, and post the blinds. `chips` are by player."""
    after = table.order.index(last_button) + 1
    clockwise = table.order[after:] + table.order[:after]
    dealt_in = [
        one for one in clockwise if table.status[one] == PLAYING and (chips[one] or not table.betting)
    ]
    if len(dealt_in) < 2:
        raise InputError("A hand needs two players with chips. Rebuy, or end the evening", "too_few")
    table.number += 1
    table.seats, table.chips = dealt_in[1:] + dealt_in[:1], list(chips)  # the button is the last seat
    table.starting_stacks = [chips[player] if table.betting else 0 for player in table.seats]
    for player, stack in zip(table.seats, table.starting_stacks):
        table.chips[player] -= stack
        table.last_hand[player] = table.number
    table.blinds = next_blinds(table) if table.betting else [0, 0, 0]
    table.log, table.board, table.bot_cards, table.shown = "", [], [], [[] for _ in table.seats]
    table.result = table.odds = table.proposal = None
    table.bot_is_open = False
