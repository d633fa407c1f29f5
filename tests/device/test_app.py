"""The app as a whole: hosting games, the buttons, stopping and starting, and the REPL."""

import json
import re

import pytest

from tests.support import ROOT
from tests.support.board import FAKES, TWO_PAIR, running_board, wait_for


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        board.post("/show", {"pace": 0})
        yield board


def test_a_long_press_changes_the_game_either_way(board):
    for button, game in ((1, "balatro"), (1, "holdem"), (1, "classic"), (0, "holdem")):
        board.press(button, long=True)
        wait_for(lambda game=game: board.get("/state")["game"] == game)
    board.restart()
    assert board.get("/state")["game"] == "holdem"


def test_a_short_press_is_the_game_s_and_a_refusal_is_displayed(board):
    revision = board.post("/game", {"game": "balatro"})["revision"]
    for discards in (1, 2, 3):
        board.press(0)
        wait_for(lambda discards=discards: board.get("/state")["revision"] == revision + discards)
        board.wait_for_show()
    board.press(0)
    board.wait_for_text("No discards left")


def test_ctrl_c_silences_the_board_and_it_restarts_on_the_same_ports(micropython):
    with running_board(micropython, before="restarts = 1") as board:
        board.post("/show", {"pace": 400})
        board.post("/hand", "AS")
        wait_for(lambda: board.record.beeps or board.rig.hertz)
        with board.connect(b"GET"):
            board.interrupt()
            wait_for(lambda: board.serial.count("ready on") == 2, lambda: board.serial)
        assert board.record.beeps
        assert (any(board.rig.leds), board.rig.hertz) == (False, 0)
        assert board.cards() == TWO_PAIR
        assert "Traceback" not in board.serial


def test_the_documented_repl_session_runs_with_the_show(micropython, tmp_path):
    typed = re.findall(r"^>>> (.*)", (ROOT / "docs/repl.md").read_text(), re.MULTILINE)
    (tmp_path / "choices.json").write_text('{"version": 1, "game": "classic", "pace": 1}')
    source = f"""
import json, machine
lit, totals = [], []
machine.listeners.append(lambda kind, pin, level: kind == "pin" and level and lit.append(pin))
for line in {[line for line in typed if not line.startswith("self_test")]!r}:
    exec(line)
lit.clear()
print(json.dumps([score("KHQD5S5CQH")["total"], lit, view()["hole"]]))
"""
    *printed, last = micropython.run(source, cwd=tmp_path, path=[FAKES]).splitlines()
    assert json.loads(last) == [108, [11, 12, 13, 14], ["JH", "JS"]]
    assert "TWO PAIR / KH QD 5S 5C QH" in printed
    assert {"balatro.json", "holdem.json"} <= {path.name for path in tmp_path.iterdir()}
