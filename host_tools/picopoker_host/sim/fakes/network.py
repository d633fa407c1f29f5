"""A radio on loopback, as awkward as MicroPython 1.24's (extmod/network_cyw43.c and its driver)."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STA_IF, AP_IF = 0, 1
STAT_IDLE, STAT_CONNECTING, STAT_GOT_IP = 0, 1, 3
STAT_CONNECT_FAIL, STAT_NO_AP_FOUND, STAT_WRONG_PASSWORD = -1, -2, -3

# The passwords of the networks in range, by name.
in_range: dict[str, str | None] = {}
# What each interface is doing on the air.
on_air: "dict[int, dict[str, Any]]" = {}
addresses = {STA_IF: "127.0.0.1", AP_IF: "127.0.0.1"}
is_dead = False  # as on a plain Pico

_NO_ADDRESS = "0.0.0.0"
_started: set[int] = set()
_POWER_SAVING = 0xA11142
_configured: "dict[str, Any]" = {"ssid": "PICO0000", "password": "picoW123", "channel": 3}


def country(code: str) -> None:
    if len(code) != 2:
        raise ValueError


def hostname(name: str) -> None:
    if len(name) > 32:
        raise ValueError


class WLAN:
    PM_NONE = 0x10

    def __init__(self, interface: int) -> None:
        self._interface = interface

    def active(self, up: bool) -> None:
        if not up:
            on_air.pop(self._interface, None)
        elif not (is_dead or self._interface in on_air):
            _started.add(self._interface)
            on_air[self._interface] = dict(_configured if self._interface == AP_IF else {}, pm=_POWER_SAVING)

    def deinit(self) -> None:
        on_air.clear()
        _started.clear()

    def scan(self) -> list[tuple[bytes]]:
        return [(name.encode(),) for name in in_range]

    def config(self, **options: "Any") -> None:
        for key, value in options.items():
            if key == "pm":
                on_air.get(self._interface, {})[key] = value
            elif key in _configured:
                _configured[key] = value  # of no effect until the interface next comes up
            else:
                raise ValueError("unknown config param")

    def connect(self, ssid: str, key: str | None) -> None:
        if self._interface not in on_air:
            raise OSError(1, "the interface is down")
        on_air[self._interface].update(ssid=ssid, password=key)

    def disconnect(self) -> None:
        on_air[self._interface].pop("ssid", None)

    def status(self) -> int:
        joining = on_air.get(self._interface, {})
        if "ssid" not in joining:
            return STAT_IDLE
        if joining["ssid"] not in in_range:
            return STAT_NO_AP_FOUND
        return STAT_GOT_IP if in_range[joining["ssid"]] == joining["password"] else STAT_WRONG_PASSWORD

    def isconnected(self) -> bool:
        return self.status() == STAT_GOT_IP

    def ifconfig(self) -> tuple[str, str, str, str]:
        address = addresses[self._interface] if self._interface in _started else _NO_ADDRESS
        return address, "255.0.0.0", _NO_ADDRESS, _NO_ADDRESS
