"""From an empty board to a scored photo. Only the radio and its sockets are replaced."""

import gzip
import itertools
import json
import subprocess

import numpy as np
import pytest
import zxingcpp

from picopoker.board import pins
from picopoker_host import bundle, page
from picopoker_host.bench.phone import card_names
from picopoker_host.emulator import Emulator
from picopoker_host.sim.panel import Panel
from tests.support import ROOT
from tests.support.board import two_pair, wait_for
from tests.support.firmware import FirmwareBoard
from tests.support.screen import read_text

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def board(pico_w):
    with Emulator(pico_w, {}) as pico:
        command = ["make", "--assume-old=.venv/ready", "flash", f"PORT={pico.port}", "ARGS="]
        printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
        flashed = pico.files()
    board = FirmwareBoard(pico_w, flashed)
    board.flashed, board.flash_output, board.heard = flashed, printed, []
    board.listeners.append(board.heard.append)
    with board:
        yield board


def events(board):
    board.catch_up()
    return board.heard


def frames(board, side, since=0):
    """Every picture that a display has been sent, from the `since`th event on."""
    panel, bus = Panel(), pins.DISPLAYS[side][0]
    return [
        panel.pixels()
        for number, event in enumerate(events(board))
        if event.get("bus") == bus and panel.receive(bytes.fromhex(event["bytes"])) and number >= since
    ]


def texts(board, side, since=0):
    """A display is sent its screen again now and then, in case it has lost it."""
    sent = (read_text(frame, board.font) for frame in frames(board, side, since))
    return [lines for lines, _ in itertools.groupby(sent)]


def lit(board, since):
    return [
        event["pin"] for event in events(board)[since:] if event.get("level") and event["pin"] in pins.LEDS
    ]


def test_the_board_holds_the_bundle(board):
    assert board.flashed.items() >= bundle.build().items()


def test_the_displays_invite_with_the_printed_password(board):
    network = json.loads(board.flashed["/identity.json"])
    assert network["password"] in board.flash_output
    wait_for(
        lambda: board.skip(1000) or any(network["password"] in lines for lines in texts(board, 0)),
        "the password",
    )

    def scanned():
        pictures = (np.pad(frame * np.uint8(255), 8).repeat(2, 0).repeat(2, 1) for frame in frames(board, 1))
        return {code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)}

    wait_for(lambda: board.skip(2000) or len(scanned()) == 2, scanned, timeout=180)
    assert scanned() == {f"WIFI:T:WPA;S:{network['ssid']};P:{network['password']};;", "http://192.168.4.1/"}


def test_the_page_is_served(board):
    assert gzip.decompress(board.phone.request("GET", "/")) == page.build()
    assert board.phone.state()["warnings"] == []


def test_a_photo_is_read_scored_and_shown(board):
    cards = card_names(board.phone.read(two_pair()))
    assert cards == ["KH", "QD", "5S", "5C", "QH"]
    since = len(events(board))
    assert board.phone.post("/act", action="play", cards=cards)["view"]["last"]["total"] == 108
    board.wait_for_show()

    assert texts(board, 0, since)[-1] == ["#TWO PAIR", "KH QD 5S 5C QH"]
    assert [lines[-1] for lines in texts(board, 1, since)][-6:] == [
        *("#20 x 2", "#32 x 2", "#37 x 2", "#42 x 2", "#54 x 2", "#108")
    ]
    assert lit(board, since) == list(pins.LEDS[1:])
    beeps = [event["hertz"] for event in events(board)[since:] if event.get("hertz")]
    assert beeps == pytest.approx([523, 589, 655, 721], rel=0.01)


def test_a_button_skips_the_show(board):
    board.phone.post("/show", pace=400)
    since = len(events(board))
    board.phone.request("POST", "/hand", b"AS KS QS JS TS")
    board.hold_low(pins.BUTTONS[0], milliseconds=150)
    board.wait_for_show()
    assert len(lit(board, since)) < 5
    assert texts(board, 1, since)[-1][-1] == "#1280"
