"""From an empty Pico W to a scored photo. Only the radio and its sockets are stood in for."""

import gzip
import itertools
import json
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
import zxingcpp

from picopoker.board import pins
from picopoker_host import bundle, page, paths
from picopoker_host.bench import boards, measure
from picopoker_host.emulator import Emulator
from picopoker_host.sim.panel import Panel
from picopoker_host.usb.connection import connect
from tests.support import ROOT
from tests.support.board import wait_for
from tests.support.screen import read_text

PRINT_FONT = """
import framebuf
letters = bytearray(8 * 95)
framebuf.FrameBuffer(letters, 8 * 95, 8, framebuf.MONO_VLSB).text(bytes(range(32, 127)).decode(), 0, 0, 1)
print(letters.hex())
"""


@pytest.fixture(scope="module")
def board(firmware):
    with Emulator(firmware, boards.stand_ins()) as pico:
        with connect(pico.port) as repl:
            font = bytes.fromhex(repl.run(PRINT_FONT))
        command = ["make", "--assume-old=.venv/ready", "flash", f"PORT={pico.port}", "ARGS="]
        printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
        wait_for(lambda: any("bus" in event for event in pico.events()), "the board to restart")
        with boards.emulated(pico) as rig:
            yield SimpleNamespace(pico=pico, rig=rig, printed=printed, font=font)


def frames(board, side, since=0):
    """Every picture that a display has been sent, from the `since`th event on."""
    panel, bus = Panel(), pins.DISPLAYS[side][0]
    return [
        panel.pixels()
        for number, event in enumerate(board.pico.events())
        if event.get("bus") == bus and panel.receive(bytes.fromhex(event["bytes"])) and number >= since
    ]


def texts(board, side, since=0):
    return [read_text(frame, board.font) for frame in frames(board, side, since)]


def rises(board, since, *wanted):
    return [event for event in board.pico.events()[since:] if event.get("pin") in wanted and event["level"]]


def test_the_board_holds_the_bundle(board):
    assert board.pico.files().items() >= bundle.build().items()


def test_the_displays_invite_with_the_printed_password(board):
    network = json.loads(board.pico.files()["/identity.json"])
    assert network["password"] in board.printed
    wait_for(lambda: any(network["password"] in lines for lines in texts(board, 0)), "the password")

    def scanned():
        pictures = (np.pad(frame * np.uint8(255), 8).repeat(2, 0).repeat(2, 1) for frame in frames(board, 1))
        return {code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)}

    wait_for(lambda: len(scanned()) == 2, scanned, timeout=180)
    assert scanned() == {f"WIFI:T:WPA;S:{network['ssid']};P:{network['password']};;", "http://192.168.4.1/"}


def test_the_page_is_served(board):
    assert gzip.decompress(board.rig.request("GET", "/")) == page.build()
    assert board.rig.state()["warnings"] == []


def test_a_photo_is_read_scored_and_shown(board):
    cards = measure.card_names(board.rig.read(measure.Photo(paths.SAMPLES / "two-pair.jpg")))
    assert cards == ["KH", "QD", "5S", "5C", "QH"]
    since = len(board.pico.events())
    assert board.rig.post("/act", action="play", cards=cards)["view"]["last"]["total"] == 108
    wait_for(lambda: not board.rig.state()["showing"], "the show to end", timeout=180)

    assert texts(board, 0, since)[-1] == ["#TWO PAIR", "KH QD 5S 5C QH"]
    assert [lines[-1] for lines in texts(board, 1, since)] == [
        *("#20 x 2", "#32 x 2", "#37 x 2", "#42 x 2", "#54 x 2", "#108")
    ]
    assert [event["pin"] for event in rises(board, since, *pins.LEDS)] == list(pins.LEDS[1:])
    periods = np.diff([event["us"] for event in rises(board, since, pins.BUZZER)])
    beeps = [list(beep) for sounding, beep in itertools.groupby(periods, lambda us: us < 10_000) if sounding]
    assert [1e6 / np.median(beep) for beep in beeps] == pytest.approx([523, 589, 655, 721], rel=0.01)


def test_a_button_skips_the_show(board):
    board.rig.post("/show", pace=400)
    since = len(board.pico.events())
    board.rig.request("POST", "/hand", b"AS KS QS JS TS")
    board.pico.hold_low(pins.BUTTONS[0], milliseconds=150)
    wait_for(lambda: not board.rig.state()["showing"], "the show to end", timeout=180)
    assert len(rises(board, since, *pins.LEDS)) < 5
    assert texts(board, 1, since)[-1][-1] == "#1280"
