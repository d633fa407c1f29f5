"""Stands in for the radio chip, which these emulators lack: for `network`, and for the LED that it drives."""

import sys

import machine

STA_IF, AP_IF = 0, 1
STAT_GOT_IP, STAT_CONNECT_FAIL, STAT_NO_AP_FOUND, STAT_WRONG_PASSWORD = 3, -1, -2, -3


class WLAN:
    PM_NONE = 0

    def __init__(self, *_: object, **settings: object) -> None:
        pass

    active = config = connect = disconnect = deinit = __init__

    def status(self) -> int:
        """No other network is in range."""
        return STAT_NO_AP_FOUND

    def scan(self) -> list[object]:
        return []

    def ifconfig(self) -> tuple[str]:
        return ("192.168.4.1",)


def country(code: str) -> None:
    pass


hostname = country


class _Machine:
    class Pin:
        IN, OUT, PULL_UP = machine.Pin.IN, machine.Pin.OUT, machine.Pin.PULL_UP

        def __new__(cls, name: object, *mode: int, **options: int) -> "machine.Pin":
            return machine.Pin(25 if name == "LED" else name, *mode, **options)  # where a plain Pico has it

    def __getattr__(self, name: str) -> object:
        return getattr(machine, name)


sys.modules["network"] = sys.modules[__name__]
sys.modules["machine"] = _Machine()  # type: ignore[assignment]
