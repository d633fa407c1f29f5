"""Checks the arguments of a request to the adviser, once. All that follows can rely on a Move's types."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealing import once_each
from picopoker.games.holdem.rules.requests import Photo, number, replacement

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments

IN_A_HAND = ("blind", "bet", "raise", "call", "fold")
_AT_ANY_TIME = ("play", "correct", "opponents", "pot", "stack", "forget", "new", "showdown")


class Move:
    """docs/holdem.md says which action takes which arguments. Those that it does not take are ignored."""

    def __init__(self, action: str, arguments: "Arguments") -> None:
        if action not in IN_A_HAND + _AT_ANY_TIME:
            raise InputError("Hold'em has no such action, or it needs a table", "no_such_action")
        self.action = action
        self.amount = number(arguments.get("count" if action == "opponents" else "amount"))
        self.seat = None if arguments.get("seat") is None else number(arguments["seat"])
        self.position = number(arguments.get("position", 1))
        if action == "play":
            self.photo, self.replaced = Photo(arguments), replacement(arguments)
            self.takes_board, self.asks = arguments.get("take") == "board", arguments.get("take") == "ask"
        elif action == "correct":
            self.cards = once_each(parse(arguments.get("cards")))
