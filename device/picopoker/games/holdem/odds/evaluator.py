"""What a hold'em hand holds now: its value, its best five cards and its outs."""

from array import array

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT, ONE_CARD, rank_hands
from picopoker.hands import HANDS, QUADS, STRAIGHT, STRAIGHT_FLUSH, TRIPS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

MAX_PLAYERS = const(10)
_ACE = const(12)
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
    hand = array("H", (0, 0, 0, 0))
    for card in cards:
        hand[card & 3] += ONE_CARD + (1 << (card >> 2))
    return hand


def value(cards: list[int]) -> int:
    """Of two hands of up to seven different cards, the one with the higher value wins."""
    return rank_hands(1, len(cards), lanes(cards), bytearray(4))


def unseen(seen: list[int]) -> bytes:
    deck = bytearray(range(52))
    for card in seen:
        deck[card] = 52
    return bytes([card for card in deck if card < 52])


def next_values(cards: list[int], deck: bytes) -> "array[int]":
    """The value of `cards` with each card of the `deck` in turn."""
    hands, values = array("H", bytes(lanes(cards)) * len(deck)), array("i", bytes(4 * len(deck)))
    for at in range(len(deck)):
        card = deck[at]
        hands[4 * at + (card & 3)] += ONE_CARD + (1 << (card >> 2))
    rank_hands(len(deck), len(cards) + 1, hands, values)
    return values


def describe(hole: list[int], board: list[int]) -> "dict[str, Any]":
    """The hand's name, its best five in the order that they are compared, and the $1-10 bet."""
    best = hole + board
    worth = value(best)
    # Hole cards are tried first, so one that only equals a card on the board does not play.
    for card in hole + board:
        rest = [other for other in best if other != card]
        if len(best) > 5 and value(rest) == worth:
            best = rest
    ranks = [card >> 2 for card in best]
    best.sort(key=lambda card: (-ranks.count(card >> 2), -(card >> 2), card))
    category = worth >> CATEGORY_SHIFT
    if category in (STRAIGHT, STRAIGHT_FLUSH) and _ACE in ranks and 0 in ranks:
        best.append(best.pop(0))
    royal = category == STRAIGHT_FLUSH and best[0] >> 2 == _ACE
    return {
        "hand": "royal flush" if royal else HANDS[category][0],
        "best": [name(card) for card in best],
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
                pairs_the_hole = card >> 2 in (hole[0] >> 2, hole[1] >> 2)
                if pairs_the_hole or (then > TRIPS and then != QUADS) or now == TRIPS:
                    found.append(card)
    return found
