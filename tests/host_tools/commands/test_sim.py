import contextlib
import http.client
import json
import socket
import subprocess
import sys
import time

import pytest

from picopoker.games.classic.scoring import score
from picopoker_host.cli import main
from picopoker_host.client import Client
from tests.support.board import PATIENCE, TWO_PAIR, free_port, two_pair, wait_for
from tests.support.https import SecureClient
from tests.support.simulator import simulator


def test_it_scores_a_typed_hand_and_keeps_games_in_its_storage(tmp_path):
    with simulator("--storage", tmp_path / "new") as address:
        board = Client(address, PATIENCE)
        assert board.post("/hand", b"KHQD5S5CQH") == score("KHQD5S5CQH")
        board.post("/game", {"game": "holdem"})
        board.post("/act", {"action": "play", "cards": ["JH", "JS"]})
    with simulator("--storage", tmp_path / "new") as address:
        state = Client(address, PATIENCE).post("/show", {"skip": True})
        assert (state["game"], state["view"]["hole"], state["warnings"]) == ("holdem", ["JH", "JS"], [])


def test_its_secure_port_reads_a_photo_and_keeps_its_certificate(tmp_path):
    port, keys = free_port(), {}
    for _ in range(2):
        with simulator("--storage", tmp_path, "--secure-port", port) as address:
            keys = keys or {"/https.keys": (tmp_path / "https.keys").read_bytes()}
            with SecureClient(port, keys) as board:
                assert [card["card"] for card in board.read(two_pair())["cards"]] == TWO_PAIR
                assert board.post("/show", {"skip": True})["ports"] == [int(address.split(":")[1]), port]


@pytest.mark.slow
def test_a_tournaments_clock_is_saved_as_it_runs(tmp_path):
    def seconds_saved():
        return json.loads((tmp_path / "holdem.json").read_bytes())["state"]["clock"]["left"]

    with simulator("--storage", tmp_path) as address:
        board = Client(address, PATIENCE)
        board.post("/game", {"game": "holdem"})
        table = {"players": ["Ann", "Bob"], "stacks": 1000, "blinds": [5, 10], "minutes": 10}
        board.post("/act", {"action": "table", **table})
        assert seconds_saved() == 600
        time.sleep(30)  # the clock is saved so often
        wait_for(lambda: seconds_saved() <= 570, "the clock to be saved")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port", "65536"], "1 to 65535"),
        (["--secure-port", "0"], "1 to 65535"),
        (["--secure-port", "8080"], "must differ"),
        (["--storage", __file__], "cannot use"),
        (["--ballast", "8"], "needs --uf2"),
        (["--uf2", __file__], "not a UF2 file"),
        (["--uf2", __file__, "--ballast", "-1"], "from 0 to 512"),
        (["--lan", "my laptop"], "an address such as"),
    ],
)
def test_a_bad_option_is_named(capsys, options, cause):
    assert main(["sim", *options]) == 2
    assert cause in capsys.readouterr().err


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "picopoker_host", "sim", "--port", port]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    expected = (
        f"picopoker: cannot listen on port {port}: address already in use. Choose another with --port\n"
    )
    assert (done.returncode, done.stderr) == (2, expected)


@pytest.fixture(scope="module")
def link():
    with (
        simulator("--lan", "127.0.0.1", "--secure-port", free_port()) as address,
        contextlib.closing(http.client.HTTPConnection(address, timeout=PATIENCE)) as link,
    ):
        yield link


def status(link, method, path, headers=None):
    link.request(method, path, headers=headers or {})
    with link.getresponse() as response:
        response.read()
        return response.status


def test_one_connection_carries_the_views_requests_and_the_boards(link):
    assert status(link, "GET", "/state") == 200
    first = link.sock
    for path in ("/sim", "/state", "/sim/view.js", "/sim/sample/0", "/", "/sim/board?seen=-1"):
        assert status(link, "GET", path) == 200
    assert link.sock is first


@pytest.mark.parametrize(
    "path",
    ["/sim/sample/99", "/sim/film/9/0", "/sim/film/0/nan", "/sim/view.py", "/sim/button/0/down", "/simple"],
)
def test_the_view_has_no_other_routes(link, path):
    assert status(link, "GET", path) == 404


@pytest.mark.parametrize("path", ["/sim/button/0/up", "/show"])
@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}])
def test_other_sites_are_turned_away_on_the_home_network_too(link, path, headers):
    assert status(link, "POST", path, headers) == 403
    assert status(link, "POST", path) != 403
