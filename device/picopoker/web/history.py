"""Streams hold'em's finished hands, whichever game is in play."""

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.holdem.history.phh import Place
    from picopoker.notices import Notices
    from picopoker.play import Play

# Its length is not known until it has been written. In chunks, a download that is cut short is seen to fail.
_HEADERS = const(
    b"Content-Type: text/plain; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n"
    b'Cache-Control: no-store\r\nContent-Disposition: attachment; filename="picopoker.phhs"\r\n'
    b"Transfer-Encoding: chunked\r\n"
)


def _read(play: "Play", place: "Place | None") -> "tuple[list[bytes], Place | None]":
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


def pieces(play: "Play", notices: "Notices") -> "Iterator[bytes]":
    place: Place | None = None
    while True:
        some, place = scenes.retrying(lambda: _read(play, place))  # noqa: B023 - called at once
        yield from some
        if not place:
            break
    notices.clear("record")


def _chunks(play: "Play", notices: "Notices") -> "Iterator[bytes]":
    for piece in pieces(play, notices):
        if piece:
            yield b"%x\r\n" % len(piece)
            yield piece
            yield b"\r\n"
    yield b"0\r\n\r\n"


def reply(play: "Play", notices: "Notices") -> Reply:
    return Reply(_chunks(play, notices), 200, _HEADERS)
