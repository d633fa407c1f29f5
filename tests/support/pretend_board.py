"""Starts pretend_pico.py behind a pseudo-terminal, which mpremote opens as it would a USB port."""

import json
import os
import subprocess
import tty
from pathlib import Path

from picopoker_host.emulator import filesystem

PICO_W = {
    "name": "micropython",
    "version": [1, 24, 0, ""],
    "_machine": "Raspberry Pi Pico W with RP2040",
    "_mpy": 4870,
}


class PretendBoard:
    def __init__(self, micropython, image, files, **implementation):
        """`files` may also be a whole filesystem, as bytes."""
        self._image = image
        image.write_bytes(files if isinstance(files, bytes) else filesystem.pack(files))
        script = Path(__file__).with_name("pretend_pico.py")
        self._command = micropython.command(script, image, json.dumps(PICO_W | implementation))
        self.power_on()

    def power_on(self):
        board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)
        self._process = subprocess.Popen(self._command, stdin=board_end, stdout=board_end)
        os.close(board_end)

    def power_off(self):
        if self._process.returncode is None:
            self._process.kill()
            self._process.wait()
            os.close(self._host_end)

    def volume(self):
        return self._image.read_bytes()

    def files(self):
        return filesystem.unpack(self.volume())
