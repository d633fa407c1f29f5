"""Takes the table's cards: the streets, the bot's two, and the hands at a showdown."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.betting import DEAL, MUCK, logged
from picopoker.games.holdem.rules.dealing import (
    BOARD_SIZES,
    FULL_BOARD,
    HOLE_CARDS,
    once_each,
    replaced,
    without,
)
from picopoker.games.holdem.rules.layout import sort_out
from picopoker.games.holdem.table import fair_play
from picopoker.games.holdem.table.hand import BETTING, DEALING, OVER, SHOWDOWN, bot_seat, name_at, phase
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.rules.requests import Photo
    from picopoker.games.holdem.state import Proposal, Table
    from picopoker.games.holdem.table.requests import Move


def _shown(table: "Table") -> list[int]:
    return [card for pair in table.shown for card in pair]


def _not_shown(table: "Table", cards: list[int]) -> list[int]:
    for pair in table.shown:
        cards = without(cards, pair)
    return cards


def _not_now(table: "Table", hand: "Hand") -> InputError:
    if hand.waiting:
        name = name_at(table, hand.waiting[0])
        return InputError(f"The betting is not over: it is {name}'s turn", "betting", name=name)
    if table.result:
        return InputError("This hand is settled. Start the next, or undo", "hand_over")
    return InputError("The betting is not over: deal the next street", "betting")


def _deal_street(table: "Table", hand: "Hand", cards: list[int]) -> None:
    """The new cards, alone or with the board so far."""
    cards, now = _not_shown(table, cards), phase(table, hand)
    new = without(cards, table.board)
    count, dealt = len(table.board) + len(new), BOARD_SIZES[hand.street]
    if now == DEALING and count == BOARD_SIZES[hand.street + 1]:
        hand.follow(DEAL)
    elif new and (now == OVER or (now == BETTING and len(table.board) == dealt)):
        raise _not_now(table, hand)
    elif new and count != dealt and not (now == SHOWDOWN and count in BOARD_SIZES):
        wanted = "3, 4 or 5" if now == SHOWDOWN else BOARD_SIZES[hand.street + (now == DEALING)]
        raise InputError(f"The board needs {wanted} cards now, not {count}", "card_count")
    table.board = cards if len(cards) > len(new) else table.board + new


def _peek(table: "Table", hand: "Hand", cards: list[int]) -> None:
    """No refusal says what was seen."""
    if bot_seat(table, hand) is None:
        raise InputError("The board is not in this hand", "no_such_seat")
    if not cards:
        raise InputError("The board is not sure of its two cards. Photograph just those two again", "unsure")
    table.bot_cards, table.peeks = cards, table.peeks + 1


def _require_live(hand: "Hand", seat: int) -> None:
    if seat not in hand.live:
        raise InputError(
            "Give the seat of a player who is still in the hand", "no_such_seat", seats=hand.live
        )


def _show(table: "Table", hand: "Hand", seat: int, cards: list[int]) -> None:
    _require_live(hand, seat)
    if len(cards) != HOLE_CARDS:
        raise InputError(f"A player has 2 hole cards, not {len(cards)}", "card_count")
    table.shown[seat] = cards
    if table.seats[seat] == table.bot:
        table.bot_is_open = True


def _muck(table: "Table", hand: "Hand", seat: int) -> None:
    _require_live(hand, seat)
    if table.betting and len(table.board) < FULL_BOARD:
        raise InputError("Nobody mucks before the board's 5 cards are known", "card_count")
    if not hand.may_give_up(seat) or table.shown[seat]:
        name = name_at(table, seat)
        raise InputError(f"{name} has shown, or has a pot to take, so cannot muck", "must_show", name=name)
    hand.follow(logged(seat, MUCK))


def _likeliest_board_size(
    table: "Table", known: int, new: int, shows_board: bool, least: int, seats: int
) -> int | None:
    """Of a photo with so many `new` cards. It should leave the `least` pairs, or at least a contest."""
    ways = []
    for size in BOARD_SIZES:
        pairs, odd = divmod(new + known - size, HOLE_CARDS)
        if size >= known and not odd and 0 <= pairs <= seats:
            objections = pairs < least and table.betting, size > known and not shows_board, pairs == 1
            ways.append((objections, -size))
    return -min(ways)[1] if ways else None


def _seats_by_the_bots_cards(table: "Table", hand: "Hand", pairs: list[list[int]]) -> list[int] | None:
    """A seat for each pair, if one of them is the bot's own, which tells where the others sit."""
    seats, bot = [seat for seat in hand.live if not table.shown[seat]], bot_seat(table, hand)
    for place, pair in enumerate(pairs):
        if table.bot_is_open and bot in seats and sorted(pair) == sorted(table.bot_cards):
            start = (seats.index(bot) - place) % len(seats)
            return (seats[start:] + seats[:start])[: len(pairs)]
    return None


def _propose(table: "Table", hand: "Hand", photo: "Photo") -> None:
    """A board, and a seat for each pair. Nothing is paid until that is confirmed.

    The bot's cards are taken to be face down, unless there is a pair for everyone.
    """
    board, seats = photo.board or table.board, [seat for seat in hand.live if not table.shown[seat]]
    if len(board) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(board)}", "card_count")
    rest = _not_shown(table, photo.cards)
    new = without(rest, board)
    people = [seat for seat in seats if not (table.bot_cards and seat == bot_seat(table, hand))]
    shows_bot = table.bot_is_open and all([card in new for card in table.bot_cards])
    least = len(seats if shows_bot else people)
    size = _likeliest_board_size(table, len(board), len(new), len(new) < len(rest), least, len(seats))
    if size is None:
        players = f"{len(seats)} player" + "s" * (len(seats) != 1)
        raise InputError(f"This photo is not a board and two cards each for up to {players}", "card_count")
    more, pairs = sort_out(photo, _shown(table), board, size - len(board))
    seats = _seats_by_the_bots_cards(table, hand, pairs) or (seats if len(pairs) > len(people) else people)
    if pairs:
        table.proposal = {"board": board + more, "pairs": pairs, "seats": seats[: len(pairs)]}
    else:
        table.board = board + more


def _rotate(table: "Table", hand: "Hand", proposal: "Proposal") -> None:
    """Give each pair to the next player."""
    seats = [seat for seat in hand.live if not table.shown[seat]]
    turned = [seats[(seats.index(seat) + 1) % len(seats)] for seat in proposal["seats"]]
    table.proposal = {"board": proposal["board"], "pairs": proposal["pairs"], "seats": turned}


def _confirm(table: "Table", hand: "Hand", proposal: "Proposal", move: "Move") -> None:
    """A pair with no seat is left out. The move may have every player muck who then has not shown."""
    pairs, seats = proposal["pairs"], proposal["seats"] if move.seats is None else move.seats
    given = [(seat, pair) for seat, pair in zip(seats, pairs) if seat is not None]
    if len(seats) != len(pairs) or len({seat for seat, _ in given}) < len(given):
        raise InputError(f"Give a different seat for each of the {len(pairs)} pairs", "no_such_seat")
    if not table.bot_is_open and (bot := bot_seat(table, hand)) in [seat for seat, _ in given]:
        table.bot_is_open = True  # so it can now say that its cards are another pair
        right = _seats_by_the_bots_cards(table, hand, pairs)
        if right and right.index(bot) != list(seats).index(bot):
            table.proposal = {"board": proposal["board"], "pairs": pairs, "seats": right}
            return
    table.board = proposal["board"]
    for seat, pair in given:
        _show(table, hand, seat, pair)
    for seat in sorted_by(hand.live, lambda seat: hand.paid[seat]) if move.is_on else ():
        if not (table.shown[seat] or (seat == bot_seat(table, hand) and table.bot_cards)):
            _muck(table, hand, seat)


def take(table: "Table", hand: "Hand", move: "Move") -> None:
    action, now, bot = move.action, phase(table, hand), bot_seat(table, hand)
    proposal, table.proposal = table.proposal, None
    if move.replaced and now != OVER:
        table.board = replaced(table.board, move.replaced)
        table.shown = [replaced(pair, move.replaced) for pair in table.shown]
    if action == "play":
        _deal_street(table, hand, move.cards)
    elif action == "show" and now == OVER and move.seat in hand.live:
        if not table.shown[move.seat]:  # a winner may show, though nothing hangs on it
            _show(table, hand, move.seat, move.cards)
    elif now == OVER:
        raise _not_now(table, hand)
    elif action == "peek":
        _peek(table, hand, move.cards)
    elif action == "correct":
        if len(move.cards) != len(table.board):
            words = f"A correction gives the board's {len(table.board)} cards, not {len(move.cards)}"
            raise InputError(words, "card_count")
        table.board = move.cards
    elif action == "deal" and now == DEALING:
        if bot is not None:
            raise InputError("The board is in this hand, so it must see the cards", "card_count")
        hand.follow(DEAL)
    elif action == "deal" and now == SHOWDOWN:
        raise InputError("The betting is over, so the board must see the cards", "card_count")
    elif now != SHOWDOWN:
        raise _not_now(table, hand)
    elif action == "read":
        _propose(table, hand, move.photo)
    elif action in ("rotate", "confirm"):
        if not proposal:
            raise InputError("There is no photo to confirm", "no_photo")
        if action == "rotate":
            _rotate(table, hand, proposal)
        else:
            _confirm(table, hand, proposal, move)
    elif action == "muck":
        _muck(table, hand, move.seat)
    elif move.seat == bot and table.bot_cards and not move.cards:
        fair_play.call_on_bot(table, move.seat)
    else:
        _show(table, hand, move.seat, move.cards)
    once_each(table.board + _shown(table))
