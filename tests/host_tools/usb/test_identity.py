import json

import numpy as np
import pytest
import zxingcpp

from picopoker_host.usb import identity


def scan(file):
    """Draws the file as the board does, at double size on a lit 64-pixel square, and decodes that."""
    version, side = file[:2]
    assert version == 1
    dark = np.unpackbits(np.frombuffer(file, np.uint8, offset=2).reshape(side, -1), axis=1)[:, :side]
    display = np.pad(np.kron(1 - dark, np.full((2, 2), 255)), 32 - side, constant_values=255)
    return zxingcpp.read_barcode(display.astype(np.uint8)).text


def test_a_scanner_reads_both_codes():
    network = identity.create()
    files = network.files()
    assert scan(files["/join.qr"]) == f"WIFI:T:WPA;S:{network.ssid};P:{network.password};;"
    assert scan(files["/page.qr"]) == "http://192.168.4.1/"
    assert identity.parse(files["/identity.json"]) == network


def test_a_password_too_long_for_the_display_gets_no_code():
    assert identity.Identity("picopoker", "x" * 63).files().keys() == {"/identity.json", "/page.qr"}


@pytest.mark.parametrize(
    "change",
    [{"password": "short"}, {"password": "pässword1"}, {"password": 12345678}, {"ssid": ""}, {"version": 2}],
)
def test_what_wpa2_cannot_use_is_no_identity(change):
    usable = {"version": 1, "ssid": "picopoker", "password": "long enough"}
    assert identity.parse(json.dumps(usable).encode())
    assert identity.parse(json.dumps(usable | change).encode()) is None
