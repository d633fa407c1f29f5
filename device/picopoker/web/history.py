"""Streams hold'em's finished hands, whichever game is in play. Its payout/history.py writes them."""

import json
import os

from micropython import const

from picopoker import open_file, scenes
from picopoker.web.files import stream
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_HEADERS = const(
    b"Content-Type: text/plain; charset=UTF-8\r\nX-Content-Type-Options: nosniff\r\n"
    b'Cache-Control: no-store\r\nContent-Disposition: attachment; filename="picopoker.phhs"\r\n'
)


def _pieces(files: list[tuple[str, int]]) -> "Iterator[bytes]":
    for name, size in files:
        yield from stream(scenes.retrying(lambda: open_file(name)), size)  # noqa: B023 - called at once


def reply() -> Reply:
    """The save says which bytes of which files count."""
    try:
        with open_file("holdem.json") as file:
            listed = json.load(file)["state"]["history"]
        present = os.listdir()
        files = [(name, size) for name, size in listed if name in present and os.stat(name)[6] >= size]
    except (OSError, ValueError, LookupError, TypeError):
        files = []
    return Reply(_pieces(files), 200, _HEADERS, sum([size for _, size in files]))
