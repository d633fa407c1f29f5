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
from picopoker.games.holdem.rules.layout import board_row_size, sort_out
from picopoker.games.holdem.state import NOBODY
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


def hiding(table: "Table", hand: "Hand") -> list[int]:
    return [seat for seat in hand.live if not table.shown[seat]]


def _not_shown(table: "Table", cards: list[int]) -> list[int]:
    for pair in table.shown:
        cards = without(cards, pair)
    return cards


def not_now(table: "Table", hand: "Hand") -> InputError:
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
        raise not_now(table, hand)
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


def _require_seat(seat: int, seats: list[int]) -> None:
    if seat not in seats:
        raise InputError("Give the seat of a player who is still in the hand", "no_such_seat", seats=seats)


def _show(table: "Table", hand: "Hand", seat: int, cards: list[int]) -> None:
    _require_seat(seat, hand.live)
    if len(cards) != HOLE_CARDS:
        raise InputError(f"A player has 2 hole cards, not {len(cards)}", "card_count")
    table.shown[seat] = cards
    if table.seats[seat] == table.bot:
        table.bot_is_open = True


def may_muck(table: "Table", hand: "Hand", seat: int) -> bool:
    has_board = len(table.board) == FULL_BOARD or not table.betting
    return has_board and hand.may_give_up(seat) and not table.shown[seat]


def _muck(table: "Table", hand: "Hand", seat: int) -> None:
    _require_seat(seat, hand.live)
    if table.betting and len(table.board) < FULL_BOARD:
        raise InputError("Nobody mucks before the board's 5 cards are known", "card_count")
    if not may_muck(table, hand, seat):
        name = name_at(table, seat)
        raise InputError(f"{name} has shown, or has a pot to take, so cannot muck", "must_show", name=name)
    hand.follow(logged(seat, MUCK))


def _likeliest_board_size(
    table: "Table", hand: "Hand", photo: "Photo", known: list[int], new: int, least: int
) -> int | None:
    """Of a photo with so many `new` cards.

    A board that is in the photo has all the cards that the betting has seen, and fills its row. After that
    it should leave the `least` pairs, or at least a contest.
    """
    ways, shows_board = [], bool(known) and known[0] in photo.cards
    row = board_row_size(photo, known)
    for size in BOARD_SIZES:
        pairs, odd = divmod(new + len(known) - size, HOLE_CARDS)
        if size >= len(known) and not odd and 0 <= pairs <= len(hiding(table, hand)):
            grows = size > len(known)
            objections = (
                (shows_board or grows) and size < BOARD_SIZES[hand.street],
                row in BOARD_SIZES[1:] and size != row,
                pairs < least and table.betting,
                grows and not shows_board,
                pairs == 1,
            )
            ways.append((objections, -size))
    return -min(ways)[1] if ways else None


def _seats_by_the_bots_cards(table: "Table", hand: "Hand", pairs: list[list[int]]) -> list[int] | None:
    """A seat for each pair, if one of them is the bot's own, which tells where the others sit."""
    seats, bot = hiding(table, hand), bot_seat(table, hand)
    for place, pair in enumerate(pairs):
        if table.bot_is_open and bot in seats and sorted(pair) == sorted(table.bot_cards):
            start = (seats.index(bot) - place) % len(seats)
            return (seats[start:] + seats[:start])[: len(pairs)]
    return None


def _seats_as_chosen(earlier: "Proposal", pairs: list[list[int]], seats: list[int]) -> list[int]:
    """A pair keeps the seat that one of its cards had, and the others take those that are left."""
    owners = {card: seat for pair, seat in zip(earlier["pairs"], earlier["seats"]) for card in pair}
    kept: list[int | None] = []
    for first, second in pairs:
        seat = owners.get(first, owners.get(second))
        kept.append(seat if seat == NOBODY or seat not in kept else None)
    free = [seat for seat in earlier["seats"] if seat != NOBODY]
    free = [seat for seat in free + [seat for seat in seats if seat not in free] if seat not in kept]
    return [free.pop(0) if seat is None else seat for seat in kept]


def _propose(table: "Table", hand: "Hand", photo: "Photo", earlier: "Proposal | None") -> None:
    """A board, and a seat for each pair. Nothing is paid until that is confirmed.

    The bot's cards are taken to be face down, unless there is a pair for everyone.
    """
    board, seats = photo.board or table.board, hiding(table, hand)
    if len(board) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(board)}", "card_count")
    rest = _not_shown(table, photo.cards)
    new = without(rest, board)
    people = [seat for seat in seats if not (table.bot_cards and seat == bot_seat(table, hand))]
    shows_bot = table.bot_is_open and all([card in new for card in table.bot_cards])
    least = len(seats if shows_bot else people)
    size = _likeliest_board_size(table, hand, photo, board, len(new), least)
    if size is None:
        players = f"{len(seats)} player" + "s" * (len(seats) != 1)
        raise InputError(f"This photo is not a board and two cards each for up to {players}", "card_count")
    more, pairs = sort_out(photo, _shown(table), board, size - len(board))
    seats = _seats_by_the_bots_cards(table, hand, pairs) or (seats if len(pairs) > len(people) else people)
    if pairs and earlier and "agreed" in earlier:
        seats = _seats_as_chosen(earlier, pairs, seats)
        table.proposal = {"board": board + more, "pairs": pairs, "seats": seats, "agreed": 0}
    elif pairs:
        table.proposal = {"board": board + more, "pairs": pairs, "seats": seats[: len(pairs)]}
    else:
        table.board = board + more


def _chosen_seats(table: "Table", hand: "Hand", proposal: "Proposal", move: "Move") -> list[int]:
    """For each pair: the move's, or else the proposal's. Rotating gives each pair to the next player."""
    seats, open_seats = proposal["seats"] if move.seats is None else move.seats, hiding(table, hand)
    given = [seat for seat in seats if seat != NOBODY]
    if len(seats) != len(proposal["pairs"]) or len(set(given)) < len(given):
        raise InputError(
            f"Give a different seat for each of the {len(proposal['pairs'])} pairs", "no_such_seat"
        )
    for seat in given:
        _require_seat(seat, open_seats)
    if move.action == "rotate":
        return [
            seat if seat == NOBODY else open_seats[(open_seats.index(seat) + 1) % len(open_seats)]
            for seat in seats
        ]
    return seats


def _confirm(table: "Table", hand: "Hand", proposal: "Proposal", seats: list[int], mucks: bool) -> None:
    """A pair with no seat is left out. If it `mucks`, so does every player who then has not shown."""
    pairs = proposal["pairs"]
    given = [(seat, pair) for seat, pair in zip(seats, pairs) if seat != NOBODY]
    if not table.bot_is_open and (bot := bot_seat(table, hand)) in [seat for seat, _ in given]:
        table.bot_is_open = True  # so it can now say that its cards are another pair
        right = _seats_by_the_bots_cards(table, hand, pairs)
        if right and right.index(bot) != seats.index(bot):
            table.proposal = {"board": proposal["board"], "pairs": pairs, "seats": right}
            return
    table.board = proposal["board"]
    for seat, pair in given:
        _show(table, hand, seat, pair)
    for seat in sorted_by(hand.live, lambda seat: hand.paid[seat]) if mucks else ():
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
        raise not_now(table, hand)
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
        raise not_now(table, hand)
    elif action == "read":
        _propose(table, hand, move.photo, proposal)
    elif action in ("rotate", "assign", "confirm"):
        if not proposal:
            raise InputError("There is no photo to confirm", "no_photo")
        seats = _chosen_seats(table, hand, proposal, move)
        if action == "confirm":
            _confirm(table, hand, proposal, seats, move.mucks)
        else:
            proposal["seats"], proposal["agreed"] = seats, move.agreed
            table.proposal = proposal
    elif action == "muck":
        _muck(table, hand, move.seat)
    elif move.seat == bot and table.bot_cards and not move.cards:
        fair_play.call_on_bot(table, move.seat)
    else:
        _show(table, hand, move.seat, move.cards)
    once_each(table.board + _shown(table))
