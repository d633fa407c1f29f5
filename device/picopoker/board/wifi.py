"""The owner's network, and the board's own."""

import asyncio
import errno
import os

import network
from micropython import const

from picopoker.board import settings as rules
from picopoker.runtime import pieces
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.link import Link
    from picopoker.notices import Notices

POLL_SECONDS = 0.25
_JOIN_POLLS = const(60)
_POLLS_A_REFUSAL = const(8)  # in which the chip may try again by itself, and succeed
_MOST_REFUSALS = const(3)
_NO_ADDRESS = const("0.0.0.0")
_NOT_FOUND = const("not found on 2.4 GHz")
# Thirty-two signs, so that each is as likely, and none that looks like another on a small display.
_SIGNS = "abcdefghijkmnpqrstuvwxyz23456789"


def _made_up() -> tuple[str, str]:
    password = "".join(_SIGNS[byte % len(_SIGNS)] for byte in os.urandom(12))
    return "picopoker-" + os.urandom(2).hex().upper(), password


def _identity(notices: "Notices") -> tuple[str, str]:
    """The name and password that flashing chose. They are kept apart from the settings, to outlive them."""
    data = files.read("identity.json")
    try:
        kept = files.decode(data or b"")
        if rules.is_newer(kept["version"]):
            line = "identity.json is from a newer picopoker. It is left alone, so this Wi-Fi password is new."
            notices.post("identity", line)
            return _made_up()
        name, password = kept["ssid"], kept["password"]
        if kept["version"] == 1 and rules.is_network_name(name) and rules.is_password(password):
            return name, password
    except (ValueError, KeyError):
        pass
    if data is not None:
        notices.post("identity", "identity.json was damaged, so the Wi-Fi name and password are new.")
    name, password = _made_up()
    files.remove("join.qr")
    try:
        files.write("identity.json", pieces.encode({"version": 1, "ssid": name, "password": password}))
    except OSError as error:
        notices.post("identity", f"{files.cause(error)}: the Wi-Fi password lasts until power-off.")
    return name, password


def start_own(settings: "dict[str, Any]", notices: "Notices") -> "tuple[Any, str, str]":
    """The interface, its name and its password. The firmware's default security is WPA2 with AES."""
    name, password = _identity(notices)
    network.country(settings["country"])
    radio = network.WLAN(network.AP_IF)
    radio.active(False)  # on 1.24, an interface that is up ignores a new name and password
    radio.config(ssid=name, password=password, channel=settings["channel"])
    radio.active(True)
    if radio.ifconfig()[0] == _NO_ADDRESS:  # the driver's only sign that it has failed
        raise OSError(errno.ENODEV)
    radio.config(pm=radio.PM_NONE)  # only now: activating turns power saving back on
    return radio, name, password


async def _attempt(radio: "Any", name: str, password: str) -> str | None:
    """Why it has failed, if it has."""
    must_ask, refused_polls = True, 0
    for _ in range(_JOIN_POLLS):
        if must_ask:
            radio.connect(name, password or None)
        await asyncio.sleep(POLL_SECONDS)
        status = radio.status()
        if status == network.STAT_GOT_IP:
            return None
        if status == network.STAT_NO_AP_FOUND:
            return _NOT_FOUND
        must_ask = status == network.STAT_CONNECT_FAIL
        if status == network.STAT_WRONG_PASSWORD:  # which a weak signal gives too
            refused_polls += 1
            if refused_polls == _MOST_REFUSALS * _POLLS_A_REFUSAL:
                break
            must_ask = not refused_polls % _POLLS_A_REFUSAL
    return "wrong password" if refused_polls else "no answer"


def _station() -> "Any":
    radio = network.WLAN(network.STA_IF)
    radio.active(True)
    return radio


def is_in_range(name: str) -> bool:
    """The board does nothing else while it scans, but its own network stays up."""
    return any(found[0] == name.encode() for found in _station().scan())


def _stop_own() -> None:
    """Deactivating would leave its DHCP server running, to hand out wrong addresses on the home network."""
    own = network.WLAN(network.AP_IF)
    if own.ifconfig()[0] != _NO_ADDRESS:
        own.deinit()


async def _join_home(link: "Link", settings: "dict[str, Any]", notices: "Notices") -> bool:
    name = settings["home_network"]
    _stop_own()
    link.change(None, "Joining " + name)
    network.country(settings["country"])
    network.hostname("picopoker")
    radio = _station()
    radio.config(pm=radio.PM_NONE)
    cause = await _attempt(radio, name, settings["home_password"])
    link.missing_home = name if cause == _NOT_FOUND else ""
    if cause is None:
        notices.clear("wifi")
        link.change(radio, name)
    else:
        radio.disconnect()  # on 1.24, deactivating alone leaves the radio trying
        radio.active(False)
        notices.post("wifi", f"Cannot join {name}: {cause}. Using the board's own network.")
    return cause is None


async def bring_up(link: "Link", notices: "Notices") -> bool:
    """Say whether the network is the owner's, which may drop. OSError if there is no radio."""
    settings = rules.load(notices)
    if settings["home_network"] and await _join_home(link, settings, notices):
        return True
    link.change(*start_own(settings, notices))
    return False
