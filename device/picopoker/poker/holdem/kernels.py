"""The inner loops of hold'em: deal, rank and compare hands, a batch a call.

A hand is four 16-bit lanes, one a suit. The low 13 bits of a lane are the ranks held and the top
three count them, so adding a card is one addition and finding a flush is one comparison.

No number here reaches 2**30, so 32-bit viper, 64-bit viper and plain Python agree. Viper checks no
bounds: callers size the buffers. A call costs as much as several hands, hence the batches.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr16, ptr32

ONE_CARD = const(1 << 13)
# A value is category << 26 | the ranks that make the hand << 13 | its kickers. The higher one wins.
CATEGORY_SHIFT = const(26)

_PAIR = const(1)
_TWO_PAIR = const(2)
_TRIPS = const(3)
_STRAIGHT = const(4)
_FLUSH = const(5)
_FULL_HOUSE = const(6)
_QUADS = const(7)
_STRAIGHT_FLUSH = const(8)

# Multiply-with-carry in base 2**15. _MULTIPLIER * 2**15 - 1 is a safe prime: the period is 415 million.
_MULTIPLIER = const(25338)


@micropython.viper
def rank_hands(count: int, size: int, hands: object, values: object) -> int:
    """Value `count` hands of `size` cards, two to seven, by their best five. Returns the first value."""
    lanes = ptr16(hands)
    out = ptr32(values)
    while count:
        count -= 1
        at = count << 2
        a = lanes[at]
        b = lanes[at + 1]
        c = lanes[at + 2]
        d = lanes[at + 3]
        longest = a if a > b else b
        if c > longest:
            longest = c
        if d > longest:
            longest = d

        # Seven cards with a flush or a straight have no room for a full house or quads.
        category = 0
        if longest >> 13 > 4:
            category = _FLUSH
            kickers = longest & 0x1FFF
            spare = (longest >> 13) - 5
        else:
            kickers = (a | b | c | d) & 0x1FFF
            spare = size - 5
        ace_low = kickers << 1 | kickers >> 12
        made = ace_low & ace_low >> 1
        made &= made >> 2 & ace_low >> 4
        if made:
            category = _STRAIGHT_FLUSH if category else _STRAIGHT
            while made & (made - 1):
                made &= made - 1
            kickers = 0
        elif not category:
            even = kickers ^ ((a ^ b ^ c ^ d) & 0x1FFF)
            made = (a & b | c & d) & (a & c | b & d) & 0x1FFF
            if not made:
                made = even
                second = made & (made - 1)
                if second:
                    category = _TWO_PAIR
                    if second & (second - 1):  # The lowest of three pairs can give one kicker.
                        made = second
                        spare -= 1
                elif made:
                    category = _PAIR
                kickers ^= made
            else:
                if made & even:
                    category = _QUADS
                    made &= even
                    kickers ^= made
                else:
                    kickers ^= made
                    if made & (made - 1):  # The lower of two sets of trips gives the pair.
                        even = made ^ (made & (made - 1))
                        made ^= even
                    category = _TRIPS
                    if even:
                        category = _FULL_HOUSE
                        kickers = even
                if category > _TRIPS:
                    spare = 0
                    while kickers & (kickers - 1):
                        kickers &= kickers - 1
        # The M0+ cannot count leading zeros, but it can drop the lowest bit in two instructions.
        while spare > 0:
            kickers &= kickers - 1
            spare -= 1
        out[count] = (category << 13 | made) << 13 | kickers
    return out[0]


@micropython.viper
def deal_hands(
    state: int, deals: int, seats: int, missing: int, known: object, unseen: object, hands: object
) -> int:
    """Deal the `missing` board cards, then two to each seat but the first. Returns the next random state.

    `known` holds the lanes of the board and then of the first seat's hole cards. `unseen` holds the
    number of cards left and then those cards.
    """
    given = ptr16(known)
    deck = ptr16(unseen)
    lanes = ptr16(hands)
    at = 0
    while deals:
        deals -= 1
        left = deck[0]
        first = at
        a = given[0]
        b = given[1]
        c = given[2]
        d = given[3]
        draws = missing
        end = at + (seats << 2)
        while at < end:
            lanes[at] = a
            lanes[at + 1] = b
            lanes[at + 2] = c
            lanes[at + 3] = d
            # Fisher-Yates, stopped early. The deck stays a permutation, so it is never rebuilt.
            while draws:
                draws -= 1
                state = (state & 0x7FFF) * _MULTIPLIER + (state >> 15)
                pick = ((state & 0x7FFF) * left >> 15) + 1
                card = deck[pick]
                deck[pick] = deck[left]
                deck[left] = card
                left -= 1
                lane = at + (card & 3)
                lanes[lane] = lanes[lane] + (1 << (card >> 2)) + ONE_CARD
            if at == first:
                a = lanes[at]
                b = lanes[at + 1]
                c = lanes[at + 2]
                d = lanes[at + 3]
                lanes[at] = a + given[4]
                lanes[at + 1] = b + given[5]
                lanes[at + 2] = c + given[6]
                lanes[at + 3] = d + given[7]
            draws = 2
            at += 4
    return state


@micropython.viper
def tally_pots(deals: int, seats: int, values: object, tally: object) -> int:
    """Count in `tally[n]` the pots that the first seat wins as one of n. Returns `tally[0]`: those lost."""
    value = ptr32(values)
    pots = ptr32(tally)
    end = 0
    while deals:
        deals -= 1
        at = end
        end += seats
        mine = value[at]
        winners = 1
        at += 1
        while at < end:
            if value[at] >= mine:
                if value[at] > mine:
                    winners = 0
                    break
                winners += 1
            at += 1
        pots[winners] = pots[winners] + 1
    return pots[0]
