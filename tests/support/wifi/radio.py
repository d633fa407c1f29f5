"""rp2040py's model of the CYW43, and what it lacks: an access point, failed joins and a link that drops."""

import struct

from rp2040py.external.cyw43 import bus
from rp2040py.external.cyw43.bus import GSPIBus

STATION, ACCESS_POINT = 0, 1
_SPARE_GRANTS = 15
_NAME_IN_A_SCAN = 30
_IOCTL = struct.Struct("<12xI12x")
_SET_GPIO, _SET_BSS = b"gpioout\0", b"bss\0"
# The statuses of the driver's events.
_FAILED, _NO_NETWORKS = 1, 3


class Radio(GSPIBus):
    """`home` names the network in range, if any. `refusals` has a True for each bad authentication."""

    def __init__(self):
        super().__init__()
        self.nat_bridge = self  # in place of rp2040py's bridge to this computer's network
        # The model grants one frame at a time, and the driver drops what arrives while it waits for a grant.
        self._bus_data_credit += _SPARE_GRANTS
        self.sent = []
        self.home, self.refusals, self.attempts = None, iter(()), 0
        self.up = set()  # interfaces
        self.led = False

    @property
    def is_calling(self):
        return bool(self._rx_packet)

    def transfer(self, sent, wanted):
        """The model shifts bits in and out, which is too slow here. This takes a whole transfer."""
        first, *words = [self._word(word) for (word,) in struct.iter_unpack(">I", sent)]
        command = bus._decode_header(first)
        if command.write:
            value = bus._words_to_value(words, command.size)
            self.write_register(command.function, command.address, command.size, value)
            return b""
        self._start_response(command)
        return self._response_bytes[:wanted].ljust(wanted, b"\0")

    def handle_outbound_ethernet_frame(self, frame):
        self.sent.append(bytes(frame))

    def reset(self):
        """The board has left the home network."""
        self.up.discard(STATION)

    def hear(self, frame, interface):
        if interface in self.up:
            self._bus_data_credit -= 1  # only the board's own frames earn a grant
            self.queue_rx_ethernet_frame(frame, interface=interface)

    def _tell(self, event, status=0, **details):
        self._bus_data_credit -= 1
        self.queue_rx_packet(self._build_async_event(event, status, **details))

    def _set_link(self, interface, up):
        (self.up.add if up else self.up.discard)(interface)
        self._tell(bus.CYW43_EV_LINK, flags=int(up), interface=interface)

    def lose_home(self):
        self._set_link(STATION, False)

    def authenticate(self):
        """As the chip does by itself, when it tries again."""
        self.up.add(STATION)
        super()._queue_join_events()

    def _queue_join_events(self):
        self.attempts += 1
        if not self.home:
            self._tell(bus.CYW43_EV_SET_SSID, _NO_NETWORKS)
        elif next(self.refusals, False):
            self._tell(bus.CYW43_EV_AUTH, _FAILED)
        else:
            self.authenticate()

    def _build_scan_result_bytes(self):
        result, name = bytearray(super()._build_scan_result_bytes()), (self.home or "Next door").encode()
        struct.pack_into("B32s", result, _NAME_IN_A_SCAN, len(name), name)
        return bytes(result)

    def power_off(self):
        super().power_off()
        self._bus_data_credit += _SPARE_GRANTS
        self.up.clear()

    def _write_wlan(self, data):
        super()._write_wlan(data)
        if data[5] == bus.CONTROL_HEADER and _IOCTL.unpack_from(data) == (bus.WLC_SET_VAR,):
            variable = data[_IOCTL.size :]
            if variable.startswith(_SET_BSS):
                self._set_link(*struct.unpack_from("<2I", variable, len(_SET_BSS)))
            elif variable.startswith(_SET_GPIO):
                self.led = bool(struct.unpack_from("<2I", variable, len(_SET_GPIO))[1])


class DeadRadio(Radio):
    """Nothing answers on the bus, as on a plain Pico."""

    def transfer(self, sent, wanted):
        return bytes(wanted)
