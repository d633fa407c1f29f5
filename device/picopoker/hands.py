"""Names the hand that one to five cards make, and which of them take part in it."""

from micropython import const

from picopoker.errors import InputError

MAX_PLAYED = const(5)

# Rows of HANDS. The kernels repeat those that they use, as viper and assembly need their own constants.
HIGH_CARD = const(0)
PAIR = const(1)
TWO_PAIR = const(2)
TRIPS = const(3)
STRAIGHT = const(4)
FLUSH = const(5)
FULL_HOUSE = const(6)
QUADS = const(7)
STRAIGHT_FLUSH = const(8)
FIVE_OF_A_KIND = const(9)
FLUSH_HOUSE = const(10)
FLUSH_FIVE = const(11)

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
_BY_EQUAL_PAIRS = (HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE, 0, QUADS, 0, 0, 0, FIVE_OF_A_KIND)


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
        contained |= 1 << PAIR
    if hand >= TRIPS:
        contained |= 1 << TRIPS
    if hand == FULL_HOUSE:
        contained |= 1 << TWO_PAIR
    if hand == FIVE_OF_A_KIND:
        contained |= 1 << QUADS
    if held == _ACE_TO_FIVE or held == 0b11111 << min(ranks):
        contained |= 1 << STRAIGHT
        hand = STRAIGHT
    if count == MAX_PLAYED and not suits & (suits - 1):
        contained |= 1 << FLUSH
        if hand == STRAIGHT:
            hand = STRAIGHT_FLUSH
        elif hand == FULL_HOUSE:
            hand = FLUSH_HOUSE
        elif hand == FIVE_OF_A_KIND:
            hand = FLUSH_FIVE
        elif hand != QUADS:
            hand = FLUSH

    if hand == HIGH_CARD:
        return hand, contained, [ranks.index(max(ranks))]
    if hand <= TRIPS or hand == QUADS:
        return hand, contained, [place for place in range(count) if ranks.count(ranks[place]) > 1]
    return hand, contained, list(range(count))
