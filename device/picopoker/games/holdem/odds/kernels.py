"""The inner loops of hold'em, which deal, rank and pay a batch of hands a call, and the data that they share.

A hand is four 16-bit lanes, one a suit. The low 13 bits of a lane are the ranks held and the top three count
them, so adding a card is one addition and finding a flush is one comparison.

A lot is one thing that a seat may be dealt, in 16 bits: first card | second card << 6 | grip << 12. A single
card is there twice. The grip, from 0 to 15, says how big a bet the holder of those cards would call.
An urn is all the lots of one seat, after two words: how many there are, and how many have yet to be drawn.

No number here reaches 2**30, so every runtime agrees. No bounds are checked: callers size the buffers.
"""

import micropython
from micropython import const

from picopoker.runtime.processor import IS_THUMB

if IS_THUMB:
    from picopoker.games.holdem.odds.kernels_thumb import deal_hands, rank_hands, tally_pots
else:
    from picopoker.games.holdem.odds.kernels_viper import deal_hands, rank_hands, tally_pots

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8, ptr16

    __all__ = ["deal_hands", "rank_hands", "tally_pots"]

ONE_CARD = const(1 << 13)
SECOND_CARD_SHIFT = const(6)  # in a lot
# A value is category << 26 | the ranks that make the hand << 13 | its kickers. The higher one wins.
CATEGORY_SHIFT = const(26)
# Before the urns: the board's lanes, the random state, the seats and the board's draws. Then room for
# the kernel's own counters, this deal's board, and for each card the last deal that used it.
HEADER = const("<8sIHH")
FIRST_URN = const(136)


@micropython.viper
def list_pairs(count: int, cards: object, urns: object) -> int:
    """Write a lot for every two of `count` cards at the start of `urns`. Returns how many there are."""
    deck = ptr8(cards)
    lots = ptr16(urns)
    at = 0
    while count:
        count -= 1
        for lower in range(count):
            lots[at] = deck[lower] | deck[count] << SECOND_CARD_SHIFT
            at += 1
    return at
