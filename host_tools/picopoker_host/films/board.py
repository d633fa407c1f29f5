"""The simulator's board, with a film's time for its clock."""

import asyncio
import contextlib
import http.client
import json
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

from picopoker.errors import InputError
from picopoker_host.shims import ticks
from picopoker_host.sim.door import LOOPBACK
from picopoker_host.sim.native import NativeBoard
from picopoker_host.usb import identity

_PATIENCE_SECONDS = 60


class FilmBoard:
    def __init__(self, port: int) -> None:
        self.ms = 0.0
        self.link = http.client.HTTPConnection(LOOPBACK, port, timeout=_PATIENCE_SECONDS)

    def ask(self, method: str, path: str, body: bytes | dict[str, Any] | None = None) -> Any:
        self.link.request(method, path, json.dumps(body).encode() if isinstance(body, dict) else body)
        response = self.link.getresponse()
        answer = json.loads(response.read())
        if response.status != 200:
            raise InputError(answer["error"], answer["code"])
        return answer

    def act(self, action: str, **arguments: object) -> Any:
        return self.ask("POST", "/act", {"action": action, **arguments})


async def _serve(native: NativeBoard, ready: threading.Event, done: threading.Event) -> None:
    try:
        async with native.powered(lambda *_: None, False):
            ready.set()
            await asyncio.to_thread(done.wait)
    finally:
        ready.set()


@contextlib.contextmanager
def film_board(game: str) -> Iterator[FilmBoard]:
    """It runs in a thread of this process, whose working directory is the board's flash meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in identity.create().files().items():
            Path(folder, name.lstrip("/")).write_bytes(data)
        native = NativeBoard(Path(folder), LOOPBACK, [80, None])
        board, ready, done = FilmBoard(native.port), threading.Event(), threading.Event()
        thread = threading.Thread(target=lambda: asyncio.run(_serve(native, ready, done)))
        with mock.patch.object(ticks, "time", SimpleNamespace(monotonic_ns=lambda: int(board.ms * 1e6))):
            thread.start()
            try:
                ready.wait()
                board.ask("POST", "/show", {"pace": 0})  # shows keep real time, so they are left out
                board.ask("POST", "/game", {"game": game})
                yield board
            finally:
                board.link.close()
                done.set()
                thread.join()
