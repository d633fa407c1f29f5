"""The 169 kinds of starting hand, read from the table that `picopoker_host.starting_hands` builds.

The table has a byte for each kind, its place: the share of hands that are better, in 255ths. A row for each
kind follows: its equity against one to nine random hands in thousandths, then against each range in 250ths.
"""

from struct import unpack_from

from micropython import const

from picopoker.cards import RANK_SHIFT, RANKS, SUIT_MASK
from picopoker.runtime import data

TABLE = const("games/holdem/odds/starting.bin")
KINDS = const(169)
ROW = const("<9H5B")
_ROW_BYTES = const(23)
HEADS_UP = const(0)  # places in a row
FIRST_RANGE = const(9)
# The ranges, as the best so many hands in a thousand.
WIDTHS = (25, 50, 100, 200, 450)


def is_suited(hole: list[int]) -> bool:
    return hole[0] & SUIT_MASK == hole[1] & SUIT_MASK


def kind_of(hole: list[int]) -> int:
    """A cell of the usual 13 by 13 chart, with the suited hands on one side of the pairs."""
    low, high = min(hole) >> RANK_SHIFT, max(hole) >> RANK_SHIFT
    return high * len(RANKS) + low if is_suited(hole) else low * len(RANKS) + high


def look_up(hole: list[int]) -> tuple[bytes, tuple[int, ...]]:
    """Every kind's place, and this hand's row."""
    (table,) = data.table(TABLE)
    return bytes(table[:KINDS]), unpack_from(ROW, table, KINDS + _ROW_BYTES * kind_of(hole))
