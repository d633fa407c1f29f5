import socket
import subprocess
import sys

import pytest

from picopoker.poker.scoring import score
from picopoker_host.cli import main
from picopoker_host.client import Client
from tests.support.board import PATIENCE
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


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--port", "65536"], "1 to 65535"), (["--storage", __file__], "cannot use")],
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
