"""Names the hand that one to five cards make, for Classic and Balatro alike.

In Balatro a card may have every suit or none, so hands are worked out from shapes instead of cards. A shape
is an integer with one bit for the card's rank, and above those a four-bit counter for each suit that it has.
Adding shapes counts their suits, and `shape & mask` picks the cards of some ranks or of a suit.
"""

from micropython import const

from picopoker.cards import ACE, RANK_MASK, RANK_SHIFT, SUIT_MASK
from picopoker.errors import InputError

MAX_PLAYED = const(5)

# Rows of HAND_NAMES. The kernels repeat those that they use, as viper and assembly need their own constants.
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

HAND_NAMES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "five of a kind",
    "flush house",
    "flush five",
)
# At level 1, in the same order.
BASE_CHIPS = (5, 10, 20, 30, 30, 35, 40, 60, 100, 120, 140, 160)
BASE_MULT = (1, 2, 2, 3, 4, 4, 4, 7, 8, 12, 14, 16)

RANK_BITS = const(0x1FFF)
SUIT_SHIFT = const(13)
COUNTER_BITS = const(4)
STONE = const(1 << 29)  # the shape of a card with no rank and no suit
EVERY_SHAPE = const(0x3FFFFFFF)
_EACH_COUNTER = const(0x1111)
_TOP_BIT = const(3)  # of a counter
_EACH_TOP_BIT = const(_EACH_COUNTER << _TOP_BIT)


def shape(card: int, suits: int) -> int:
    """`suits` has a bit for each suit that the card counts as."""
    counters = suits & 0b0001 | (suits & 0b0010) << 3 | (suits & 0b0100) << 6 | (suits & 0b1000) << 9
    return 1 << (card >> RANK_SHIFT & RANK_MASK) | counters << SUIT_SHIFT if suits else STONE


def highest(ranks: int) -> int:
    """Only the top one of these bits."""
    while ranks & (ranks - 1):
        ranks &= ranks - 1
    return ranks


def straight(ranks: int, needed: int, gap: int) -> int:
    """The ranks in a straight of `needed` cards or more. A `gap` of 1 lets a step skip a rank."""
    ends = ranks = ranks << 1 | ranks >> ACE  # the ace is low too
    reached = [ends]
    for _ in range(needed - 1):
        ends = ranks & (ends << 1 | ends << 1 + gap)
        if not ends:
            return 0
        reached.append(ends)
    members = reached.pop()
    while reached:
        ends = reached.pop() & (ends >> 1 | ends >> 1 + gap)
        members |= ends
    return members >> 1 | (members & 1) << ACE


def flush(counters: int, needed: int) -> int:
    """The mask of the first suit whose counter has reached `needed`, or 0."""
    full = counters + ((1 << _TOP_BIT) - needed) * _EACH_COUNTER & _EACH_TOP_BIT
    return (full & -full) << SUIT_SHIFT - _TOP_BIT


def classify(shapes: list[int], needed: int = MAX_PLAYED, gap: int = 0) -> tuple[int, int, int]:
    """The hand's row, a bit for each lesser hand that it contains, and the mask of its scoring shapes.

    A straight or a flush takes `needed` cards.
    """
    once = twice = thrice = four_times = five_times = counters = 0  # the ranks that are there so often
    for card in shapes:
        counters += card >> SUIT_SHIFT
        card &= RANK_BITS
        if once & card:
            five_times |= four_times & card
            four_times |= thrice & card
            thrice |= twice & card
            twice |= card
        once |= card
    hand, contained, scoring = HIGH_CARD, 0, twice or highest(once)
    if twice:
        hand, contained = PAIR, 1 << PAIR
        if twice & (twice - 1):
            hand, contained = TWO_PAIR, contained | 1 << TWO_PAIR
        if thrice:
            hand, contained = FULL_HOUSE if hand == TWO_PAIR else TRIPS, contained | 1 << TRIPS
        if four_times:
            hand, contained = FIVE_OF_A_KIND if five_times else QUADS, contained | 1 << QUADS
    if len(shapes) >= needed:
        in_a_row = straight(once, needed, gap) if hand <= PAIR else 0
        if in_a_row:
            hand, contained, scoring = STRAIGHT, contained | 1 << STRAIGHT, in_a_row
        if suited := flush(counters, needed):
            contained |= 1 << FLUSH
            if in_a_row:
                hand, scoring = STRAIGHT_FLUSH, in_a_row | suited
            elif hand < FLUSH:
                hand, scoring = FLUSH, suited
            elif hand != QUADS:
                hand = FLUSH_FIVE if five_times else FLUSH_HOUSE
    return hand, contained, scoring


def check_size(count: int, code: str = "bad_input") -> None:
    if not 1 <= count <= MAX_PLAYED:
        raise InputError(f"A hand is 1 to {MAX_PLAYED} cards, not {count}", code)


def plain_shapes(cards: list[int]) -> list[int]:
    return [shape(card, 1 << (card & SUIT_MASK)) for card in cards]
