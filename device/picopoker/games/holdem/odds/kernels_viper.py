"""The kernels in viper. They define the arithmetic, which `kernels_thumb` reproduces exactly."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr16, ptr32

_ONE_CARD = const(1 << 13)
_MOST_TRIES = const(64)
# 16-bit words from the start of the urns, but for the state, which is a 32-bit one.
_STATE = const(2)
_SEATS = const(6)
_DRAWS = const(7)
_DEAL = const(8)
_USED = const(16)
_FIRST_URN = const(68)
# Words from the start of a tally, for its first seat.
_TOTAL = const(1)
_GRIP = const(2)
_ADDS = const(3)
_WON = const(4)
_SHOWN = const(5)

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
def deal_hands(count: int, urns: object, hands: object, picks: object) -> int:
    """Deal `count` times: the board's draws from the first urn, then a lot of the next urn to each seat.

    Fills `hands` with lanes and `picks` with the seats' lots.
    """
    lots = ptr16(urns)
    lanes = ptr16(hands)
    picked = ptr16(picks)
    state = ptr32(urns)[_STATE]
    at = 0
    while count:
        count -= 1
        deal = (lots[_DEAL] + 1) & 0xFFFF
        lots[_DEAL] = deal
        a = lots[0]
        b = lots[1]
        c = lots[2]
        d = lots[3]
        urn = _FIRST_URN
        wanted = lots[_DRAWS]
        end = at + (lots[_SEATS] << 2)
        while at < end:
            lanes[at] = a
            lanes[at + 1] = b
            lanes[at + 2] = c
            lanes[at + 3] = d
            tries = _MOST_TRIES
            while wanted:
                # Fisher-Yates. An urn is refilled only when it is empty, so every lot comes equally often.
                state = (state & 0x7FFF) * _MULTIPLIER + (state >> 15)
                left = lots[urn + 1]
                if not left:
                    left = lots[urn]
                lots[urn + 1] = left - 1
                last = urn + 1 + left
                pick = last - ((state & 0x7FFF) * left >> 15)
                lot = lots[pick]
                lots[pick] = lots[last]
                lots[last] = lot
                card = lot & 63
                second = lot >> 6 & 63
                # Narrow ranges can leave a seat no free pair. It then shares a card, to end the search.
                if (lots[_USED + card] == deal or lots[_USED + second] == deal) and tries:
                    tries -= 1
                    continue
                wanted -= 1
                tries = _MOST_TRIES
                picked[at >> 2] = lot
                while True:
                    lots[_USED + card] = deal
                    lane = at + (card & 3)
                    lanes[lane] = (lanes[lane] | 1 << (card >> 2)) + _ONE_CARD
                    if card == second:
                        break
                    card = second
            if urn == _FIRST_URN:
                a = lanes[at]
                b = lanes[at + 1]
                c = lanes[at + 2]
                d = lanes[at + 3]
            else:
                at += 4
            urn += lots[urn] + 2
            wanted = 1
    ptr32(urns)[_STATE] = state
    return 0


@micropython.viper
def tally_pots(count: int, values: object, picks: object, tally: object) -> int:
    """Pay out `count` deals. The first seat must always stay.

    `tally` has the number of seats and the sum of the pots so far. Then for each seat: the least grip with
    which it stays, what it then adds to the pot, its winnings so far, and room for the value that it shows.
    """
    value = ptr32(values)
    picked = ptr16(picks)
    terms = ptr32(tally)
    end = terms[0] << 2
    at = 0
    while count:
        count -= 1
        pot = 0
        best = 0
        winners = 0
        for seat in range(0, end, 4):
            shown = 0
            if picked[at] >> 12 >= terms[seat + _GRIP]:
                pot += terms[seat + _ADDS]
                shown = value[at]
                if shown > best:
                    best = shown
                    winners = 0
                if shown == best:
                    winners += 1
            terms[seat + _SHOWN] = shown
            at += 1
        terms[_TOTAL] = terms[_TOTAL] + pot
        pot //= winners
        for seat in range(0, end, 4):
            if terms[seat + _SHOWN] == best:
                terms[seat + _WON] = terms[seat + _WON] + pot
    return 0
