"""What a hold'em hand holds now: its value, its best five cards and its outs."""

from array import array

from micropython import const

from picopoker.cards import ACE, DECK_SIZE, RANK_SHIFT, SUIT_MASK, name, names
from picopoker.errors import InputError
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT, ONE_CARD, rank_hands
from picopoker.hands import HAND_NAMES, QUADS, STRAIGHT, STRAIGHT_FLUSH, TRIPS
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypedDict

    class Strength(TypedDict):
        hand: str
        best: list[str]  # its best five, in the order that they are compared
        bet: int  # by the $1-10 rule


MAX_PLAYERS = const(10)
_DEUCE = const(0)
_SEEN = const(255)  # in place of a card
_ROYAL_BET = const(10)


def check(board: list[int], pairs: list[list[int]]) -> list[int]:
    """Refuse what no deck can deal. Returns all the cards."""
    if not 1 <= len(pairs) <= MAX_PLAYERS:
        raise InputError(f"A showdown has 1 to {MAX_PLAYERS} players, not {len(pairs)}", "card_count")
    seen = list(board)
    for pair in pairs:
        seen += pair
    for card in seen:
        if seen.count(card) > 1:
            raise InputError(
                f"{name(card)} is there twice, and a deck has only one", "repeated_card", card=name(card)
            )
    for pair in pairs:
        if len(pair) != 2:
            raise InputError(f"A player has 2 hole cards, not {len(pair)}", "card_count")
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"The board has 3, 4 or 5 cards, not {len(board)}", "card_count")
    return seen


def lanes(cards: list[int]) -> "array[int]":
    """A hand as the kernels hold it."""
    hand = array("H", (0, 0, 0, 0))
    for card in cards:
        hand[card & SUIT_MASK] += ONE_CARD + (1 << (card >> RANK_SHIFT))
    return hand


def value(cards: list[int]) -> int:
    """Of two hands of up to seven different cards, the one with the higher value wins."""
    return rank_hands(1, len(cards), lanes(cards), bytearray(4))


def unseen(seen: list[int]) -> bytes:
    deck = bytearray(range(DECK_SIZE))
    for card in seen:
        deck[card] = _SEEN
    return bytes([card for card in deck if card != _SEEN])


def next_values(cards: list[int], deck: bytes) -> "array[int]":
    """The value of `cards` with each card of the `deck` in turn."""
    hands, values = array("H", bytes(lanes(cards)) * len(deck)), array("i", bytes(4 * len(deck)))
    for at in range(len(deck)):
        card = deck[at]
        hands[4 * at + (card & SUIT_MASK)] += ONE_CARD + (1 << (card >> RANK_SHIFT))
    rank_hands(len(deck), len(cards) + 1, hands, values)
    return values


def describe(hole: list[int], board: list[int]) -> "Strength":
    best = hole + board
    worth = value(best)
    # Hole cards are tried first, so one that only equals a card on the board does not play.
    for card in hole + board:
        rest = [other for other in best if other != card]
        if len(best) > 5 and value(rest) == worth:
            best = rest
    ranks = [card >> RANK_SHIFT for card in best]
    best = sorted_by(best, lambda card: (-ranks.count(card >> RANK_SHIFT), -(card >> RANK_SHIFT), card))
    category = worth >> CATEGORY_SHIFT
    if category in (STRAIGHT, STRAIGHT_FLUSH) and ACE in ranks and _DEUCE in ranks:
        best.append(best.pop(0))
    royal = category == STRAIGHT_FLUSH and best[0] >> RANK_SHIFT == ACE
    return {
        "hand": "royal flush" if royal else HAND_NAMES[category],
        "best": names(best),
        "bet": _ROYAL_BET if royal else category + 1,
    }


def outs(hole: list[int], board: list[int]) -> list[int]:
    """The next cards that lift the hand to a higher category, other than by lifting everyone's."""
    found: list[int] = []
    if len(board) in (3, 4):
        held = hole + board
        now, deck = value(held) >> CATEGORY_SHIFT, unseen(held)
        mine, shared = next_values(held, deck), next_values(board, deck)
        for at in range(len(deck)):
            card, then = deck[at], mine[at] >> CATEGORY_SHIFT
            if then > now and then > shared[at] >> CATEGORY_SHIFT:
                pairs_the_hole = card >> RANK_SHIFT in (hole[0] >> RANK_SHIFT, hole[1] >> RANK_SHIFT)
                if pairs_the_hole or (then > TRIPS and then != QUADS) or now == TRIPS:
                    found.append(card)
    return found
