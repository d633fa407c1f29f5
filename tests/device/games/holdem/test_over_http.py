"""Hold'em on MicroPython, behind the board's own server, buttons and flash."""

import json

import pytest

from picopoker_host import paths
from tests.support import ROOT
from tests.support.board import Photo, running_board, wait_for
from tests.support.holdem import replayed

pytestmark = pytest.mark.slow


def act(board, action, **arguments):
    return board.post("/act", {"action": action, **arguments})


@pytest.fixture
def board(micropython):
    released = (ROOT / "tests/fixtures/released/holdem.json").read_bytes()
    with running_board(micropython, {"holdem.json": released}) as board:
        board.post("/show", {"pace": 0})
        board.post("/game", {"game": "holdem"})
        yield board


def test_a_released_save_plays_on(board):
    assert board.request("GET", "/history").body == b""
    act(board, "opponents", count=2)
    assert act(board, "call")["view"]["pot"] == 108


def test_chips_and_the_history_outlast_power_cuts_and_other_games(board):
    names = ["Zoë 😀", 'The "Kid"', "Cy"]
    act(board, "table", players=names, stacks=[50, 80, 100], blinds=[1, 2])
    for action, arguments in [
        ("move", {"move": "raise", "amount": 100}),
        ("call", {}),
        ("call", {}),
        ("play", {"cards": "AD 9C 7H 4S 2D"}),
        (
            "read",
            {
                "cards": "AS AH KS KH 3C 3D",
                "at": [[0, 0], [70, 0], [400, 0], [470, 0], [400, 300], [470, 300]],
            },
        ),
        ("confirm", {}),
    ]:
        table = act(board, action, **arguments)["table"]
        board.restart()
        assert board.get("/state")["table"] == table
        assert sum(table["stacks"]) + table["pot"] == 230
    board.post("/game", {"game": "classic"})
    ((hand, stacks),) = replayed(board.request("GET", "/history").body.decode())
    assert (hand.players, stacks, table["stacks"]) == (names, [150, 60, 20], [150, 60, 20])

    board.post("/game", {"game": "holdem"})
    assert act(board, "undo")["table"]["pot"] == 210
    assert board.request("GET", "/history").body == b""


def test_the_board_moves_by_itself_and_a_stale_tap_is_refused(board):
    act(board, "table", players=["Ann", "Pico"], stacks=100, blinds=[1, 2], own="Pico")
    with pytest.raises(Exception, match="not sure of its two cards") as refusal:
        board.read(Photo(paths.SAMPLES / "two-pair.jpg"), unseen="peek")
    assert "KH" not in str(refusal.value)
    revision = act(board, "peek", cards="AS AH")["revision"]
    wait_for(lambda: board.get("/state")["table"]["turn"] == 0, "its move")
    assert board.request("POST", "/act", {"action": "fold", "revision": revision}).json["code"] == "moved_on"
    assert "AS" not in json.dumps(board.get("/state"))
