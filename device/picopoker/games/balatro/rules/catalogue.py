"""Lists the tables' names."""

from micropython import const

from picopoker.games.balatro.rules import tables

_MOST_PARTS = const(64)  # of a table, each in a block of flash


def rows(table: list[bytearray], kind: str) -> list[int]:
    """Where each row is whose second field is `kind`, or every row. Making a name's text is the slow part."""
    found, wanted = [], b"|" + kind.encode() + b"|" if kind else b"|"
    for number, part in enumerate(table):
        end = part.find(b"\n")  # of the heading, or of the part before
        while (bar := part.find(wanted, end)) >= 0:
            start, end = part.rfind(b"\n", 0, bar) + 1, part.find(b"\n", bar)
            if part.find(b"|", start) == bar:
                found.append(start * _MOST_PARTS + number)
    return found


def name_at(table: list[bytearray], row: int) -> str:
    part, start = table[row % _MOST_PARTS], row // _MOST_PARTS
    return part[start : part.find(b"|", start)].decode()


def jokers() -> list[str]:
    """In the table's order, as are the items."""
    return [name_at(tables.JOKERS, row) for row in rows(tables.JOKERS, "")]


def items(kind: str) -> list[str]:
    return [name_at(tables.ITEMS, row) for row in rows(tables.ITEMS, kind)]
