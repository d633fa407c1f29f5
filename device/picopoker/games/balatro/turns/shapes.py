"""Names a hand whose cards may be wild, stone or repeated, with the jokers that bend straights and flushes.

A card's shape has a bit for its rank, and above those a nibble for each suit, so that sums count suits.
"""

from micropython import const

RANK_BITS = const(0x1FFF)
SUIT_SHIFT = const(13)
STONE = const(1 << 29)
EVERY_CARD = const(0x3FFFFFFF)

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


def shape(card: int, suits: int) -> int:
    nibbles = suits & 1 | (suits & 2) << 3 | (suits & 4) << 6 | (suits & 8) << 9
    return 1 << (card >> 2 & 15) | nibbles << SUIT_SHIFT if suits else STONE


def straight(ranks: int, least: int, leap: int) -> int:
    """The ranks that are part of a run of `least` or more. With `leap` at 1, a step may skip a rank."""
    ends = ranks = ranks << 1 | ranks >> 12  # the ace is low too
    reached = [ends]
    for _ in range(least - 1):
        ends = ranks & (ends << 1 | ends << 1 + leap)
        if not ends:
            return 0
        reached.append(ends)
    members = reached.pop()
    while reached:
        ends = reached.pop() & (ends >> 1 | ends >> 1 + leap)
        members |= ends
    return members >> 1 | (members & 1) << 12


def highest(ranks: int) -> int:
    while ranks & (ranks - 1):
        ranks &= ranks - 1
    return ranks


def classify(shapes: list[int], least: int, leap: int) -> tuple[int, int, int]:
    """The hand's row; a bit for each hand that it contains; and a mask that its cards' shapes meet."""
    one = two = three = four = five = suits = 0
    for card in shapes:
        suits += card >> SUIT_SHIFT
        card &= RANK_BITS
        if one & card:
            five |= four & card
            four |= three & card
            three |= two & card
            two |= card
        one |= card
    hand, contained, wanted = 0, 0, two or highest(one)
    if two:
        hand, contained = _PAIR, 1 << _PAIR
        if two & (two - 1):
            hand, contained = _TWO_PAIR, contained | 1 << _TWO_PAIR
        if three:
            hand, contained = _FULL_HOUSE if hand == _TWO_PAIR else _TRIPS, contained | 1 << _TRIPS
        if four:
            hand, contained = _FIVE_OF_A_KIND if five else _QUADS, contained | 1 << _QUADS
    if len(shapes) >= least:
        run = straight(one, least, leap) if hand <= _PAIR else 0
        if run:
            hand, contained, wanted = _STRAIGHT, contained | 1 << _STRAIGHT, run
        flush = suits + (8 - least) * 0x1111 & 0x8888
        if flush:
            contained |= 1 << _FLUSH
            flush = (flush & -flush) << SUIT_SHIFT - 3
            if run:
                hand, wanted = _STRAIGHT_FLUSH, run | flush
            elif hand < _FLUSH:
                hand, wanted = _FLUSH, flush
            elif hand != _QUADS:
                hand = _FLUSH_FIVE if five else _FLUSH_HOUSE
    return hand, contained, wanted
