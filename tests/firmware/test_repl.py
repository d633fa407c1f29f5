"""The documented REPL session on real firmware, where the app has bound real lwIP sockets."""

import re

import pytest
import serial

from picopoker_host import paths
from picopoker_host.emulator import Emulator, has_frozen_boot
from picopoker_host.emulator.app import on_board
from picopoker_host.models import PICO_W
from tests.support import ROOT
from tests.support.board import wait_for

pytestmark = pytest.mark.slow
PATIENCE = 300


def pictures_sent(pico):
    return sum(len(event.get("bytes", "")) > 256 for event in pico.events()) // 8  # each goes in eight strips


def test_ctrl_c_gives_a_repl_that_plays_and_the_app_starts_again(firmware, shipped):
    if has_frozen_boot(firmware):
        pytest.skip("its own boot.py runs in place of the one that replaces the radio")
    files = shipped | on_board("radio") | {"/boot.py": b"import radio"}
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
        if firmware.model == PICO_W:  # the other emulator hangs in a soft reset, even with no files
            until("\x04", "ready on")
