"""Hold'em on MicroPython, behind the board's own server, buttons and flash."""

import json

import pytest

from picopoker.games.holdem.history.folder import FILE_BYTES, MOST_FILES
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


def test_the_clock_runs_on_through_a_visit_to_another_game(board):
    act(board, "table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2], minutes=10)
    wait_for(lambda: board.get("/state")["live"]["seconds"] < 599, "the clock to run")
    board.post("/game", {"game": "balatro"})
    board.run("from picopoker.runtime import scenes; scenes.free_all()")
    live = board.post("/game", {"game": "holdem"})["live"]
    assert (live["running"], live["seconds"] < 599) == (True, True)


def test_a_damaged_save_costs_one_move_and_none_of_the_history(board):
    act(board, "table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2])
    for action in ("fold", "next", "fold", "next"):
        before = act(board, action)["table"]
    act(board, "call")
    history, save = board.request("GET", "/history").body, board.folder / "holdem.json"
    save.write_bytes(save.read_bytes().replace(b'"seats":[0,1]', b'"seats":[0,3]'))
    board.restart()
    state = board.get("/state")
    assert (state["table"], "one move earlier" in state["warnings"][0]) == (before, True)
    for path in board.folder.glob("holdem.json*"):
        path.write_bytes(b"rubbish")
    board.restart()
    assert board.request("GET", "/history").body == history
    act(board, "table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2])
    act(board, "fold")
    assert len(list(replayed(board.request("GET", "/history").body.decode()))) == 3


def test_a_full_history_is_a_notice_until_it_is_downloaded(board):
    for number in range(1, MOST_FILES):
        (board.folder / f"{number}.hands").write_bytes(b"")
    act(board, "table", players=["Ann", "Bob"], stacks=100, blinds=[1, 2])
    act(board, "fold")
    assert act(board, "next")["warnings"] == []
    last = board.folder / f"{MOST_FILES}.hands"
    last.write_bytes(last.read_bytes() * (FILE_BYTES // 2 // last.stat().st_size))
    act(board, "fold")
    board.wait_for_text("nearly full")
    assert "nearly full" in board.get("/state")["warnings"][0]
    board.request("GET", "/history")
    assert board.get("/state")["warnings"] == []
