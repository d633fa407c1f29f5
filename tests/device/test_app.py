"""The app as a whole: hosting games, the buttons, stopping and starting, and the REPL."""

import json
import re

import pytest

from tests.support import ROOT
from tests.support.board import FAKES, TWO_PAIR, running_board, wait_for

GAME_MODULES = "[name for name in sys.modules if 'balatro' in name or 'holdem' in name]"


@pytest.fixture
def board(micropython):
    with running_board(micropython) as board:
        board.post("/show", {"pace": 0})
        yield board


def test_only_the_chosen_game_is_in_ram(board):
    def free_in_classic():
        for game, cards in (("balatro", ["2S"]), ("holdem", ["AS", "KS"])):
            board.post("/game", {"game": game})
            board.request("POST", "/act", {"action": "play", "cards": cards})
            assert all(game in name for name in board.run(expression=GAME_MODULES))
            loaded = board.run("import gc; gc.collect()", "gc.mem_free()")
        board.post("/game", {"game": "classic"})
        assert board.run(expression=GAME_MODULES) == []
        return board.run("gc.collect()", "gc.mem_free()"), loaded

    classic, with_holdem = free_in_classic()
    assert classic > with_holdem + 5000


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


def test_a_game_s_fault_costs_one_move_and_not_the_run(board):
    board.post("/game", {"game": "balatro"})
    score = board.post("/act", {"action": "play", "cards": TWO_PAIR})["view"]["score"]
    board.run("async def act(*_):\n app.table.game.run = None\n raise MemoryError\napp.table.game.act = act")
    reply = board.request("POST", "/act", {"action": "play", "cards": ["2S"]})
    assert (reply.status, "MemoryError" in reply.json["error"]) == (500, True)
    assert board.get("/state")["view"]["score"] == score


def test_a_game_whose_code_is_missing_leaves_classic_on(board):
    board.run("sys.modules['picopoker.games.holdem'] = json")
    state = board.post("/game", {"game": "holdem"})
    assert (state["game"], "Cannot load holdem" in state["warnings"][0]) == ("classic", True)
    assert board.post("/game", {"game": "holdem"})["warnings"] == []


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
