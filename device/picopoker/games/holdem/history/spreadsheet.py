"""Writes the ended evenings as CSV, one at a time, as they are downloaded."""

from micropython import const

from picopoker import open_file
from picopoker.games.holdem.history import results
from picopoker.games.holdem.rules.money import written
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # How far a download has come: the files that are left, and the offset in the first of them.
    Place = tuple[list[str], int]

# The byte-order mark tells Excel that the names are UTF-8.
_HEADER = const(b"\xef\xbb\xbfevening,date,player,place,net,currency\r\n")
_STARTS_OF_VALUES = const("=+-@'#$(.0123456789")
_MONTHS = const("jan feb mar apr may jun jul aug sep oct nov dec")


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    lower = text.lower()  # it is only sliced, as MicroPython interns each character that is indexed
    is_date = lower[:3] in _MONTHS.split() and lower[-1:].isdigit()
    if text[:1] in _STARTS_OF_VALUES or is_date or lower in ("true", "false"):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"'


def start() -> "tuple[list[bytes], Place]":
    return [_HEADER], ([name for _, name in results.listed()], 0)


def read(place: "Place") -> "tuple[list[bytes], Place | None]":
    """The next rows, oldest first, and the place after them, which is None at the end."""
    names, at = place
    if not names:
        return [], None
    if files.size(names[0]) <= at:
        return [], (names[1:], 0)
    rows = []
    with open_file(names[0]) as file:
        file.seek(at)
        evening, at = results.item_in(file.readline()), file.tell()
        for first in range(results.HEADING, len(evening), 3) if isinstance(evening, list) else ():
            number, date, currency, decimals = evening[: results.HEADING]
            name_start, rank, net = evening[first : first + 3]
            file.seek(name_start)
            name = _cell(results.item_in(file.readline()) or "?")
            rows.append(
                f"{number},{date},{name},{rank},{written(net, ('', decimals))},{currency}\r\n".encode()
            )
    return rows, (names, at)
