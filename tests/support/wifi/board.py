"""The emulated Pico W, stepped together with its radio and with all that is on the air."""

import json
from pathlib import Path

from picopoker_host.emulator import Emulator
from tests.support.firmware import FirmwareBoard, shipped
from tests.support.wifi.phone import WirelessPhone
from tests.support.wifi.radio import ACCESS_POINT, Radio

ROUND_TRIP_MS = 2  # the air is looked at this often


class WirelessBoard(FirmwareBoard):
    """Powered on inside a `with` block. `ms` is its time, and `hosts` are the phones and routers in range."""

    script = Path(__file__).with_name("stepped.mjs")

    def __init__(self, firmware, files=None, *, radio=None, displays=True):
        super().__init__(firmware, shipped() | (files or {}), modules=())
        self.radio, self.hosts, self.ms = radio or Radio(), [], 0
        self._has_displays = displays

    def power_on(self):
        """The board then stands at its first instruction."""
        Emulator.power_on(self)
        for bus in () if self._has_displays else (0, 1):
            self.command("plug", bus, False)

    def _reply(self):
        while "result" not in (message := super()._reply()):
            if "unpowered" in message:
                received = b""
                self.radio.power_off()
            else:
                received = self.radio.transfer(bytes.fromhex(message["sent"]), message["wanted"])
            print(json.dumps([received.hex(), self.radio.is_calling]), file=self._process.stdin, flush=True)
        return message["result"]

    def step(self):
        self.ms = self.command("run", ROUND_TRIP_MS, self.radio.is_calling)
        frames, self.radio.sent = self.radio.sent, []
        for host in self.hosts:
            for frame in frames:
                host.hear(frame)
            host.tick()

    def skip(self, milliseconds):
        end = self.ms + milliseconds
        while self.ms < end:
            self.step()

    def wait_for(self, condition, milliseconds=30_000):
        """Returns the condition's first true value."""
        end = self.ms + milliseconds
        while not (value := condition()):
            assert self.ms < end, f"still waiting after {milliseconds} ms; it printed {self.printed!r}"
            self.step()
        return value

    def wait_until_ready(self):
        self.wait_for(lambda: self.catch_up() or self.ready_ms)

    def new_phone(self):
        """One that has joined the board's own network."""
        self.wait_for(lambda: ACCESS_POINT in self.radio.up)
        phone = WirelessPhone(self, ACCESS_POINT)
        phone.take_lease()
        return phone
