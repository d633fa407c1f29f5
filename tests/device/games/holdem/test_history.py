"""The hand history: it is compact, stands without the save, and loses nothing unannounced."""

import errno
import json
import random

import pytest

from picopoker.games.holdem.game import Game
from picopoker.games.holdem.history import folder
from tests.support import holdem, released
from tests.support.holdem import NAMES, act, history_text, moves, play_out, replayed, restarted, seated


def fold_round(game):
    """Returns any warning."""
    game.warning = None
    holdem.fold_round(game)
    return game.warning


def numbers():
    return [int(line[1:-1]) for line in history_text().splitlines() if line.startswith("[")]


@pytest.mark.slow
def test_500_hands_of_nine_fit_before_any_warning():
    """Each is played to the river by nearly all, which makes the longest lines."""
    chance, names = random.Random(1), [name.ljust(32, "é") for name in NAMES]
    game, finals = seated([100_000] * 9, (25, 50), players=names, ante=5), []
    for _ in range(500):
        play_out(game, chance)
        assert game.warning == ""
        finals.append(game.view()["stacks"])
        act(game, "next")
    hands = list(replayed(history_text()))
    assert [stacks for _, stacks in hands] == [hand.finishing_stacks for hand, _ in hands] == finals


def test_no_hand_goes_without_a_warning_and_a_download_ends_that(flash, monkeypatch):
    monkeypatch.setattr(folder, "FILE_BYTES", 200)
    game, warnings = seated([100] * 3), []
    while not warnings or (flash / "1.hands").exists():
        warnings.append(fold_round(game))
    count = folder.listed()[0][0] - 1
    assert set(warnings[-count // 2 : -1]) == {
        f"The hand history is nearly full. Download it, or its {count} oldest hands will be lost."
    }
    assert numbers() == list(range(count + 1, len(warnings) + 1))
    assert fold_round(game) == ""
    assert len(list(flash.glob("*.hands"))) == folder.MOST_FILES


def test_a_full_flash_is_told_and_play_goes_on(monkeypatch):
    def open_on_a_full_disk(name, mode="rb"):
        if mode == "ab":
            raise OSError(errno.ENOSPC, "full")
        return open(name, mode)

    game = seated([100] * 3)
    fold_round(game)
    with monkeypatch.context() as patch:
        patch.setattr(folder, "open_file", open_on_a_full_disk)
        assert fold_round(game) == "Storage is full: hand 2 is not in the history."
    assert (fold_round(game), numbers()) == ("", [1, 2])


def test_it_outlives_a_lost_save_and_an_old_one():
    game = seated([100] * 3)
    fold_round(game)
    old = restarted(game)
    for one in (game, game, seated([100] * 3, game=Game(None)), old):
        fold_round(one)
    assert numbers() == [1, 2, 3, 4, 5]


def test_a_hand_that_is_undone_goes_and_one_that_is_settled_twice_is_there_once():
    game = seated([100] * 3)
    fold_round(game)
    first, saved = history_text(), restarted(moves(game, "50 fold"))
    moves(game, "fold")
    moves(saved, "fold")  # the power failed between the history and the save
    assert numbers() == [1, 2]
    act(saved, "undo")
    assert history_text() == first
    for _ in range(4):
        act(saved, "undo")
    assert history_text() == ""


def test_a_flipped_bit_costs_one_hand(flash):
    game = seated([100] * 3)
    for _ in range(4):
        fold_round(game)
    sound = (flash / "1.hands").read_bytes()
    for at in [*range(len(sound)), len(sound) - 2]:
        (flash / "1.hands").write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        assert len(list(replayed(history_text()))) >= (2 if sound[at : at + 1] == b"\n" else 3)
    fold_round(game)
    assert numbers() == [1, 2, 3, 5]


def test_a_damaged_line_gives_no_hand_to_the_players_of_another_table(flash):
    game = seated([100] * 3)
    fold_round(game)
    seated([100] * 3, players=["Xu", "Yan", "Zoe"], game=game)
    fold_round(game)
    fold_round(game)
    (flash / "1.hands").write_bytes((flash / "1.hands").read_bytes().replace(b"Yan", b"Yam"))
    assert sorted(list(replayed(history_text()))[-1][0].players) == ["P1", "P2", "P3"]


def test_the_files_of_version_2_stay_and_lose_only_what_was_undone(flash):
    files = released.files("holdem-tournament")
    saved = json.loads(files["holdem.json"])
    ((name, size),) = saved["state"]["history"]
    (flash / name).write_bytes(files[name][:size] + b"[5]\nvariant = 'this hand was undone")
    game = Game(saved)
    assert history_text().encode() == files[name][:size]
    while len(numbers()) == 4:
        act(game, "undo")
    assert numbers() == [1, 2, 3]
    fold_round(seated([100] * 3, game=game))
    assert (numbers(), len(list(replayed(history_text())))) == ([1, 2, 3, 4], 4)
