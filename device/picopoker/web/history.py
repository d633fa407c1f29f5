"""Streams hold'em's finished hands and evenings, whichever game is in play."""

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from picopoker.notices import Notices
    from picopoker.play import Play

    # From a place, or None to start: the next pieces, and the place after them, or None at the end.
    Reader = Callable[[Play, Any], tuple[list[bytes], Any]]

# Its length is not known until it has been written. In chunks, a download that is cut short is seen to fail.
_HEADERS = const(
    b"Content-Type: text/%s; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n"
    b'Cache-Control: no-store\r\nContent-Disposition: attachment; filename="picopoker.%s"\r\n'
    b"Transfer-Encoding: chunked\r\n"
)


def _read_hands(play: "Play", place: "Any") -> "tuple[list[bytes], Any]":
    """The scenes are entered for each hand, so that they can make way for the game in play."""
    with play.scenes["holdem"]:
        from picopoker.games.holdem import HISTORY

        with HISTORY:
            from picopoker.games.holdem.history import folder, phh

            if place:
                return phh.read(place)
            try:
                if any([name.endswith(folder.TEXT) for _, name in folder.listed()]):
                    folder.trim_text(play.saves.peek("holdem"))
            except (OSError, ValueError, TypeError, LookupError, AttributeError):
                pass  # the save is damaged, and the files are sent as they are
            return [], phh.start()


def _read_evenings(play: "Play", place: "Any") -> "tuple[list[bytes], Any]":
    with play.scenes["holdem"]:
        from picopoker.games.holdem import HISTORY

        with HISTORY:
            from picopoker.games.holdem.history import spreadsheet

            return spreadsheet.read(place) if place else spreadsheet.start()


def _pieces(play: "Play", read: "Reader") -> "Iterator[bytes]":
    place = None
    while True:
        some, place = scenes.retrying(lambda: read(play, place))  # noqa: B023 - called at once
        yield from some
        if not place:
            break


def hands(play: "Play", notices: "Notices") -> "Iterator[bytes]":
    yield from _pieces(play, _read_hands)
    notices.clear("record")


def evenings(play: "Play") -> "Iterator[bytes]":
    return _pieces(play, _read_evenings)


def _chunks(pieces: "Iterator[bytes]") -> "Iterator[bytes]":
    for piece in pieces:
        if piece:
            yield b"%x\r\n" % len(piece)
            yield piece
            yield b"\r\n"
    yield b"0\r\n\r\n"


def reply(path: str, play: "Play", notices: "Notices") -> Reply:
    if path == "/results":
        return Reply(_chunks(evenings(play)), 200, _HEADERS % (b"csv", b"csv"))
    return Reply(_chunks(hands(play, notices)), 200, _HEADERS % (b"plain", b"phhs"))
