"""The whole app on real firmware, driven over HTTP as a phone drives it, with its true heap and cycles."""

import functools

from picopoker.board import pins
from picopoker_host import bundle, uf2
from picopoker_host.bench.phone import LoopbackPhone
from picopoker_host.emulator.app import STAND_INS, EmulatedApp
from picopoker_host.sim.rig import Rig, signal_of
from picopoker_host.usb import certificate, identity
from tests.support.board import wait_for
from tests.support.https import SecurePhone
from tests.support.screen import read_text

PATIENCE = 600
_FONT_START = bytes(11) + b"\x4f\x4f" + bytes(4) + b"\x07\x07"  # a space, "!", and part of a quote


@functools.cache
def shipped(debug=False):
    """What a flash leaves on a board."""
    return bundle.build(debug=debug) | identity.create().files() | certificate.create()


class FirmwareBoard(EmulatedApp):
    """Requests go through `phone`, and `new_phone()` gives another. `rig` has the displays and LEDs."""

    def __init__(self, firmware, files, ballast_kb=0, modules=STAND_INS):
        super().__init__(firmware, files, ballast_kb, modules)
        self.rig, self._phones, self._flashed = Rig(), [], files
        self.font = firmware.image[firmware.image.index(_FONT_START) :][: 8 * 95]
        self.listeners.append(lambda event: (signal := signal_of(event)) and self.rig.hear(*signal))

    def new_phone(self):
        self._phones.append(phone := LoopbackPhone(self.web_port))
        return phone

    def new_secure_phone(self):
        self._phones.append(phone := SecurePhone(self.secure_port, self._flashed))
        return phone

    def power_on(self, *grounded):
        super().power_on(*grounded)
        self.url = f"http://127.0.0.1:{self.web_port}"
        self.phone = self.new_phone()

    def power_off(self):
        super().power_off()
        while self._phones:
            self._phones.pop().hang_up()

    def handshakes(self):
        return self.run("import __main__", "__main__.app.secure.handshakes")

    def restart(self):
        self.power_off()
        self.power_on()

    def press(self, *buttons, long=False):
        """0 is the left button and 1 the right."""
        milliseconds = 1200 if long else 150
        for button in buttons:
            self.hold_low(pins.BUTTONS[button], milliseconds)
        self.skip(milliseconds + 100)

    def wait_for_show(self):
        wait_for(lambda: self.skip(500) or not self.phone.state()["showing"], "the show to end", PATIENCE)

    def screens(self):
        """The lines on the left and the right display now."""
        self.catch_up()
        return tuple(read_text(panel.pixels(), self.font) for panel in self.rig.panels)


def running_firmware(path, files=None, *, ballast_kb=0, debug=False):
    """For a `with` block: a newly flashed board. `files` go by their paths there, such as "/balatro.json"."""
    return FirmwareBoard(uf2.read(path), shipped(debug) | (files or {}), ballast_kb)
