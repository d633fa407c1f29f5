"""The documented REPL session on real firmware, where the app has bound real lwIP sockets."""

import re

import serial

from picopoker_host import paths
from picopoker_host.bench import boards
from picopoker_host.emulator import Emulator
from tests.support import ROOT
from tests.support.board import wait_for

PATIENCE = 300


def pictures_sent(pico):
    return sum(len(event.get("bytes", "")) > 2048 for event in pico.events())


def test_ctrl_c_gives_a_repl_that_plays_and_the_app_starts_again(firmware, shipped):
    files = shipped | boards.stand_ins()
    files["/boot.py"] = files["/boot.py"].replace(b"radio, sockets", b"radio")
    files["/choices.json"] = b'{"version": 1, "game": "balatro", "pace": 0}'
    with Emulator(firmware, files) as pico, serial.serial_for_url(pico.port, timeout=PATIENCE) as wire:

        def until(typed, awaited=">>> "):
            wire.write(typed.encode())
            printed = ""
            while not printed.endswith((awaited, "\n>>> ")) and (more := wire.read(1)):
                printed += more.decode()
            assert printed.endswith(awaited), printed
            return printed

        wait_for(lambda: pictures_sent(pico) >= 4, "the join screens", PATIENCE)
        assert "KeyboardInterrupt" in until("\x03")
        until(paths.MAIN.read_text().splitlines()[-1] + "\r", "ready on")  # no reset has freed the ports
        until("\x03")

        session = re.findall(
            r"^>>> (.*)\n((?:[^>`].*\n)*)", (ROOT / "docs/repl.md").read_text(), re.MULTILINE
        )
        assert len(session) > 5
        for typed, documented in session:
            printed = until(typed + "\r").replace("\r", "")
            assert documented in printed
            assert "Traceback" not in printed
        until("\x04", "ready on")
