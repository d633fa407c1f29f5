"""Whole runs through the routes of a board on real MicroPython."""

import pytest

from tests.support.balatro_player import play_run
from tests.support.board import running_board


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        board.post("/game", {"game": "balatro"})
        yield board


def act_on(board):
    return lambda action, **args: board.post("/act", {"action": action, **args})["view"]


def test_a_won_run_and_a_lost_one_are_remembered_after_a_power_cut(board):
    board.post("/show", {"pace": 0})
    won = play_run(act_on(board), "S5")
    assert (won["phase"], won["current"][:2]) == ("won", ["Violet Vessel", 300_000])
    board.wait_for_text("YOU WIN")
    lost = play_run(act_on(board), "S1")
    assert (lost["phase"], lost["hands"]) == ("lost", 0)
    board.wait_for_text("RUN OVER")
    loaded = board.run(
        "import sys", "[name for name in sys.modules if 'balatro.' in name or 'balatro_' in name]"
    )
    assert sorted(loaded) == ["picopoker.poker.balatro.run", "picopoker.poker.balatro.scoring"]
    board.restart()
    best = board.get("/state")["view"]["best"]
    assert best == [[24, won["best_hand"], "S5"], [lost["blind"], lost["best_hand"], "S1"]]


def test_a_round_goes_on_after_a_power_cut(board):
    act = act_on(board)
    board.post("/show", {"pace": 10})
    before = act("play", cards="KH 2D KS")
    board.wait_for_show()
    assert board.record.lit == [0, 2]
    board.restart()
    assert board.get("/state")["view"] == before | {"action": ""}
    refusal = board.request("POST", "/act", {"action": "play", "cards": "KS"})
    assert (refusal.status, refusal.json) == (400, {"error": "KS was already played this round"})
    assert act("correct", cards="KH 2D 2S")["score"] == 28
