"""The 169 kinds of starting hand, read from the table that `picopoker_host.starting_hands` builds.

The table has a byte for each kind, its place: the share of hands that are better, in 255ths. A row for each
kind follows: its equity against one to nine random hands in thousandths, then against each range in 250ths.
"""

from struct import unpack_from

from micropython import const

from picopoker import data

TABLE = const("games/holdem/odds/starting.bin")
KINDS = const(169)
ROW = const("<9H5B")
_ROW_BYTES = const(23)
# The ranges, as the best so many hands in a thousand.
WIDTHS = (25, 50, 100, 200, 450)


def kind_of(hole: list[int]) -> int:
    """A cell of the usual 13 by 13 chart, with the suited hands on one side of the pairs."""
    low, high = min(hole) >> 2, max(hole) >> 2
    return low * 13 + high if (hole[0] ^ hole[1]) & 3 else high * 13 + low


def look_up(hole: list[int]) -> tuple[bytes, tuple[int, ...]]:
    """Every kind's place, and this hand's row."""
    (table,) = data.table(TABLE)
    return bytes(table[:KINDS]), unpack_from(ROW, table, KINDS + _ROW_BYTES * kind_of(hole))
