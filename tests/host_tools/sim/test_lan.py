"""No socket is opened here: the computer's interfaces are made up."""

import re
import socket
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import zxingcpp

from picopoker.errors import InputError
from picopoker_host.sim import lan


@pytest.fixture
def interfaces(monkeypatch):
    """Addresses by name. One whose name starts with "down" is."""
    given = {"lo": "127.0.0.1"}

    def addresses():
        six = SimpleNamespace(family=socket.AF_INET6, address="::1")
        return {name: [six, SimpleNamespace(family=socket.AF_INET, address=given[name])] for name in given}

    def states():
        return {name: SimpleNamespace(isup=not name.startswith("down")) for name in given}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", states)
    return given


def test_wifi_is_preferred_to_containers_and_vpns(interfaces):
    interfaces.update(docker="172.17.0.1", vpn="10.8.0.2", down="192.168.0.9", wifi="192.168.1.20")
    assert lan.choose("") == "192.168.1.20"
    assert lan.choose(" 10.8.0.2 ") == "10.8.0.2"


def test_an_address_on_the_internet_is_never_served(interfaces):
    interfaces.update(wire="203.0.113.5")
    with pytest.raises(InputError, match="found no home network"):
        lan.choose("")
    for wanted in ("203.0.113.5", "0.0.0.0"):
        with pytest.raises(InputError, match="only a home network"):
            lan.choose(wanted)


def test_the_printed_code_scans_and_the_words_say_who_can_play(interfaces, capsys):
    interfaces.update(wifi="192.168.1.20", vpn="10.8.0.2")
    lan.invite("192.168.1.20", 8080)
    printed = capsys.readouterr().out
    runs = [re.findall(r"\x1b\[(7|49)m( +)", line) for line in printed.splitlines() if "\x1b" in line]
    rows = [[255 * (colour == "7") for colour, spaces in row for _ in spaces] for row in runs]
    picture = np.array(rows, np.uint8).repeat(4, 0).repeat(2, 1)
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == ["http://192.168.1.20:8080/"]
    assert "Anyone on that network" in printed
    assert "use --lan 10.8.0.2" in printed
