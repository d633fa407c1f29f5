"""Names a hand whose cards may be wild, stone or repeated, with the jokers that bend straights and flushes.

A card's shape has a bit for its rank, and above those a nibble for each suit, so that sums count suits.
"""

from micropython import const

from picopoker.hands import (
    FIVE_OF_A_KIND,
    FLUSH,
    FLUSH_FIVE,
    FLUSH_HOUSE,
    FULL_HOUSE,
    PAIR,
    QUADS,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TRIPS,
    TWO_PAIR,
)

RANK_BITS = const(0x1FFF)
SUIT_SHIFT = const(13)
STONE = const(1 << 29)
EVERY_CARD = const(0x3FFFFFFF)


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
        hand, contained = PAIR, 1 << PAIR
        if two & (two - 1):
            hand, contained = TWO_PAIR, contained | 1 << TWO_PAIR
        if three:
            hand, contained = FULL_HOUSE if hand == TWO_PAIR else TRIPS, contained | 1 << TRIPS
        if four:
            hand, contained = FIVE_OF_A_KIND if five else QUADS, contained | 1 << QUADS
    if len(shapes) >= least:
        run = straight(one, least, leap) if hand <= PAIR else 0
        if run:
            hand, contained, wanted = STRAIGHT, contained | 1 << STRAIGHT, run
        flush = suits + (8 - least) * 0x1111 & 0x8888
        if flush:
            contained |= 1 << FLUSH
            flush = (flush & -flush) << SUIT_SHIFT - 3
            if run:
                hand, wanted = STRAIGHT_FLUSH, run | flush
            elif hand < FLUSH:
                hand, wanted = FLUSH, flush
            elif hand != QUADS:
                hand = FLUSH_FIVE if five else FLUSH_HOUSE
    return hand, contained, wanted
