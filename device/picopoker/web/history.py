"""Streams hold'em's finished hands, whichever game is in play."""

import os

from micropython import const

from picopoker import open_file
from picopoker.runtime import scenes
from picopoker.web.reply import Reply
from picopoker.web.streaming import stream

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.play import Play

_SIZE = const(6)  # its place in what `os.stat` gives
_HEADERS = const(
    b"Content-Type: text/plain; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n"
    b'Cache-Control: no-store\r\nContent-Disposition: attachment; filename="picopoker.phhs"\r\n'
)


def _pieces(files: list[tuple[str, int]]) -> "Iterator[bytes]":
    for name, size in files:
        yield from stream(scenes.retrying(lambda: open_file(name)), size)  # noqa: B023 - called at once


def _listed(play: "Play") -> list[tuple[str, int]]:
    """Which bytes of which files count."""
    with play.scenes["holdem"]:
        from picopoker.games.holdem.state import VERSION, history_files

        return history_files(play.saves.recall("holdem", VERSION) or {})


def reply(play: "Play") -> Reply:
    try:
        present = os.listdir()
        files = [
            (name, size) for name, size in _listed(play) if name in present and os.stat(name)[_SIZE] >= size
        ]
    except (OSError, ValueError, TypeError, AttributeError):  # the save is damaged
        files = []
    return Reply(_pieces(files), 200, _HEADERS, sum([size for _, size in files]))
