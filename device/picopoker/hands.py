"""Names the hand that one to five cards make, and which of them take part in it."""

from micropython import const

from picopoker.errors import InputError

MAX_PLAYED = const(5)

_HIGH_CARD = const(0)
_PAIR = const(1)
_TWO_PAIR = const(2)
_TRIPS = const(3)
_STRAIGHT = const(4)
_FLUSH = const(5)
_FULL_HOUSE = const(6)
_QUADS = const(7)
_STRAIGHT_FLUSH = const(8)
_FIVE_OF_A_KIND = const(9)
_FLUSH_HOUSE = const(10)
_FLUSH_FIVE = const(11)

# Name, chips and mult at level 1.
HANDS = (
    ("high card", 5, 1),
    ("pair", 10, 2),
    ("two pair", 20, 2),
    ("three of a kind", 30, 3),
    ("straight", 30, 4),
    ("flush", 35, 4),
    ("full house", 40, 4),
    ("four of a kind", 60, 7),
    ("straight flush", 100, 8),
    ("five of a kind", 120, 12),
    ("flush house", 140, 14),
    ("flush five", 160, 16),
)

_ACE_TO_FIVE = const(0b1000000001111)
# How many pairs of cards share a rank tells the rank patterns apart: 0, 1, 2, 3, 4, 6 or 10.
_BY_EQUAL_PAIRS = (_HIGH_CARD, _PAIR, _TWO_PAIR, _TRIPS, _FULL_HOUSE, 0, _QUADS, 0, 0, 0, _FIVE_OF_A_KIND)


def classify(cards: list[int]) -> tuple[int, int, list[int]]:
    """Return the hand's row, a bit for each hand that it contains, and the places of its scoring cards."""
    count = len(cards)
    if not 1 <= count <= MAX_PLAYED:
        raise InputError(f"A hand is 1 to {MAX_PLAYED} cards, not {count}")
    ranks = [card >> 2 for card in cards]
    equal_pairs = held = suits = 0
    for card in cards:
        equal_pairs += ranks.count(card >> 2) - 1
        held |= 1 << (card >> 2)
        suits |= 1 << (card & 3)
    hand = _BY_EQUAL_PAIRS[equal_pairs >> 1]

    contained = 1 << hand
    if equal_pairs:
        contained |= 1 << _PAIR
    if hand >= _TRIPS:
        contained |= 1 << _TRIPS
    if hand == _FULL_HOUSE:
        contained |= 1 << _TWO_PAIR
    if hand == _FIVE_OF_A_KIND:
        contained |= 1 << _QUADS
    if held == _ACE_TO_FIVE or held == 0b11111 << min(ranks):
        contained |= 1 << _STRAIGHT
        hand = _STRAIGHT
    if count == MAX_PLAYED and not suits & (suits - 1):
        contained |= 1 << _FLUSH
        if hand == _STRAIGHT:
            hand = _STRAIGHT_FLUSH
        elif hand == _FULL_HOUSE:
            hand = _FLUSH_HOUSE
        elif hand == _FIVE_OF_A_KIND:
            hand = _FLUSH_FIVE
        elif hand != _QUADS:
            hand = _FLUSH

    if hand == _HIGH_CARD:
        return hand, contained, [ranks.index(max(ranks))]
    if hand <= _TRIPS or hand == _QUADS:
        return hand, contained, [place for place in range(count) if ranks.count(ranks[place]) > 1]
    return hand, contained, list(range(count))
