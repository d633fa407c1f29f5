"""The inner loops of range reading: put every pair in order of strength, and weigh them.

A pair is an index into a list of lots. An order is a list of pairs, weakest first. Orders and the pairs'
weights are 16-bit words. The rules of `odds.kernels` hold here too.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16, ptr32

# Viper inlines only its own module's constants, so these repeat some of `cards` and `odds.kernels`.
_RANKS = const(13)
_RANK_SHIFT = const(2)
_RANK_MASK = const(0b1111)
_SUIT_MASK = const(0b11)
_SECOND_CARD_SHIFT = const(6)
_GRIP_SHIFT = const(12)
_LOTS_A_GRIP_SHIFT = const(4)
_BELOW_THE_ACE = const(0xFFF)
_FOUR_CARDS_SHIFT = const(15)  # a lane's top bit is set once it counts four


@micropython.viper
def value_starts(count: int, picks: object, values: object, places: object) -> int:
    """Value each pair by its place among the starting hands."""
    lots = ptr16(picks)
    value = ptr32(values)
    place = ptr8(places)
    while count:
        count -= 1
        lot = lots[count]
        low = lot >> _RANK_SHIFT & _RANK_MASK
        high = lot >> _SECOND_CARD_SHIFT + _RANK_SHIFT
        offsuit = (lot ^ lot >> _SECOND_CARD_SHIFT) & _SUIT_MASK
        value[count] = 255 - place[low * _RANKS + high if offsuit else high * _RANKS + low]
    return 0


@micropython.viper
def lift_draws(count: int, hands: object, values: object, least: int) -> int:
    """Give four to a flush, or four ranks in a row, at least the value `least`. Returns the first value."""
    lanes = ptr16(hands)
    value = ptr32(values)
    while count:
        count -= 1
        if value[count] < least:
            at = count << 2
            held = lanes[at] | lanes[at + 1] | lanes[at + 2] | lanes[at + 3]
            ranks = held & _BELOW_THE_ACE  # With the ace, only one end is open.
            ranks &= ranks >> 1
            if held >> _FOUR_CARDS_SHIFT | ranks & ranks >> 2:
                value[count] = least
    return value[0]


@micropython.viper
def sort_by_byte(
    count: int, byte: int, values: object, source: object, target: object, starts: object
) -> int:
    """A pass of a radix sort: copy the pairs in `source` to `target`, in order of a byte of their values.

    The first pass, for byte 0, needs no source.
    """
    digits = ptr8(values)
    old = ptr16(source)
    new = ptr16(target)
    start = ptr16(starts)
    for digit in range(257):
        start[digit] = 0
    for at in range(byte, count << 2, 4):
        digit = digits[at] + 1
        start[digit] = start[digit] + 1
    for digit in range(256):
        start[digit + 1] = start[digit + 1] + start[digit]
    for at in range(count):
        pair = old[at] if byte else at
        digit = digits[pair << 2 | byte]
        place = start[digit]
        start[digit] = place + 1
        new[place] = pair
    return 0


@micropython.viper
def fill(count: int, weights: object, full: int) -> int:
    weight = ptr16(weights)
    for pair in range(count):
        weight[pair] = full
    return 0


@micropython.viper
def discount(at: int, step: int, amount: int, factor: int, order: object, weights: object) -> int:
    """From place `at` of an order, multiply `amount` of weight by factor / 1024. Returns the weight lost."""
    pairs = ptr16(order)
    weight = ptr16(weights)
    lost = 0
    while amount > 0:
        pair = pairs[at]
        old = weight[pair]
        new = (old * factor + 1023) >> 10
        weight[pair] = new
        lost += old - new
        amount -= old
        at += step
    return lost


@micropython.viper
def add_up(start: int, stop: int, order: object, weights: object) -> int:
    pairs = ptr16(order)
    weight = ptr16(weights)
    total = 0
    for at in range(start, stop):
        total += weight[pairs[at]]
    return total


@micropython.viper
def draw_range(count: int, step: int, order: object, weights: object, lots: object, urn: object) -> int:
    """Pick `count` of the lots, one for each `step` of weight. Each sixteen in turn have the next grip."""
    pairs = ptr16(order)
    weight = ptr16(weights)
    lot = ptr16(lots)
    picked = ptr16(urn)
    wanted = step >> 1
    at = 0
    for place in range(count):
        while wanted >= weight[pairs[at]]:
            wanted -= weight[pairs[at]]
            at += 1
        picked[place] = lot[pairs[at]] | place >> _LOTS_A_GRIP_SHIFT << _GRIP_SHIFT
        wanted += step
    return 0
