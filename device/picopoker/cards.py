"""A card is the integer rank * 4 + suit. This module turns typed text into cards, and back."""

from micropython import const

from picopoker.errors import InputError
from picopoker.runtime.scenes import Scene

RANKS = const("23456789TJQKA")
SUITS = const("SHCD")
MAX_TEXT = const(400)
DECK_SIZE = const(52)
# `card >> RANK_SHIFT` is a place in RANKS, and `card & SUIT_MASK` a place in SUITS.
RANK_SHIFT = const(2)
RANK_MASK = const(0b1111)  # for Balatro, which keeps more above a card's rank
SUIT_MASK = const(0b11)
TEN = const(8)
JACK = const(9)
ACE = const(12)
LOWEST_RANK = const(2)  # the number on the cards of RANKS[0]
# MicroPython searches all its interned names for each string that it makes, so one slice beats three.
_NAMES = "".join([rank + suit for rank in RANKS for suit in SUITS])

_SPELLING = Scene("picopoker.spelling", code_kb=3, work_kb=2)


def name(card: int) -> str:
    """As saves, answers and displays write it: TS."""
    if not 0 <= card < DECK_SIZE:
        raise IndexError(card)  # as in a damaged save
    return _NAMES[2 * card : 2 * card + 2]


def label(card: int) -> str:
    """As a message to a player writes it: 10♠."""
    return RANKS[card >> RANK_SHIFT].replace("T", "10") + "♠♥♣♦"[card & SUIT_MASK]


def names(cards: list[int]) -> list[str]:
    return [name(card) for card in cards]


def parse(text: object) -> list[int]:
    """Read "KH 10d, 5♠", "KH0D5S", "[Kh Td]", "king of hearts" or ["KH", "TD"]. A card may come twice."""
    if isinstance(text, list) and all(isinstance(item, str) for item in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise InputError("Give the cards as text, such as KH QD 5S")
    if len(text) > MAX_TEXT:
        raise InputError(f"Too much text for a hand: the limit is {MAX_TEXT} characters")
    cards = []
    for word in text.split():
        at = _NAMES.find(word)
        if len(word) != 2 or at < 0 or at % 2:  # so it is not written as `name` writes it
            with _SPELLING:
                from picopoker import spelling

                return spelling.read(text)
        cards.append(at // 2)
    return cards
