"""The history's files. Each is named after the number of its first hand, and the oldest makes way."""

import os

from micropython import const

from picopoker import open_file
from picopoker.games.holdem.history import lines
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.holdem.state import Table
    from picopoker.storage.records import Saved

MOST_FILES = const(7)
FILE_BYTES = const(3 * 4096 - 12)  # three blocks of flash, less the links that littlefs keeps in them
LINES = const(".hands")
TEXT = const(".phhs")  # version 2 of the save wrote PHH itself
_SENT = const("history.sent")  # holds the number of the last hand that has been downloaded
_PIECE_BYTES = const(256)


def listed(endings: tuple[str, ...] = (LINES, TEXT)) -> list[tuple[int, str]]:
    """Each file's first number and its name, oldest first."""
    parts = [name.partition(".") for name in os.listdir()]
    return sorted(
        [
            (int(first), first + dot + end)
            for first, dot, end in parts
            if first.isdigit() and dot + end in endings
        ]
    )


def _last_start(name: str) -> int:
    """Where its last line starts."""
    end = files.size(name) - 1
    with open_file(name) as file:
        while end > 0:
            start = max(0, end - _PIECE_BYTES)
            file.seek(start)
            if (at := file.read(end - start).rfind(b"\n")) >= 0:
                return start + at + 1  # type: ignore[no-any-return]
            end = start
    return 0


def _last_line(name: str) -> lines.Line:
    start = _last_start(name)
    with open_file(name) as file:
        file.seek(start)
        return lines.Line(file)


def _starts(name: str) -> list[int]:
    """Of each hand in a file. It is slow, and only for one that has no sound last line."""
    starts, at, begins_a_line = [], 0, True
    with open_file(name) as file:
        while piece := file.readline(_PIECE_BYTES):
            if begins_a_line and (name.endswith(LINES) or piece.startswith(b"[")):
                starts.append(at)
            at, begins_a_line = at + len(piece), piece.endswith(b"\n")
    return starts


def _first_bytes(name: str, size: int) -> "Iterator[bytes]":
    with open_file(name) as file:
        for at in range(0, size, _PIECE_BYTES):
            yield file.read(min(_PIECE_BYTES, size - at))


def cut(name: str, size: int) -> None:
    """MicroPython cannot shorten a file where it is."""
    if size:
        files.write(name, _first_bytes(name, size))
    else:
        files.remove(name)


def _newest() -> "tuple[str, int, lines.Line | None]":
    """The newest file, or ""; the number of the hand that comes next; and its last line, if that is sound."""
    first, name = ([(1, "")] + listed())[-1]
    try:
        last = _last_line(name) if name.endswith(LINES) else None
    except ValueError:
        last = None
    return name, last.number + 1 if last else first + (max(1, len(_starts(name))) if name else 0), last


def last_evening() -> int:
    _, _, last = _newest()
    return last.evening if last else 0


def take_back(table: "Table") -> None:
    """Remove the last hand, if it is this table's."""
    name, _, last = _newest()
    if last and last.is_of(table):
        cut(name, _last_start(name))
    elif name.endswith(TEXT) and table.betting and not table.evening:  # the table is as old as the file
        cut(name, max([0] + _starts(name)))


def add(table: "Table") -> None:
    name, number, last = _newest()
    if last and last.is_of(table):  # it was written just before a power cut, or before the heap ran out
        take_back(table)
        name, number, last = _newest()
    line = lines.write(table, number, not last or last.texts_mark != lines.texts_mark(table))
    if last and files.size(name) + sum(map(len, line)) <= FILE_BYTES:
        with open_file(name, "ab") as file:
            for part in line:
                file.write(part)
        return
    files.write(f"{number}{LINES}", lines.write(table, number, True))
    for _, old in listed()[:-MOST_FILES]:
        os.remove(old)


def note_sent(number: int) -> None:
    try:
        if number and files.read(_SENT) != b"%d" % number:
            files.write(_SENT, [b"%d" % number])
    except OSError:
        pass  # so the warning comes once more


def warning() -> str:
    """From when the last file is half full, unless the hands that will go next have been downloaded."""
    found = listed()
    if len(found) < MOST_FILES or 2 * files.size(found[-1][1]) < FILE_BYTES:
        return ""
    sent, (first_kept, _) = files.read(_SENT), found[1 - MOST_FILES]
    if sent and sent.isdigit() and int(sent) + 1 >= first_kept:
        return ""
    count = first_kept - found[0][0]
    return f"The hand history is nearly full. Download it, or its {count} oldest hands will be lost."


def trim_text(saved: "Saved") -> None:
    """Version 2 of the save said how many bytes of each file counted. What lies beyond had been undone."""
    state = saved.get("state", {})
    if sizes := dict(state.get("history", ())):
        sizes[f"{state['recorded'] + 1}{TEXT}"] = 0
        for _, name in listed():
            if name in sizes and files.size(name) > sizes[name]:
                cut(name, sizes[name])
