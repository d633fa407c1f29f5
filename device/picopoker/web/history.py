"""Streams hold'em's finished hands, whichever game is in play."""

from micropython import const

from picopoker.runtime import scenes
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.notices import Notices
    from picopoker.play import Play

# Its length is not known until it has been written. In chunks, a download that is cut short is seen to fail.
_HEADERS = const(
    b"Content-Type: text/plain; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n"
    b'Cache-Control: no-store\r\nContent-Disposition: attachment; filename="picopoker.phhs"\r\n'
    b"Transfer-Encoding: chunked\r\n"
)


def pieces(play: "Play", notices: "Notices") -> "Iterator[bytes]":
    with play.scenes["holdem"]:
        from picopoker.games.holdem import HISTORY

        with HISTORY:
            from picopoker.games.holdem.history import folder, phh

            try:
                if any([name.endswith(folder.TEXT) for _, name in folder.listed()]):
                    scenes.retrying(lambda: folder.trim_text(play.saves.peek("holdem")))
            except (OSError, ValueError, TypeError, LookupError, AttributeError):
                pass  # the save is damaged, and the files are sent as they are
            yield from phh.download()
            notices.clear("record")


def _chunks(play: "Play", notices: "Notices") -> "Iterator[bytes]":
    source = pieces(play, notices)
    try:
        for piece in source:
            if piece:
                yield b"%x\r\n" % len(piece)
                yield piece
                yield b"\r\n"
    finally:
        source.close()  # type: ignore[attr-defined]
    yield b"0\r\n\r\n"


def reply(play: "Play", notices: "Notices") -> Reply:
    return Reply(_chunks(play, notices), 200, _HEADERS)
