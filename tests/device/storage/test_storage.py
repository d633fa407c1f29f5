"""Power cuts, full storage and damaged files, on a real littlefs where that matters."""

import json

import pytest

from picopoker.errors import InputError
from picopoker.notices import Notices
from picopoker.storage.saves import Saves
from picopoker_host import paths
from tests.support import ROOT
from tests.support.board import TWO_PAIR, Photo, running_board

ON_LITTLEFS = "import flash_chip; chip = flash_chip.move_in()"
CUT_AT_EVERY_OPERATION = """
import json, os, flash_chip
from picopoker.storage import files

old, new = b"o" * {size}, b"n" * {size}
chip, found = flash_chip.move_in(16), []
for _ in range(20):  # far enough for the directory to be compacted too
    files.write("game.json", [old])
    before = bytes(chip.memory)
    for operations in range(1, 1000):
        cut = flash_chip.Chip(bytearray(before))
        flash_chip.mount(cut)
        cut.operations_left = operations
        try:
            files.write("game.json", [new[:100], new[100:]])
        except OSError:
            pass
        flash_chip.mount(flash_chip.Chip(cut.memory))
        found.append([{{old: "old", new: "new"}}.get(files.read("game.json")), cut.operations_left > 0])
        if cut.operations_left > 0:
            break
    flash_chip.mount(chip)
print(json.dumps(found))
"""
AS_A_SAVE = """
from picopoker.notices import Notices
from picopoker.storage.saves import Saves

class files:
    def write(path, pieces):
        saves = Saves(Notices())
        saves.keep("game", {"version": 1, "text": b"".join(pieces).decode()})
        saves.write()

    def read(path):
        return Saves(Notices()).recall("game", 1)["text"].encode()
"""


@pytest.mark.parametrize("size", [400, 3000])
def test_power_lost_at_any_point_of_a_write_leaves_the_old_file_or_the_new(micropython, tmp_path, size):
    source = CUT_AT_EVERY_OPERATION.format(size=size)
    found = json.loads(micropython.run(source, cwd=tmp_path, path=[ROOT / "tests/support/on_board"]))
    assert {content for content, finished in found if finished} == {"new"}
    assert "old" in {content for content, _ in found} <= {"old", "new"}


@pytest.mark.parametrize("size", [400, 3000])
def test_power_lost_at_any_point_of_a_save_leaves_the_old_game_or_the_new(micropython, tmp_path, size):
    source = CUT_AT_EVERY_OPERATION.format(size=size).replace(
        "from picopoker.storage import files", AS_A_SAVE
    )
    output = micropython.run(source, cwd=tmp_path, path=[ROOT / "tests/support/on_board"])
    found = json.loads(output.splitlines()[-1])
    assert {content for content, finished in found if finished} == {"new"}
    assert "old" in {content for content, _ in found} <= {"old", "new"}


def test_no_flipped_bit_changes_a_save_unnoticed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saves, game = Saves(Notices()), {"version": 1, "seats": [0, 1], "log": "1r6 0c"}
    saves.keep("game", game)
    saves.write()
    sound, noticed = (tmp_path / "game.json").read_bytes(), 0
    for bit in range(8 * len(sound)):
        flipped = bytearray(sound)
        flipped[bit // 8] ^= 1 << bit % 8
        (tmp_path / "game.json").write_bytes(flipped)
        try:
            assert Saves(Notices()).recall("game", 1).items() >= game.items()
        except ValueError:
            noticed += 1
    assert noticed > 7 * len(sound)


@pytest.mark.parametrize("draft", ["balatro.json.tmp", "taught.deck.tmp"])
def test_after_a_power_cut_the_run_goes_on_and_the_display_says_what_happened(micropython, draft):
    with running_board(micropython) as board:
        board.post("/game", {"game": "balatro"})
        board.post("/show", {"pace": 20})
        before = board.post("/act", {"action": "play", "cards": TWO_PAIR})
        (board.folder / draft).write_text('{"vers')
        board.restart()
        board.wait_for_text("Power was lost while saving")
        after = board.get("/state")
        assert (after["game"], after["pace"], after["view"]["score"]) == (
            "balatro",
            20,
            before["view"]["score"],
        )
        assert not (board.folder / draft).exists()
        assert board.cards() == TWO_PAIR


def test_full_storage_refuses_a_lesson_and_keeps_the_last(micropython):
    lesson = Photo(ROOT / "tests/fixtures/french/lesson2.jpg")
    with running_board(micropython, before=ON_LITTLEFS) as board:
        board.read(lesson, teach=["6H", "7C", "8D", "9S"])
        board.run("flash_chip.fill_up()")
        with pytest.raises(InputError, match="Storage is full: the taught deck is unchanged"):
            board.read(Photo(ROOT / "tests/fixtures/french/lesson1.jpg"), teach="AS 2H 3C 4D 5S")
        board.wait_for_text("Storage is full")
        assert board.cards() == TWO_PAIR
        assert board.post("/teach", {"undo": True})["taught"] == 0
        assert board.get("/state")["warnings"] == []


def test_a_lesson_that_finds_the_storage_full_takes_the_room_of_the_saves_before_the_last(micropython):
    with running_board(micropython, before=ON_LITTLEFS) as board:
        board.post("/game", {"game": "holdem"})
        board.run("f = open('holdem.json.old', 'wb'); f.write(bytes(12000)); f.close(); flash_chip.fill_up()")
        lesson = Photo(ROOT / "tests/fixtures/french/lesson2.jpg")
        assert board.read(lesson, teach=["6H", "7C", "8D", "9S"])["taught"] == 4
        assert board.run("import os", "[name for name in os.listdir() if 'holdem' in name]") == [
            "holdem.json"
        ]


def test_a_game_that_cannot_be_saved_goes_on_and_is_saved_when_it_can_be(micropython):
    def saved():
        return board.run("from picopoker.storage import files", "files.read('balatro.json').decode()")

    with running_board(micropython, before=ON_LITTLEFS) as board:
        board.post("/show", {"pace": 0})
        board.post("/game", {"game": "balatro"})
        board.post("/act", {"action": "play", "cards": ["2S"]})
        last_good = saved()
        board.run("chip.error = 5")
        score = board.post("/act", {"action": "play", "cards": ["3S"]})["view"]["score"]
        board.wait_for_text("Storage failed (error 5): play goes on")
        assert saved() == last_good
        board.post("/game", {"game": "holdem"})
        assert board.post("/game", {"game": "balatro"})["view"]["score"] == score
        board.run("chip.error = 0")
        assert board.post("/game", {"game": "classic"})["warnings"] == []
        assert saved() != last_good


@pytest.mark.parametrize("damaged", [b"", b'{"version": 1', b'{"version": 1}', b"[1]"])
def test_a_damaged_save_is_set_aside(micropython, damaged):
    with running_board(
        micropython, {"balatro.json": damaged, "holdem.json": damaged, "choices.json": damaged}
    ) as board:
        for game in ("balatro", "holdem"):
            state = board.post("/game", {"game": game})
            assert (state["game"], len(state["warnings"])) == (game, 1)
            board.wait_for_text(f"The saved {game} game was damaged")
            assert (board.folder / f"{game}.json.bad").read_bytes() == damaged


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda pack: None, "missing"), (lambda pack: pack[:-1] + bytes([pack[-1] ^ 1]), "damaged")],
)
def test_a_bad_pack_stops_photos_only(micropython, damage, cause):
    with running_board(micropython, {"default.pack": damage(paths.PACK.read_bytes())}) as board:
        board.wait_for_text("Photos are off")
        reply = board.request("POST", "/photo", {"width": 640, "height": 480})
        assert (reply.status, cause in reply.json["error"]) == (503, True)
        assert board.post("/hand", "KHQD5S5CQH")["total"] == 108
        (board.folder / "default.pack").write_bytes(paths.PACK.read_bytes())
        board.restart()
        assert board.cards() == TWO_PAIR


def test_a_damaged_taught_deck_is_ignored_until_it_is_forgotten(micropython):
    with running_board(micropython, {"taught.deck": b"rubbish"}) as board:
        board.wait_for_text("taught deck")
        assert board.cards() == TWO_PAIR
        assert board.post("/teach", {"forget": True})["warnings"] == []


def test_a_missing_page_says_so(micropython):
    with running_board(micropython, {"page.html.gz": None}) as board:
        reply = board.request("GET", "/")
        assert (reply.status, reply.json) == (
            503,
            {"error": "The page is missing. Flash the board again", "code": "no_page"},
        )
