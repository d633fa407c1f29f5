"""Starts the app with the stand-ins of on_board/ beneath it, on the emulator or on an attached board."""

import contextlib
from collections.abc import Iterator

import serial

from picopoker.errors import InputError
from picopoker_host import bundle
from picopoker_host.bench.rig import Rig
from picopoker_host.emulator import Emulator
from picopoker_host.paths import HOST
from picopoker_host.usb.connection import Board, connect

PATIENCE_SECONDS = 1800  # the np.dot baseline is silent for minutes on the emulator
_FOLDER = "/picopoker/bench"  # where the next flash clears away whatever an interruption left
_STAND_IN = """\
import gc
gc.collect()
free = gc.mem_free()
import meter, {}
gc.collect()
meter.own_heap = free - gc.mem_free()
"""
# The app keeps its files in the working folder, so the owner's games and settings are out of its reach.
_START_APART = f"""\
import os, sys, time
os.chdir({_FOLDER!r})
sys.path.append("/")
{_STAND_IN.format("sockets")}
sockets.started_ms = time.ticks_ms()
from picopoker.modules import load
Reader = load("picopoker.vision.reader").Reader
def with_the_real_pack(self, arena, pack, deck, init=Reader.__init__):
    init(self, arena, "/" + pack, deck)
Reader.__init__ = with_the_real_pack
import main
"""
_START_BY_HAND = """\
import time
started_ms = time.ticks_ms()
exec(open("/boot.py").read())
sockets.started_ms = started_ms
import main
"""


def _compiled(folder: str, *names: str) -> dict[str, bytes]:
    return {f"{folder}/{name}.mpy": bundle.compile_module(HOST / f"on_board/{name}.py") for name in names}


def stand_ins() -> dict[str, bytes]:
    """Files that let an emulated board run its own main.py at power-on."""
    boot = _STAND_IN.format("radio, sockets")
    return {"/boot.py": boot.encode(), **_compiled("", "meter", "radio", "sockets")}


def _start(board: Board, source: str) -> Rig:
    board.transport.exec_raw_no_follow(source)
    board.transport.serial.timeout = PATIENCE_SECONDS
    return Rig(board.transport.serial)


@contextlib.contextmanager
def emulated(pico: Emulator) -> Iterator[Rig]:
    if pico.runs_boot_py:
        with serial.serial_for_url(pico.port, timeout=PATIENCE_SECONDS) as wire:
            yield Rig(wire)
    else:
        with connect(pico.port) as board:
            yield _start(board, _START_BY_HAND)


def _clear(board: Board) -> None:
    for path in sorted(board.sizes(), reverse=True):
        if path.startswith(_FOLDER):
            board.remove(path)


@contextlib.contextmanager
def attached(board: Board) -> Iterator[Rig]:
    """Measures the picopoker that is on the board, and leaves its files as they were."""
    if "/picopoker/app.mpy" not in board.sizes():
        raise InputError("the board has no picopoker: run `make flash` first")
    _clear(board)
    board.make_folder(_FOLDER)
    for path, content in _compiled(_FOLDER, "meter", "sockets").items():
        board.write(path, content)
    board.interrupt()
    try:
        yield _start(board, _START_APART)
    finally:
        board.interrupt()
        _clear(board)
        board.restart()
