"""Faults put into a running board: the game in play is never lost, switched or half changed."""

import json

import pytest

from tests.support import ROOT
from tests.support.board import TWO_PAIR, running_board, two_pair, wait_for
from tests.support.toy import running_toy

# The next `times` calls of the method do their work, and then raise.
FAULTS = """
def fail(kind, method, error, times, is_async=False):
    real, left = getattr(kind, method), [times]
    def finish(result):
        left[0] -= 1
        if not left[0]:
            setattr(kind, method, real)
        raise error
    async def waited(*arguments):
        return finish(await real(*arguments))
    setattr(kind, method, waited if is_async else lambda *arguments: finish(real(*arguments)))
"""


@pytest.fixture(scope="module")
def toy(micropython):
    with running_toy(micropython, before=FAULTS) as board:
        board.run("app.play.scenes['toy'].enter()")  # or its faults would be unloaded with it
        yield board


@pytest.fixture
def board(toy):
    toy.post("/act", {"action": "restart"})
    toy.post("/act", {"action": "play", "cards": "AS"})
    return toy


def seen(board):
    state = board.get("/state")
    assert state["game"] == "toy"
    assert json.loads((board.folder / "toy.json").read_text())["seen"] == state["view"]["seen"]
    return state["view"]["seen"]


@pytest.mark.parametrize("method", ["act", "view", "save"])
def test_a_move_that_runs_out_of_memory_is_made_again_from_the_save(board, method):
    revision = board.get("/state")["revision"]
    board.run(f"fail(type(app.play.game), {method!r}, MemoryError(), 1, {method == 'act'})")
    assert board.post("/act", {"action": "play", "cards": "KH"})["revision"] == revision + 1
    assert seen(board) == ["AS", "KH"]


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [("MemoryError(), 2", 503, "out_of_memory"), ("KeyError(), 1", 500, "failed")],
)
def test_a_move_that_fails_for_good_changes_nothing_and_may_be_sent_again(board, fault, status, code):
    move = {"action": "play", "cards": "KH", "once": code, "revision": board.get("/state")["revision"]}
    board.run(f"fail(type(app.play.game), 'act', {fault}, True)")
    reply = board.request("POST", "/act", move)
    assert (reply.status, reply.json["code"]) == (status, code)
    assert seen(board) == ["AS"]
    board.post("/act", move)
    assert seen(board) == ["AS", "KH"]


def test_a_save_that_cannot_be_opened_for_want_of_memory_is_not_called_damaged(board):
    board.run("kind = type(app.play.game); view = kind.view; fail(kind, 'view', MemoryError(), 99)")
    board.run("app.play.set_down()")
    assert board.request("GET", "/state").json["code"] == "out_of_memory"
    board.run("kind.view = view")
    assert seen(board) == ["AS"]
    assert board.get("/state")["warnings"] == []


def test_a_game_that_finds_no_room_leaves_the_old_one_in_play(board):
    board.run("from picopoker.storage.saves import Saves; recall = Saves.recall")
    board.run("fail(Saves, 'recall', MemoryError(), 99)")
    assert board.request("POST", "/game", {"game": "holdem"}).json["code"] == "out_of_memory"
    board.run("Saves.recall = recall")
    assert seen(board) == ["AS"]


def test_a_photo_that_runs_out_of_memory_starts_over_unnoticed(board):
    board.run("from picopoker.web.connection import Connection")
    job = board.post("/photo", two_pair().size)
    board.run("fail(Connection, 'fill', MemoryError(), 1, True)")
    rounds = [job["wanted"]]
    while job["wanted"]:
        job = board.post(f"/photo/{job['id']}", two_pair().cut(job["wanted"]))
        rounds.append(job["wanted"])
    assert rounds[0] == rounds[1]
    assert [card["card"] for card in job["result"]["cards"]] == TWO_PAIR
    assert seen(board) == ["AS"]


def test_a_photo_that_starts_over_tries_again_to_load_the_reader(board):
    job = board.post("/photo", two_pair().size)
    board.run(
        "from picopoker.web.connection import Connection\n"
        "fail(Connection, 'fill', MemoryError(), 1, True)\n"
        "fail(type(app.photos.sight), 'catch_up', MemoryError(), 1)"
    )
    while job["wanted"]:
        job = board.post(f"/photo/{job['id']}", two_pair().cut(job["wanted"]))
    assert [card["card"] for card in job["result"]["cards"]] == TWO_PAIR


def test_a_lesson_that_runs_out_of_memory_once_it_is_stored_is_one_step_for_undo(board):
    board.run("fail(type(app.photos.sight), '_load_deck', MemoryError(), 1)")
    assert board.read(two_pair(), teach=TWO_PAIR) == {"taught": 5}
    board.run("fail(type(app.photos.sight), '_load_deck', MemoryError(), 1)")
    assert board.post("/teach", {"undo": True})["taught"] == 0


def test_a_taught_deck_makes_way_for_a_second_try_and_is_back_for_the_next_photo(board):
    def is_loaded():
        return board.run(expression="app.photos.sight._likeness is not None")

    board.read(two_pair(), teach=TWO_PAIR)
    assert is_loaded()
    board.run("fail(type(app.play.game), 'act', MemoryError(), 1, True)")
    assert board.post("/act", {"action": "play", "cards": "KH"})["taught"] == 5
    assert not is_loaded()
    assert board.cards() == TWO_PAIR
    assert is_loaded()
    board.post("/teach", {"forget": True})


def held_by_a_photo(board):
    return board.run("from picopoker.sight import READING", "[READING.users > 0, app.play.lock.is_taken()]")


def test_a_photo_that_is_called_off_is_freed_at_once(board):
    job = board.post("/photo", two_pair().size)
    assert held_by_a_photo(board) == [True, True]
    assert board.request("DELETE", f"/photo/{job['id']}").status == 200
    assert held_by_a_photo(board) == [False, False]


def test_a_photo_that_runs_out_of_memory_before_it_has_begun_is_freed(board):
    board.run("fail(type(app.play.game), 'card_counts', MemoryError(), 1)")
    assert board.request("POST", "/photo", two_pair().size).json["code"] == "out_of_memory"
    assert held_by_a_photo(board) == [False, False]


def test_a_photo_that_runs_out_of_memory_at_its_very_end_is_freed(board):
    job = board.post("/photo", two_pair().size)
    board.run("from picopoker.runtime import scenes; fail(scenes, 'wipe_scratch', MemoryError(), 1)")
    while job["wanted"]:
        job = board.post(f"/photo/{job['id']}", two_pair().cut(job["wanted"]))
    assert [card["card"] for card in job["result"]["cards"]] == TWO_PAIR
    assert held_by_a_photo(board) == [False, False]


def test_an_abandoned_photo_is_freed_before_the_next_move(board):
    board.run("from picopoker.web import photos; photos.ABANDONED_MS = 100")
    job = board.post("/photo", two_pair().size)
    board.post("/act", {"action": "play", "cards": "KH"})
    assert held_by_a_photo(board) == [False, False]
    assert (
        board.request("POST", f"/photo/{job['id']}", two_pair().cut(job["wanted"])).json["code"]
        == "photo_gone"
    )


def test_a_reader_that_found_no_room_at_the_start_is_tried_again(micropython):
    before = FAULTS + "from picopoker.sight import Sight; fail(Sight, '__init__', MemoryError(), 2)"
    with running_board(micropython, before=before) as board:
        assert board.get("/state")["warnings"] == []
        assert board.cards() == TWO_PAIR


@pytest.mark.parametrize("name", ["toy", "choices"])
def test_a_file_from_a_newer_version_is_left_alone_and_called_that(micropython, name):
    newer = b'{"version": 99, "seen": {"as": "yet unknown"}}'
    with running_toy(micropython, {f"{name}.json": newer}) as board:
        board.post("/game", {"game": "toy"})
        board.post("/show", {"pace": 0})
        state = board.post("/act", {"action": "play", "cards": "KH"})
        assert state["view"]["seen"] == ["KH"]
        (warning,) = state["warnings"]
        assert f"{name}.json is from a newer picopoker" in warning
        assert (board.folder / f"{name}.json").read_bytes() == newer
        assert not list(board.folder.glob("*.bad"))


def test_the_released_choices_open_whole(micropython):
    released = (ROOT / "tests/fixtures/released/choices.json").read_bytes()
    with running_board(micropython, {"choices.json": released}) as board:
        state = board.get("/state")
        assert (state["game"], state["pace"], state["warnings"]) == ("holdem", 50, [])


def test_idle_scenes_leave_the_heap_and_come_back(board):
    def loaded():
        return board.run(
            expression="sorted([name for name in sys.modules if name.startswith('picopoker.games.')])"
        )

    wait_for(lambda: not board.get("/state")["showing"])
    front = ["picopoker.games.toy", "picopoker.games.toy.game"]
    board.run("from picopoker.runtime import scenes; scenes.unload_idle()")
    assert loaded() == front
    board.post("/act", {"action": "play", "cards": "KH"})
    assert loaded() == [*front, "picopoker.games.toy.rules"]


def test_a_view_that_is_given_up_for_room_comes_back_the_same(board):
    before = board.get("/state")
    assert board.run("from picopoker.runtime import scenes; scenes.free_all()", "app.play.view") == []
    after = board.get("/state")
    assert (after["view"], after["revision"]) == (before["view"], before["revision"])
