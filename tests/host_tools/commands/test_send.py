"""`picopoker send`, aimed at a board on loopback."""

import http.server
import json
import threading

import pytest
from PIL import Image

from picopoker_host import paths
from picopoker_host.cli import main
from tests.support import ROOT
from tests.support.board import TWO_PAIR, free_port, running_board

PHOTO = paths.SAMPLES / "two-pair.jpg"


@pytest.fixture(scope="module")
def board(micropython):
    with running_board(micropython) as board:
        yield board


@pytest.fixture
def send(capsys):
    def run(photo, address, *options):
        return main(["send", str(photo), "--to", address, *options]), *capsys.readouterr()

    return run


def test_a_sure_photo_is_played_with_progress(board, send):
    status, out, err = send(PHOTO, board.url + "/")
    assert (status, out) == (0, "KH QD 5S 5C QH\ntwo pair: 54 x 2 = 108\n")
    assert err.startswith("upload 1: ")
    assert "upload 2: " in err
    board.wait_for_text("TWO PAIR")


def test_json_is_one_line(board, send):
    answer = json.loads(send(PHOTO, f" 127.0.0.1:{board.port} ", "--json")[1])
    assert (answer["cards"], answer["sure"], answer["state"]["view"]["last"]["total"]) == (
        TWO_PAIR,
        True,
        108,
    )


def test_a_doubtful_photo_is_not_played(board, send, tmp_path):
    Image.new("RGB", (640, 480), "darkgreen").save(tmp_path / "bare.png")
    revision = board.get("/state")["revision"]
    for photo, why in (
        (tmp_path / "bare.png", "no cards found"),
        (ROOT / "tests/fixtures/scenes/twice.jpg", "twice"),
    ):
        status, out, _ = send(photo, board.url)
        assert status == 1
        assert why in out.partition("Not played: ")[2]
    assert board.get("/state")["revision"] == revision


@pytest.mark.parametrize(
    ("photo", "address", "cause"),
    [
        (PHOTO, "127.0.0.1:{closed}", "cannot reach 127.0.0.1"),
        (PHOTO, "https://127.0.0.1:{closed}", "not a board's address"),
        (PHOTO, "127.0.0.1:port", "not a board's address"),
        (__file__, "127.0.0.1:{closed}", "not a JPEG"),
    ],
)
def test_bad_input_is_named(send, photo, address, cause):
    status, _, err = send(photo, address.format(closed=free_port()))
    assert (status, err.count("\n")) == (2, 1)
    assert cause in err


def test_another_server_is_not_taken_for_a_board(send):
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        status, _, err = send(PHOTO, f"127.0.0.1:{other.server_port}")
    assert status == 2
    assert "is not a picopoker board" in err
