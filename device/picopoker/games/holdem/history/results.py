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
    from typing import Any

    from picopoker.games.holdem.state import Placing, Table

ENDING = const(".results")
LEAST_KEPT = const(100)  # evenings
FILE_BYTES = const(4096)
_PIECE_BYTES = const(256)
HEADING = const(4)  # how many items of an evening come before its players


def listed() -> list[tuple[int, str]]:
    return folder.listed((ENDING,))


def _json_in(line: bytes) -> bytes:
    """Empty if the line is damaged."""
    text = line[CHECKSUM_DIGITS:].rstrip(b"\n")
    return text if line[:CHECKSUM_DIGITS] == checksum_of([text]) else b""


def item_in(line: bytes) -> "Any":
    """None if the line is damaged."""
    text = _json_in(line)
    return json.loads(text) if text else None


def _lines_in(name: str) -> "Iterator[tuple[int, bytes]]":
    """Each with where it starts. `readline` would be many times slower, as it reads a byte at a time."""
    start, rest = 0, b""
    with open_file(name) as file:
        while piece := file.read(_PIECE_BYTES):
            *lines, rest = (rest + piece).split(b"\n")
            for line in lines:
                yield start, line + b"\n"
                start += len(line) + 1


def _line(item: object) -> bytes:
    text = json.dumps(item, separators=(",", ":")).encode()
    return checksum_of([text]) + text + b"\n"


def _evenings(name: str) -> list[tuple[int, int]]:
    """Each one's number, and where it starts."""
    found = []
    for start, line in _lines_in(name):
        text = _json_in(line)
        if text.startswith(b"["):
            found.append((int(text[1 : text.index(b",")]), start))
    return found


def highest_evening() -> int:
    """Not always the last: an old save that has been put back may have ended since."""
    found = listed()
    return max([found[-1][0]] + [number for number, _ in _evenings(found[-1][1])]) if found else 0


def is_kept(table: "Table") -> bool:
    found = listed()
    return bool(found) and table.evening in [number for number, _ in _evenings(found[-1][1])[-1:]]


def take_back(table: "Table") -> None:
    """Remove the last evening, if it is this table's."""
    for _, name in listed()[-1:]:
        evenings = _evenings(name)
        if evenings and evenings[-1][0] == table.evening:
            folder.cut(name, evenings[-1][1] if len(evenings) > 1 else 0)


def _addition(table: "Table", results: "list[Placing]", name: str) -> list[bytes]:
    """What to add to that file, or to a new one."""
    lines, end = [], files.size(name) if name else 0
    players, starts = {_line(player): player for player in table.players}, {}
    if name:
        starts = {players[line]: start for start, line in _lines_in(name) if line in players}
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
    lines = _addition(table, results, found[-1]) if found else []
    if lines and files.size(found[-1]) + sum(map(len, lines)) <= FILE_BYTES:
        with open_file(found[-1], "ab") as file:
            for line in lines:
                file.write(line)
        return
    files.write(f"{max(table.evening, highest_evening() + 1)}{ENDING}", _addition(table, results, ""))
    counts = [len(_evenings(name)) for name in found]
    while sum(counts[1:]) >= LEAST_KEPT:
        counts.pop(0)
        files.remove(found.pop(0))
