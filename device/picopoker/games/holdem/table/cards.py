"""Takes the table's cards: the streets, the bot's two, and the hands at a showdown."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.rules.betting import DEAL, MUCK, logged
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, FULL_BOARD, HOLE_CARDS, once_each, without
from picopoker.games.holdem.rules.layout import sort_out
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
    if not cards or any([card in table.board + _shown(table) for card in cards]):
        raise InputError("The board is not sure of its two cards. Photograph just those two again", "unsure")
    table.bot_cards = cards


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


def _muck(table: "Table", hand: "Hand", seat: int) -> None:
    _require_live(hand, seat)
    if table.betting and len(table.board) < FULL_BOARD:
        raise InputError("Nobody mucks before the board's 5 cards are known", "card_count")
    if not hand.may_give_up(seat) or table.shown[seat]:
        name = name_at(table, seat)
        raise InputError(f"{name} has shown, or has a pot to take, so cannot muck", "must_show", name=name)
    hand.follow(logged(seat, MUCK))


def _likeliest_board_size(table: "Table", known: int, new: int, shows_board: bool, seats: int) -> int | None:
    """Of a photo with so many `new` cards. It should leave a pair for each seat, or at least a contest."""
    ways = []
    for size in BOARD_SIZES:
        pairs, odd = divmod(new + known - size, HOLE_CARDS)
        if size >= known and not odd and 0 <= pairs <= seats:
            objections = pairs != seats and table.betting, size > known and not shows_board, pairs == 1
            ways.append((objections, -size))
    return -min(ways)[1] if ways else None


def _propose(table: "Table", hand: "Hand", photo: "Photo") -> None:
    """A board, and a seat for each pair. Nothing is paid until that is confirmed."""
    board, bot, bot_cards = photo.board or table.board, bot_seat(table, hand), sorted(table.bot_cards)
    if len(board) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(board)}", "card_count")
    rest = _not_shown(table, photo.cards)
    new = without(rest, board)
    bot_is_hidden = any([card not in new for card in bot_cards])
    seats = [seat for seat in hand.live if not (table.shown[seat] or (seat == bot and bot_is_hidden))]
    size = _likeliest_board_size(table, len(board), len(new), len(new) < len(rest), len(seats))
    if size is None:
        words = f"These {len(photo.cards)} cards are not a board and two each for up to {len(seats)} players"
        raise InputError(words, "card_count")
    more, pairs = sort_out(photo, _shown(table), board, size - len(board))
    for place, pair in enumerate(pairs):
        if sorted(pair) == bot_cards and bot in seats:  # its own cards tell the bot where the others sit
            start = (seats.index(bot) - place) % len(seats)
            seats = seats[start:] + seats[:start]
    if pairs:
        table.proposal = {"board": board + more, "pairs": pairs, "seats": seats[: len(pairs)]}
    else:
        table.board = board + more


def _confirm(table: "Table", hand: "Hand", proposal: "Proposal | None", move: "Move") -> None:
    """A pair with no seat is left out. The move may have every player muck who then has not shown."""
    if not proposal:
        raise InputError("There is no photo to confirm", "no_photo")
    pairs, seats = proposal["pairs"], proposal["seats"] if move.seats is None else move.seats
    given = [(seat, pair) for seat, pair in zip(seats, pairs) if seat is not None]
    if len(seats) != len(pairs) or len({seat for seat, _ in given}) < len(given):
        raise InputError(f"Give a different seat for each of the {len(pairs)} pairs", "no_such_seat")
    table.board = proposal["board"]
    for seat, pair in given:
        _show(table, hand, seat, pair)
    for seat in sorted_by(hand.live, lambda seat: hand.paid[seat]) if move.is_on else ():
        if not (table.shown[seat] or (seat == bot_seat(table, hand) and table.bot_cards)):
            _muck(table, hand, seat)


def take(table: "Table", hand: "Hand", move: "Move") -> None:
    action, now, bot = move.action, phase(table, hand), bot_seat(table, hand)
    proposal, table.proposal = table.proposal, None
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
    elif action == "confirm":
        _confirm(table, hand, proposal, move)
    elif action == "muck":
        _muck(table, hand, move.seat)
    else:
        _show(table, hand, move.seat, move.cards or (table.bot_cards if move.seat == bot else []))
    face_up = once_each(table.board + _shown(table))
    if any([card in face_up for card in table.bot_cards]):
        table.bot_cards = []  # they are shown, or one was misread: to name it would give it away
