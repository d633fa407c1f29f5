"""Takes the table's cards: the streets, the board's own two, and the hands at a showdown."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealt import BOARD_SIZES, given, once_each, without
from picopoker.games.holdem.rules.spread import sort_out
from picopoker.games.holdem.table.hand import name_at, own_seat, phase

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games.holdem.rules.engine import Hand
    from picopoker.games.holdem.table.hand import State


def _shown(state: "State") -> list[int]:
    return [card for pair in state["shown"] for card in pair]


def _too_soon(state: "State", hand: "Hand") -> InputError:
    if hand.waiting:
        name = name_at(state, hand.waiting[0])
        return InputError(f"The betting is not over: it is {name}'s turn", "betting", name=name)
    if "result" in state:
        return InputError("This hand is settled. Start the next, or undo", "hand_over")
    return InputError("The betting is not over: deal the next street", "betting")


def _street(state: "State", hand: "Hand", text: object) -> None:
    """The new cards, alone or with the board so far."""
    cards, board, now = given(text), state["board"], phase(state, hand)
    for pair in state["shown"]:
        cards = without(cards, pair)
    new = without(cards, board)
    count, dealt = len(board) + len(new), BOARD_SIZES[hand.street]
    if now == "dealing" and count == BOARD_SIZES[hand.street + 1]:
        hand.follow("d")
    elif new and (now == "over" or (now == "betting" and len(board) == dealt)):
        raise _too_soon(state, hand)
    elif new and count != dealt and not (now == "showdown" and count in BOARD_SIZES):
        wanted = "3, 4 or 5" if now == "showdown" else BOARD_SIZES[hand.street + (now == "dealing")]
        raise InputError(f"The board needs {wanted} cards now, not {count}", "card_count")
    state["board"] = cards if len(cards) > len(new) else board + new


def _peek(state: "State", hand: "Hand", arguments: "State") -> None:
    """No refusal says what was seen."""
    if own_seat(state, hand) is None:
        raise InputError("The board is not in this hand", "no_such_seat")
    try:
        reading = arguments.get("reading")
        cards = given([card["card"] for card in reading["cards"]] if reading else arguments.get("cards"))
        once_each(cards + state["board"] + _shown(state))
        if len(cards) == 2 and (not reading or reading["sure"]):
            state["secret"] = cards
            return
    except (InputError, LookupError, TypeError):
        pass
    raise InputError("The board is not sure of its two cards. Photograph just those two again", "unsure")


def _show(state: "State", hand: "Hand", seat: "Any", cards: list[int] | None) -> None:
    """No cards is a muck."""
    if type(seat) is not int or seat not in hand.live:
        raise InputError(
            "Give the seat of a player who is still in the hand", "no_such_seat", seats=hand.live
        )
    if cards is None:
        if state["betting"] and len(state["board"]) < 5:
            raise InputError("Nobody mucks before the board's 5 cards are known", "card_count")
        if not hand.may_give_up(seat) or state["shown"][seat]:
            name = name_at(state, seat)
            raise InputError(
                f"{name} has shown, or has a pot to take, so cannot muck", "must_show", name=name
            )
        hand.follow(f"{seat}m")
    elif len(cards) != 2:
        raise InputError(f"A player has 2 hole cards, not {len(cards)}", "card_count")
    else:
        state["shown"] = [cards if other == seat else pair for other, pair in enumerate(state["shown"])]


def _read(state: "State", hand: "Hand", arguments: "State") -> None:
    """Propose a board, and a seat for each pair. Nothing is paid until that is confirmed."""
    cards, own = given(arguments.get("cards")), own_seat(state, hand)
    board = given(arguments["board"]) if "board" in arguments else state["board"]
    if len(board) not in BOARD_SIZES:
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(board)}", "card_count")
    rest, secret = cards, sorted(state["secret"])
    for pair in state["shown"]:
        rest = without(rest, pair)
    new = without(rest, board)
    hidden = secret and [card for card in secret if card not in new]
    seats = [seat for seat in hand.live if not (state["shown"][seat] or (seat == own and hidden))]
    # The likeliest size of the board leaves a pair for each seat, or at least a contest.
    sizes = []
    for size in BOARD_SIZES:
        pairs, odd = divmod(len(new) + len(board) - size, 2)
        if size >= len(board) and not odd and 0 <= pairs <= len(seats):
            unseen_grows = size > len(board) and len(new) == len(rest)
            sizes.append((pairs != len(seats) and state["betting"], unseen_grows, pairs == 1, -size))
    if not sizes:
        words = f"These {len(cards)} cards are not a board and two each for up to {len(seats)} players"
        raise InputError(words, "card_count")
    more, found = sort_out(cards, arguments, _shown(state), board, -min(sizes)[-1] - len(board))
    for place, pair in enumerate(found):
        if sorted(pair) == secret and own in seats:  # Its own cards tell the board where the others sit.
            start = (seats.index(own) - place) % len(seats)
            seats = seats[start:] + seats[:start]
    if found:
        state["found"] = {"board": board + more, "pairs": found, "seats": seats[: len(found)]}
    else:
        state["board"] = board + more


def _confirm(state: "State", hand: "Hand", found: "State | None", arguments: "State") -> None:
    """A pair with no seat is left out. With `muck`, so is every player who then has not shown."""
    if not found:
        raise InputError("There is no photo to confirm", "no_photo")
    seats = arguments.get("seats", found["seats"])
    if (
        not isinstance(seats, list)
        or len(seats) != len(found["pairs"])
        or [seat for seat in seats if seat is not None and seats.count(seat) > 1]
    ):
        raise InputError(f"Give a different seat for each of the {len(found['pairs'])} pairs", "no_such_seat")
    state["board"] = found["board"]
    for seat, pair in zip(seats, found["pairs"]):
        if seat is not None:
            _show(state, hand, seat, pair)
    if arguments.get("muck"):
        for seat in sorted(hand.live, key=lambda seat: hand.paid[seat]):
            if not (state["shown"][seat] or (seat == own_seat(state, hand) and state["secret"])):
                _show(state, hand, seat, None)


def take(state: "State", hand: "Hand", action: str, arguments: "State") -> None:
    now, own, found = phase(state, hand), own_seat(state, hand), state.pop("found", None)
    seat, text = arguments.get("seat"), arguments.get("cards")
    if action == "play":
        _street(state, hand, text)
    elif action == "show" and now == "over" and type(seat) is int and seat in hand.live:
        if not state["shown"][seat]:  # A winner may show, though nothing hangs on it.
            _show(state, hand, seat, given(text))
    elif now == "over":
        raise _too_soon(state, hand)
    elif action == "peek":
        _peek(state, hand, arguments)
    elif action == "correct":
        cards, count = parse(text), len(state["board"])
        if len(cards) != count:
            raise InputError(f"A correction gives the board's {count} cards, not {len(cards)}", "card_count")
        state["board"] = cards
    elif action == "deal" and now == "dealing":
        if own is not None:
            raise InputError("The board is in this hand, so it must see the cards", "card_count")
        hand.follow("d")
    elif action == "deal" and now == "showdown":
        raise InputError("The betting is over, so the board must see the cards", "card_count")
    elif now != "showdown":
        raise _too_soon(state, hand)
    elif action == "read":
        _read(state, hand, arguments)
    elif action == "confirm":
        _confirm(state, hand, found, arguments)
    elif action == "muck":
        _show(state, hand, seat, None)
    else:
        _show(state, hand, seat, state["secret"] if seat == own and text is None else given(text))
    public = once_each(state["board"] + _shown(state))
    if [card for card in state["secret"] if card in public]:
        state["secret"] = []  # They are shown, or one was misread: to name it would give it away.
