"""Checks the arguments that the adviser and a table both take."""

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.holdem.rules.dealing import once_each

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.games import Arguments

NO_NUMBER = const(-1)
_FARTHEST = const(4096)  # in photo pixels


def number(given: object) -> int:
    """Anything but a whole number becomes one below every limit, so that its refusal states the limits."""
    return given if type(given) is int else NO_NUMBER


def some_cards(given: object) -> list[int]:
    cards = once_each(parse(given))
    if not cards:
        raise InputError("There are no cards", "card_count")
    return cards


def replacement(arguments: "Arguments") -> list[int]:
    """The answer to the refusal `misread`: cards that were taken earlier, each followed by what it is."""
    cards = parse(arguments.get("replace", ""))
    if len(cards) % 2:
        raise InputError('"replace" gives each misread card, and after it the right one', "card_count")
    return cards


def _rows(cards: list[int], lengths: object) -> list[list[int]]:
    if lengths is None:
        return [cards]
    if not isinstance(lengths, list) or min(map(number, lengths + [0])) < 0 or sum(lengths) != len(cards):
        raise InputError(f"The rows must add up to the {len(cards)} cards")
    return [cards[sum(lengths[:row]) :][:length] for row, length in enumerate(lengths)]


def _points(cards: list[int], at: "Any") -> list[tuple[int, int]]:
    """None are used unless every card has one. A card that was typed in has none."""
    if not (isinstance(at, list) and len(at) == len(cards) and all(at)):
        return []
    try:
        return [(int(point[0]) % _FARTHEST, int(point[1]) % _FARTHEST) for point in at]
    except (TypeError, ValueError, LookupError, ArithmeticError):
        raise InputError('"at" gives an x and a y for each card')


class Photo:
    """Cards, with whatever is known of how they lie."""

    def __init__(self, arguments: "Arguments") -> None:
        self.cards = some_cards(arguments.get("cards"))
        self.rows = _rows(self.cards, arguments.get("rows"))
        self.points = _points(self.cards, arguments.get("at"))
        self.board = some_cards(arguments["board"]) if "board" in arguments else []  # if the player has said
