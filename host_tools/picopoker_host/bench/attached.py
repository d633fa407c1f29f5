"""The app on an attached board, with on_board/sockets.py beneath it: requests go over the serial port."""

import ast
import contextlib
import http.client
import io
import threading
from collections.abc import Iterator
from typing import Any, Protocol

from picopoker.errors import InputError
from picopoker_host import bundle
from picopoker_host.bench.phone import PATIENCE_SECONDS
from picopoker_host.bench.rig import Cost, Rig
from picopoker_host.emulator.app import on_board
from picopoker_host.usb.connection import Board

_CODE = "/picopoker/code.bin"
_FOLDER = "/picopoker/bench"  # where the next flash clears away whatever an interruption left
# The app keeps its files in the working folder, so the owner's games and settings are out of its reach.
_START_APART = f"""\
import gc, os, sys, time
os.chdir({_FOLDER!r})
sys.path.append("/")
gc.collect()
free = gc.mem_free()
import sockets
gc.collect()
sockets.own_heap, sockets.started_ms = free - gc.mem_free(), time.ticks_ms()
from picopoker.sight import Sight
def with_the_real_pack(self, arena, pack, *rest, init=Sight.__init__):
    init(self, arena, "/" + pack, *rest)
Sight.__init__ = with_the_real_pack
import main
"""


class Wire(Protocol):
    def write(self, data: bytes, /) -> object: ...
    def read(self, size: int, /) -> bytes: ...
    def readline(self) -> bytes: ...


class _Answer(io.RawIOBase):
    """What the app writes to its connection, in the shape that http.client reads from."""

    def __init__(self, rig: "SerialRig") -> None:
        self._rig, self._ahead = rig, b""

    def makefile(self, _: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._ahead or self._rig.next_write()
        count = min(len(buffer), len(data))
        buffer[:count], self._ahead = data[:count], data[count:]
        return count


class SerialRig(Rig):
    def __init__(self, wire: Wire) -> None:
        self._wire, self.cost = wire, Cost()
        self._micros: dict[str, int] = {}
        self.ready_ms, self.own_heap, hertz = self._await("@ready")
        self.megahertz = hertz // 1_000_000

    def _await(self, *words: str) -> Any:
        """The value on the next line that starts with one of them."""
        printed = ""
        while True:
            line = self._wire.readline().decode(errors="replace")
            if line.startswith("\x04Traceback"):  # the raw REPL's; its last line names the error
                while (line := self._wire.readline().decode(errors="replace")).startswith(" "):
                    pass
                raise InputError(f"the app stopped: {line.strip()}")
            if not line.endswith("\n") or line.startswith(
                ("\x04", "MicroPython v", "@failed", "Task exception")
            ):
                raise InputError(f"the app stopped: {' '.join([*printed.splitlines()[-3:], line.strip()])}")
            word, _, value = line.strip().partition(" ")
            if word in words:
                self.note_samples(printed)
                return ast.literal_eval(value or "None")
            printed += line

    def call(self, function: str) -> Any:
        self._wire.write(f"{function}\n".encode())
        return self._await("@done")

    def next_write(self) -> bytes:
        """Nothing, once the app has closed the connection."""
        if not (written := self._await("@data", "@closed")):
            return b""
        size, self._micros = written
        return self._wire.read(size)

    def exchange(self, request: bytes) -> tuple[int, bytes]:
        self._wire.write(b"%d\n" % len(request))
        self._await("@send")
        # The board may print while it reads, and would stall if nobody listened.
        sender = threading.Thread(target=self._wire.write, args=[request], daemon=True)
        sender.start()
        response = http.client.HTTPResponse(_Answer(self))  # type: ignore[arg-type]
        response.begin()
        body = response.read()
        sender.join()
        if request.startswith(b"POST /act "):
            self._micros["play"] = self._micros.pop("http")
        self.note_times(self._micros)
        return response.status, body


def _clear(board: Board) -> None:
    for path in sorted(board.sizes(), reverse=True):
        if path.startswith(_FOLDER):
            board.remove(path)


@contextlib.contextmanager
def rig_on(board: Board) -> Iterator[Rig]:
    """Measures the picopoker that is on the board, and leaves its files as they were."""
    if _CODE not in board.sizes() or not board.holds(_CODE, bundle.code()[_CODE]):
        # The meter reaches into the app by the names that linking gave it.
        raise InputError("the board does not have this version of picopoker: run `picopoker flash` first")
    _clear(board)
    board.make_folder(_FOLDER)
    for path, content in on_board("meter", "sockets", folder=_FOLDER).items():
        board.write(path, content)
    board.interrupt()
    try:
        board.transport.exec_raw_no_follow(bundle.linker().script(_START_APART))
        board.transport.serial.timeout = PATIENCE_SECONDS
        yield SerialRig(board.transport.serial)
    finally:
        board.interrupt()
        _clear(board)
        board.restart()
