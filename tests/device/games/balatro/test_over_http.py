"""Whole runs through the routes of a board on real MicroPython."""

import pytest

from picopoker.errors import InputError
from tests.support.balatro import Table
from tests.support.balatro_player import Player
from tests.support.board import running_board


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        board.post("/game", {"game": "balatro"})
        yield board


def act_on(board):
    def act(action, **arguments):
        answer = board.request("POST", "/act", {"action": action, **arguments})
        if answer.status == 400:
            raise InputError(answer.json["error"], answer.json["code"])
        return answer.json["view"]

    return act


@pytest.mark.slow
def test_a_full_run_goes_on_micropython_as_it_does_on_cpython_and_is_remembered(board):
    board.post("/show", {"pace": 0})
    end = Player(act_on(board)).play_run("B0", deck="red")
    expected = Player(Table()).play_run("B0", deck="red")
    assert end["blind"] > 12
    assert end == expected
    board.wait_for_text("YOU WIN" if end["phase"] == "won" else "RUN OVER")
    board.restart()
    assert board.get("/state")["view"] == end | {"action": ""}


def test_a_round_goes_on_after_a_power_cut(board):
    act = act_on(board)
    board.post("/show", {"pace": 10})
    before = act("play", cards="KH 2D KS")
    board.wait_for_show()
    assert board.record.lit == [0, 2]
    board.restart()
    assert board.get("/state")["view"] == before | {"action": ""}
    refusal = board.request("POST", "/act", {"action": "play", "cards": "KS"})
    assert (refusal.status, refusal.json["error"]) == (400, "KS was already played this round")
    assert act("correct", cards="KH 2D 2S")["score"] == 28


def test_a_run_with_no_move_keeps_its_boss_over_a_restart(board):
    before = board.get("/state")["view"]
    board.restart()
    assert board.get("/state")["view"] == before


def test_leafing_through_jokers_changes_no_revision_and_keeps_a_hint(micropython):
    with running_board(micropython, {"balatro.json": Table(["Banner"]).saved()}) as board:
        board.post("/game", {"game": "balatro"})
        before = board.post("/act", {"action": "hint", "cards": "KH KS 2D"})
        board.wait_for_text("Hint")
        board.press(1)
        board.wait_for_text("Banner")
        after = board.get("/state")
        assert (after["revision"], after["view"]["hint"]["total"]) == (before["revision"], 240)
