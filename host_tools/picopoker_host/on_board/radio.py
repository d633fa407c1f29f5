"""Stands in for the radio chip, which no emulator has: for `network`, and for the LED that it drives."""

import sys

import machine

AP_IF = 1


class WLAN:
    PM_NONE = 0

    def __init__(self, interface: int) -> None:
        pass

    def active(self, on: bool) -> None:
        pass

    def config(self, **settings: object) -> None:
        pass

    def ifconfig(self) -> tuple[str]:
        return ("192.168.4.1",)


def country(code: str) -> None:
    pass


class _Machine:
    class Pin:
        IN, OUT, PULL_UP = machine.Pin.IN, machine.Pin.OUT, machine.Pin.PULL_UP

        def __new__(cls, name: object, *mode: int, **options: int) -> "machine.Pin":
            return machine.Pin(25 if name == "LED" else name, *mode, **options)  # where a plain Pico has it

    def __getattr__(self, name: str) -> object:
        return getattr(machine, name)


sys.modules["network"] = sys.modules[__name__]
sys.modules["machine"] = _Machine()  # type: ignore[assignment]
