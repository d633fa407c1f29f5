"""The ended evenings, in files of one block of flash. Their names are numbers that rise with the evenings'.

A line is a checksum and then JSON: a name, or an evening. An evening is its number, date, currency and
decimals, and then three numbers for each player: where in the file their name starts, their place and their
net. The same people play week after week, so that halves a file.
"""

import json

from micropython import const

from picopoker import open_file
from picopoker.games.holdem.history import folder
from picopoker.games.holdem.history.lines import CHECKSUM_DIGITS, checksum_of
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, BinaryIO

    from picopoker.games.holdem.state import Placing, Table

ENDING = const(".results")
LEAST_KEPT = const(100)  # evenings
FILE_BYTES = const(4096)
HEADING = const(4)  # how many items of an evening come before its players


def listed() -> list[tuple[int, str]]:
    return folder.listed((ENDING,))


def next_item(file: "BinaryIO") -> "Any":
    """None if its line is damaged."""
    line = file.readline()
    text = line[CHECKSUM_DIGITS:].rstrip(b"\n")
    return json.loads(text) if text and line[:CHECKSUM_DIGITS] == checksum_of([text]) else None


def _items(name: str) -> "Iterator[tuple[int, Any]]":
    """Each with where it starts."""
    size = files.size(name)
    with open_file(name) as file:
        while (start := file.tell()) < size:
            yield start, next_item(file)


def _line(item: object) -> bytes:
    text = json.dumps(item, separators=(",", ":")).encode()
    return checksum_of([text]) + text + b"\n"


def _evenings(name: str) -> list[tuple[int, int]]:
    """Each one's number, and where it starts."""
    return [(item[0], start) for start, item in _items(name) if isinstance(item, list)]


def highest_evening() -> int:
    """Not always the last: an old save that has been put back may have ended since."""
    found = listed()
    return max([found[-1][0]] + [number for number, _ in _evenings(found[-1][1])]) if found else 0


def is_kept(table: "Table") -> bool:
    found = listed()
    return bool(found) and table.evening in [number for number, _ in _evenings(found[-1][1])[-1:]]


def take_back(table: "Table") -> None:
    """Remove the last evening, if it is this table's."""
    if is_kept(table):
        _, name = listed()[-1]
        evenings = _evenings(name)
        folder.cut(name, evenings[-1][1] if len(evenings) > 1 else 0)


def _lines(table: "Table", results: "list[Placing]", name: str) -> list[bytes]:
    """What to add to that file, or to a new one."""
    lines, end = [], files.size(name) if name else 0
    starts = {item: start for start, item in (_items(name) if name else ()) if item in table.players}
    if name:
        with open_file(name) as file:
            file.seek(end - 1)
            if file.read(1) != b"\n":  # a damaged line must not run on into the next
                lines, end = [b"\n"], end + 1
    evening: list[object] = [table.evening, table.date, table.currency, table.decimals]
    for result in results:
        if result["player"] not in starts:
            lines.append(_line(result["player"]))
            starts[result["player"]], end = end, end + len(lines[-1])
        evening += [starts[result["player"]], result["place"], result["net"]]
    return lines + [_line(evening)]


def keep(table: "Table", results: "list[Placing]") -> None:
    """In place of any earlier results of that evening. The oldest file goes once the others hold enough."""
    take_back(table)
    found = [name for _, name in listed()]
    lines = _lines(table, results, found[-1]) if found else []
    if lines and files.size(found[-1]) + sum(map(len, lines)) <= FILE_BYTES:
        with open_file(found[-1], "ab") as file:
            for line in lines:
                file.write(line)
        return
    files.write(f"{max(table.evening, highest_evening() + 1)}{ENDING}", _lines(table, results, ""))
    counts = [len(_evenings(name)) for name in found]
    while sum(counts[1:]) >= LEAST_KEPT:
        counts.pop(0)
        files.remove(found.pop(0))
