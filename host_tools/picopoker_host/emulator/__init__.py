"""An emulated Pico W or Pico 2 W: real firmware, its true heap and its cycle counts, with no radio."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from littlefs import LittleFSError
from rp2040py.device.bootrom import BOOTROM_B1

from picopoker.errors import InputError
from picopoker_host.emulator import filesystem
from picopoker_host.paths import CACHE
from picopoker_host.uf2 import Firmware

_PACKAGES = {"RP2040": "rp2040js@1.4.3", "RP2350": "rp2350js@2.0.1"}

Event = dict[str, Any]


def _node_modules(package: str) -> Path:
    npm = shutil.which("npm")  # on Windows it is npm.cmd
    if not (npm and shutil.which("node")):
        raise InputError("the emulator needs Node.js 20 or later, with npm")
    folder = CACHE / package
    modules = folder / "node_modules"
    if not modules.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as draft:  # so that half an install is never found
            command = [npm, "install", "--silent", "--ignore-scripts", "--prefix", draft, package]
            if subprocess.run(command, check=False).returncode:
                raise InputError(f"npm could not install the emulator, {package}")
            try:
                Path(draft, "node_modules").rename(modules)
            except OSError:
                if not modules.is_dir():  # else another process was first
                    raise
    return modules


def has_frozen_boot(firmware: Firmware) -> bool:
    """Whether the firmware has a boot.py of its own, which runs in place of the file."""
    return b"\0boot.py\0" in firmware.image[: firmware.model.filesystem.start]


class Emulator:
    """Powered on inside a `with` block. mpremote reaches it at `port`, like a board on USB.

    `files` are added to the filesystem that the firmware carries, if it has one.
    """

    script = Path(__file__).with_name("pico.mjs")

    def __init__(self, firmware: Firmware, files: Mapping[str, bytes]) -> None:
        self.model = firmware.model
        self._start = start = self.model.filesystem.start
        try:
            volume = filesystem.pack(files, self.model, firmware.image[start:])
        except LittleFSError:
            raise InputError(f"the files do not fit the {self.model.name}'s flash") from None
        self._folder = tempfile.TemporaryDirectory(prefix="picopoker-")
        self._rom, self._flash, self._log = (Path(self._folder.name, n) for n in ("rom", "flash", "events"))
        self._rom.write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        self._flash.write_bytes(firmware.image[:start].ljust(start, b"\xff") + volume)
        self._log.touch()
        self._events: list[Event] = []
        self._taken = self._power_ons = 0
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        self.power_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()
        self._folder.cleanup()

    def power_on(self) -> None:
        chip = self.model.chip
        self._power_ons += 1
        self._process = subprocess.Popen(
            ["node", self.script, chip, self._rom, self._flash, self._log, str(self._power_ons)],
            env={**os.environ, "NODE_PATH": str(_node_modules(_PACKAGES[chip]))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        usb, self.web_port, self.secure_port = self._reply()
        self.port = f"socket://127.0.0.1:{usb}"

    def power_off(self) -> None:
        """At once, even in the middle of a write. The flash keeps what it had."""
        with self._process:
            self._process.kill()

    def _reply(self) -> Any:
        assert self._process.stdout
        if line := self._process.stdout.readline():
            return json.loads(line)
        raise InputError("the emulator has stopped")

    def command(self, name: str, *arguments: object) -> Any:
        """One of the `commands` in the script."""
        with self._turn:
            print(json.dumps([name, *arguments]), file=self._process.stdin, flush=True)
            return self._reply()

    def hold_low(self, pin: int, milliseconds: int) -> None:
        """Presses a button, for that much of the board's own time."""
        self.command("ground", pin, True, milliseconds)

    def skip(self, milliseconds: int) -> None:
        """Lets that much of the board's time pass, as fast as it can."""
        self.command("skip", milliseconds)

    def take_events(self) -> list[Event]:
        """Those since the last call. Each has its moment, `us`, `cycles` and `misses`, and one of:

        `bus` and `bytes`, an I2C write; `pin` with `level` or `hertz`, a change of an output;
        `printed`, text on the serial port; `accepted` and `stall_us`, a new connection.
        """
        with self._log.open("rb") as log:
            log.seek(self._taken)
            lines, end, _ = log.read().rpartition(b"\n")
        self._taken += len(lines + end)
        return [json.loads(line) for line in lines.splitlines()]

    def events(self) -> list[Event]:
        """All that `take_events` has not given away."""
        self._events += self.take_events()
        return list(self._events)

    def volume(self) -> bytes:
        return self._flash.read_bytes()[self._start :]

    def files(self) -> dict[str, bytes]:
        return filesystem.unpack(self.volume())
