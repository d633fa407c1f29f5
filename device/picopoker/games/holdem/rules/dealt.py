"""Cards as they are dealt, for the adviser and the table alike."""

from picopoker.cards import name, parse
from picopoker.errors import InputError

BOARD_SIZES = (0, 3, 4, 5)  # by street
STREETS = ("flop", "turn", "river", "showdown")  # that come after each


def names(cards: list[int]) -> list[str]:
    return [name(card) for card in cards]


def once_each(cards: list[int]) -> list[int]:
    twice = names(sorted({card for card in cards if cards.count(card) > 1}))
    if twice:
        subject = " and ".join(twice) + (" are" if twice[1:] else " is")
        raise InputError(subject + " there twice, and a deck has only one", "repeated_card", cards=twice)
    return cards


def given(text: object) -> list[int]:
    cards = once_each(parse(text))
    if not cards:
        raise InputError("There are no cards", "card_count")
    return cards


def without(cards: list[int], known: list[int]) -> list[int]:
    """A photo may show again what is known, but only all of it: a part is a card dealt twice."""
    rest = [card for card in cards if card not in known]
    if len(rest) + len(known) != len(cards):
        once_each(cards + known)
    return rest


def in_rows(cards: list[int], rows: object) -> list[list[int]]:
    if rows is None:
        return [cards]
    if not isinstance(rows, list) or [row for row in rows if type(row) is not int or row < 0]:
        rows = []
    if sum(rows) != len(cards):
        raise InputError(f"The rows must add up to the {len(cards)} cards")
    return [cards[sum(rows[:place]) :][:row] for place, row in enumerate(rows)]


def in_pairs(cards: list[int]) -> list[list[int]]:
    return [cards[at : at + 2] for at in range(0, len(cards), 2)]


def lit(board: list[str], best: list[str]) -> int:
    """An LED for each community card that plays."""
    return sum([1 << place for place, card in enumerate(board) if card in best])
