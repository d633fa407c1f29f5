"""A Pico W on rp2040js: real firmware, its true heap and its cycle counts, with no radio."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from rp2040py.device.bootrom import BOOTROM_B1

from picopoker.errors import InputError
from picopoker_host.emulator import filesystem
from picopoker_host.models import PICO_W
from picopoker_host.paths import CACHE
from picopoker_host.uf2 import Firmware

RP2040JS = "rp2040js@1.4.3"


def _node_modules() -> Path:
    if not (shutil.which("node") and shutil.which("npm")):
        raise InputError("the emulator needs Node.js 20 or later, with npm")
    modules = CACHE / RP2040JS / "node_modules"
    if not (modules / "rp2040js").is_dir():
        command = [
            "npm",
            "install",
            "--silent",
            "--ignore-scripts",
            "--prefix",
            str(modules.parent),
            RP2040JS,
        ]
        if subprocess.run(command, check=False).returncode:
            raise InputError(f"npm could not install the emulator, {RP2040JS}")
    return modules


class Emulator:
    """Powered on inside a `with` block. mpremote reaches it at `port`, like a board on USB."""

    def __init__(self, firmware: Firmware, files: Mapping[str, bytes]) -> None:
        if firmware.model != PICO_W:
            raise InputError(
                f"the emulator is a Pico W, and {firmware.name} is for the {firmware.model.name}"
            )
        self.runs_boot_py = b"\0boot.py\0" not in firmware.image  # a frozen one runs in place of the file
        self._folder = tempfile.TemporaryDirectory(prefix="picopoker-")
        self._rom, self._flash, self._events = (
            Path(self._folder.name, n) for n in ("rom", "flash", "events")
        )
        self._rom.write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        self._flash.write_bytes(firmware.image.ljust(filesystem.START, b"\xff") + filesystem.pack(files))

    def __enter__(self) -> Self:
        self.power_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()
        self._folder.cleanup()

    def power_on(self) -> None:
        self._process = subprocess.Popen(
            ["node", Path(__file__).with_name("pico.mjs"), self._rom, self._flash, self._events],
            env={**os.environ, "NODE_PATH": str(_node_modules())},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self._process.stdout
        self.port = f"socket://127.0.0.1:{int(self._process.stdout.readline())}"

    def power_off(self) -> None:
        """At once, even in the middle of a write. The flash keeps what it had."""
        with self._process:
            self._process.kill()

    def hold_low(self, pin: int, milliseconds: int) -> None:
        """Presses a button, for that much of the board's own time."""
        print(pin, milliseconds, file=self._process.stdin, flush=True)

    def events(self) -> list[dict[str, Any]]:
        """Each I2C write, `{"us", "bus", "bytes"}`, and change of an output, `{"us", "pin", "level"}`."""
        return [json.loads(line) for line in self._events.read_text().split("\n")[:-1]]

    def files(self) -> dict[str, bytes]:
        return filesystem.unpack(self._flash.read_bytes()[filesystem.START :])
