"""Cards as they are dealt, for the adviser and the table alike."""

from micropython import const

from picopoker.cards import names
from picopoker.errors import InputError

HOLE_CARDS = const(2)
FLOP = const(3)  # cards
FULL_BOARD = const(5)
BOARD_SIZES = (0, FLOP, 4, FULL_BOARD)  # by street, from 0 before the flop
NEXT_STREETS = ("flop", "turn", "river", "showdown")  # what comes after each


def street_of(board: list[int]) -> int:
    return max(0, len(board) - FLOP + 1)


def once_each(cards: list[int]) -> list[int]:
    twice = names(sorted({card for card in cards if cards.count(card) > 1}))
    if twice:
        subject = " and ".join(twice) + (" are" if len(twice) > 1 else " is")
        raise InputError(subject + " there twice, and a deck has only one", "repeated_card", cards=twice)
    return cards


def without(cards: list[int], known: list[int]) -> list[int]:
    """A photo may show again what is known, but only all of it: a part is a card dealt twice."""
    rest = [card for card in cards if card not in known]
    if len(rest) + len(known) != len(cards):
        once_each(cards + known)
    return rest


def in_pairs(cards: list[int]) -> list[list[int]]:
    return [cards[at : at + HOLE_CARDS] for at in range(0, len(cards), HOLE_CARDS)]


def leds_for(board: list[int], best: list[str]) -> int:
    """One for each community card that is among the best five."""
    return sum([1 << place for place, card in enumerate(names(board)) if card in best])
