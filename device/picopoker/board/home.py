"""Joining the owner's network. Loaded only if the settings name one."""

import asyncio

import network
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

POLL_SECONDS = 0.25
_JOIN_POLLS = const(60)


async def _join(radio: "Any", settings: "dict[str, Any]") -> str | None:
    """Why it failed, or None."""
    radio.connect(settings["home_network"], settings["home_password"] or None)
    for _ in range(_JOIN_POLLS):
        await asyncio.sleep(POLL_SECONDS)
        status = radio.status()
        if status == network.STAT_GOT_IP:
            return None
        if status == network.STAT_WRONG_PASSWORD:
            return "wrong password"
        if status == network.STAT_NO_AP_FOUND:
            return "not found on 2.4 GHz"
        if status == network.STAT_CONNECT_FAIL:
            radio.connect(settings["home_network"], settings["home_password"] or None)
    return "no answer"


async def stay(settings: "dict[str, Any]", report: "Callable[[Any, str], None]") -> str:
    """Join, and join again whenever the link drops. Returns why, once that fails."""
    network.country(settings["country"])
    network.hostname("picopoker")
    radio = network.WLAN(network.STA_IF)
    try:
        radio.active(True)
        radio.config(pm=radio.PM_NONE)
        while True:
            report(None, "Joining " + settings["home_network"])
            if cause := await _join(radio, settings):
                break
            report(radio, settings["home_network"])
            while radio.isconnected():
                await asyncio.sleep(8 * POLL_SECONDS)
        radio.disconnect()  # on 1.24, deactivating alone leaves the radio trying
        radio.active(False)
    except OSError as error:
        return f"radio error {error.errno}"
    return cause
