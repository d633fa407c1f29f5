"""Checks the arguments of a request at a table, once. All that follows can rely on the types of a Move."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.betting import within
from picopoker.games.holdem.rules.dealing import HOLE_CARDS
from picopoker.games.holdem.rules.requests import NO_NUMBER, Photo, number, replacement, some_cards
from picopoker.games.holdem.state import BIG_BLIND
from picopoker.games.holdem.table.spelling import tidy_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.games import Arguments

MAX_SEATED = const(9)
_MAX_MINUTES = const(240)

BETS = ("move", "fold", "check", "call", "bet", "raise")
WITH_CARDS = ("play", "deal", "correct", "peek", "show", "muck", "read", "rotate", "confirm")
_OF_A_PLAYER = ("join", "rebuy", "sit", "leave", "count")
CHANGES = _OF_A_PLAYER + ("own", "blinds", "clock", "end")
_OTHERS = ("table", "close", "next", "tick")


class Move:
    """docs/holdem.md says which action takes which of these."""

    bet = ""  # fold, check, call or raise
    amount = NO_NUMBER
    seat = NO_NUMBER
    cards: list[int]
    photo: Photo
    replaced: "Sequence[int]" = ()  # cards that were misread, each followed by the right one
    seats: "list[int | None] | None" = None  # for each pair of a proposal
    player = ""
    after = ""  # the player on whose left a new one sits
    bot = ""
    is_on = False  # `muck`, `out`, `easy` or `running`: no action takes two of those
    # For a new table.
    players: list[str]
    stacks: list[int]
    blinds: list[int]  # small, big and ante
    betting = True
    minutes = 0  # of a tournament's levels
    entry = 0

    def __init__(self, action: str) -> None:
        self.action = action


def _optional_name(given: object) -> str:
    return "" if given is None else tidy_name(given)


def _blinds(arguments: "Arguments") -> list[int]:
    blinds = arguments.get("blinds", (1, BIG_BLIND))
    if not isinstance(blinds, (list, tuple)) or len(blinds) != 2:
        raise InputError("Give the blinds as the small and the big, such as [1, 2]")
    big = within(number(blinds[1]), "The big blind", 1)
    small = within(number(blinds[0]), "The small blind", 0, big)
    return [small, big, within(number(arguments.get("ante", 0)), "The ante", 0)]


def _read_table(move: Move, arguments: "Arguments") -> None:
    players, stacks = arguments.get("players"), arguments.get("stacks")
    if not isinstance(players, (list, tuple)) or not 2 <= len(players) <= MAX_SEATED:
        raise InputError(f"A table takes a list of 2 to {MAX_SEATED} names", "table_size")
    if not isinstance(stacks, (list, tuple)):
        stacks = [stacks] * len(players)
    if len(stacks) != len(players):
        raise InputError(f"Give one stack for everyone, or one for each of the {len(players)} players")
    move.players = [tidy_name(name) for name in players]
    move.stacks = [within(number(stack), "A stack", 1) for stack in stacks]
    move.blinds, move.betting = _blinds(arguments), arguments.get("betting") is not False
    move.bot, move.is_on = _optional_name(arguments.get("own")), bool(arguments.get("easy"))
    if arguments.get("minutes") is not None:
        move.minutes = within(number(arguments["minutes"]), "A level's minutes", 1, _MAX_MINUTES)
        move.entry = within(number(arguments.get("entry", move.stacks[0])), "The entry", 0)


def _bot_cards(arguments: "Arguments") -> list[int]:
    """Empty unless they are surely two. A refusal here would say what was seen."""
    reading: Any = arguments.get("reading")
    try:
        cards = some_cards([card["card"] for card in reading["cards"]] if reading else arguments.get("cards"))
        return cards if len(cards) == HOLE_CARDS and (not reading or reading["sure"]) else []
    except (InputError, LookupError, TypeError):
        return []


def _seats(given: object) -> "list[int | None]":
    if not isinstance(given, list):
        raise InputError("Give a list with a seat for each pair", "no_such_seat")
    return [None if seat is None else number(seat) for seat in given]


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
    elif action == "confirm":
        move.seats = _seats(arguments["seats"]) if "seats" in arguments else None
        move.is_on = bool(arguments.get("muck"))


def read(action: str, arguments: "Arguments") -> Move:
    """An argument that the action does not take is ignored."""
    move = Move(action)
    if action in BETS:
        bet = str(arguments.get("move")) if action == "move" else action
        move.bet, move.amount = "raise" if bet == "bet" else bet, number(arguments.get("amount"))
    elif action in WITH_CARDS:
        _read_cards(move, arguments)
    elif action in _OF_A_PLAYER:
        move.player, move.is_on = tidy_name(arguments.get("player")), bool(arguments.get("out"))
        move.amount = number(arguments.get("amount", 0 if action == "join" else None))
        move.after = _optional_name(arguments.get("after")) if action == "join" else ""
    elif action == "own":
        move.bot, move.is_on = _optional_name(arguments.get("player")), bool(arguments.get("easy"))
    elif action == "blinds":
        move.blinds = _blinds(arguments)
    elif action == "clock":
        move.is_on = bool(arguments.get("running"))
    elif action == "table":
        _read_table(move, arguments)
    elif action not in CHANGES + _OTHERS:
        raise InputError("A table has no such action. To use the adviser, close the table", "no_such_action")
    return move
