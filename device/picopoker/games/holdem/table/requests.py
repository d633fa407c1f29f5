"""Checks the arguments of a request about a table's hand, once. What follows can rely on a Move's types."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealing import HOLE_CARDS
from picopoker.games.holdem.rules.requests import NO_NUMBER, Photo, number, replacement, some_cards
from picopoker.games.holdem.state import NOBODY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.games import Arguments

BETS = ("move", "fold", "check", "call", "bet", "raise")
WITH_CARDS = ("play", "deal", "correct", "peek", "show", "muck", "read", "rotate", "assign", "confirm")
_OTHERS = ("straddle", "award", "void", "next", "tick")
_NO_SEAT = const(-2)


class Move:
    """docs/holdem.md says which action takes which of these."""

    bet = ""  # fold, check, call or raise
    amount: int | None = None
    seat = NO_NUMBER
    cards: list[int]
    photo: Photo
    replaced: "Sequence[int]" = ()  # cards that were misread, each followed by the right one
    seats: list[int] | None = None  # for each pair of a proposal
    agreed = 0  # how many of those pairs
    mucks = False
    winners: list[list[int]]  # of each pot

    def __init__(self, action: str) -> None:
        self.action = action


def _bot_cards(arguments: "Arguments") -> list[int]:
    """Empty unless they are surely two. A refusal here would say what was seen."""
    reading: Any = arguments.get("reading")
    try:
        cards = some_cards([card["card"] for card in reading["cards"]] if reading else arguments.get("cards"))
        return cards if len(cards) == HOLE_CARDS and (not reading or reading["sure"]) else []
    except (InputError, LookupError, TypeError):
        return []


def _seats(given: object, what: str) -> list[int]:
    if not isinstance(given, (list, tuple)):
        raise InputError("Give a list with " + what, "no_such_seat")
    return [NOBODY if seat is None else seat if number(seat) >= 0 else _NO_SEAT for seat in given]


def _winners(arguments: "Arguments") -> list[list[int]]:
    pots = arguments.get("pots")
    named = pots if pots and isinstance(pots, (list, tuple)) else [arguments.get("seats")]
    return [_seats(seats, "the seats that win") for seats in named]


def _read_cards(move: Move, arguments: "Arguments") -> None:
    action, cards = move.action, arguments.get("cards")
    move.seat, move.cards = number(arguments.get("seat")), []
    if action in ("play", "read"):
        move.replaced = replacement(arguments)
    if action == "play" or (action == "show" and cards is not None):
        move.cards = some_cards(cards)
    elif action == "correct":
        move.cards = parse(cards)
    elif action == "peek":
        move.cards = _bot_cards(arguments)
    elif action == "read":
        move.photo = Photo(arguments)
    elif action in ("assign", "confirm"):
        if "seats" in arguments or action == "assign":
            move.seats = _seats(arguments.get("seats"), "a seat for each pair")
        move.mucks, move.agreed = bool(arguments.get("muck")), max(0, number(arguments.get("agreed")))


def read(action: str, arguments: "Arguments") -> Move:
    """An argument that the action does not take is ignored."""
    move = Move(action)
    if action in BETS:
        bet = str(arguments.get("move")) if action == "move" else action
        move.bet, move.amount = "raise" if bet == "bet" else bet, number(arguments.get("amount"))
    elif action in WITH_CARDS:
        _read_cards(move, arguments)
    elif action == "straddle" and arguments.get("amount") is not None:
        move.amount = number(arguments["amount"])
    elif action == "award":
        move.winners = _winners(arguments)
    elif action not in _OTHERS:
        raise InputError("A table has no such action. To use the adviser, close the table", "no_such_action")
    return move
