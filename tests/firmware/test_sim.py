"""`picopoker sim --uf2`."""

import base64
import json
import subprocess
import sys

import pytest

from picopoker_host.bench.phone import LoopbackPhone, card_names
from tests.support.board import TWO_PAIR, free_port, two_pair, wait_for
from tests.support.firmware import PATIENCE
from tests.support.https import SecurePhone
from tests.support.simulator import simulator

pytestmark = pytest.mark.slow


def phone_at(address):
    return LoopbackPhone(int(address.rpartition(":")[2]))


def view(phone):
    return json.loads(phone.request("GET", "/sim/board"))


def test_its_view_shows_the_leds(uf2, pico_w):
    with simulator("--uf2", uf2) as address:
        phone = phone_at(address)
        phone.post("/show", pace=400)
        phone.act("play", cards=TWO_PAIR)
        wait_for(lambda: any(view(phone)["leds"]), "an LED", 180)


def test_its_secure_port_takes_a_frame_beside_the_ballast(uf2, tmp_path):
    port = free_port()
    with simulator("--uf2", uf2, "--ballast", 8, "--storage", tmp_path, "--secure-port", port):
        phone = SecurePhone(port, {"/https.keys": (tmp_path / "https.keys").read_bytes()})
        phone.send_frame(two_pair())
        state = phone.state()
        phone.hang_up()
    assert (state["view"]["last"]["cards"], state["ports"][1]) == (TWO_PAIR, port)


def test_its_view_follows_the_board_and_its_storage_outlives_it(uf2, tmp_path):
    with simulator("--uf2", uf2, "--storage", tmp_path) as address:
        phone = phone_at(address)

        def displays():
            return [base64.b64decode(picture) for picture in view(phone)["displays"]]

        assert card_names(phone.read(two_pair())) == TWO_PAIR
        phone.act("play", cards=TWO_PAIR)
        wait_for(lambda: [any(picture) for picture in displays()] == [True, True], "two pictures", 180)

        phone.post("/show", skip=True)
        phone.request("POST", "/sim/button/1/down")
        wait_for(lambda: phone.state()["game"] == "balatro", "a long press to change the game", 180)
        phone.request("POST", "/sim/button/1/up")
        score = phone.act("play", cards="KH KD")["view"]["score"]
    assert {"balatro.json", "choices.json"} <= {path.name for path in tmp_path.iterdir()}
    with simulator("--storage", tmp_path) as address:  # the same folder serves without firmware
        state = phone_at(address).state()
    assert (state["game"], state["view"]["score"], state["warnings"]) == ("balatro", score, [])


@pytest.mark.parametrize("ballast", ["500", "100"])
def test_ballast_that_leaves_no_room_to_start_is_named(uf2, pico_w, ballast):
    options = ["--uf2", uf2, "--ballast", ballast, "--port", str(free_port())]
    command = [sys.executable, "-m", "picopoker_host", "sim", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 2
    assert f"{ballast} KB of ballast" in done.stderr or "the app stopped: MemoryError" in done.stderr
