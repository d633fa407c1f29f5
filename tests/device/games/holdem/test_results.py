"""The ended evenings: each is kept, once, and a spreadsheet reads the names as text."""

import csv
import errno
import io
import json

import pytest

from picopoker.games.holdem.game import Game
from picopoker.games.holdem.history import results as kept
from tests.support import released
from tests.support.board import running_board
from tests.support.holdem import NAMES, act, assert_refused, moves, replayed, restarted, results, seated


def evenings():
    return sorted({int(row["evening"]) for row in results()})


def test_an_ended_evening_has_a_row_for_each_player():
    game = moves(seated([2000] * 3, (25, 50), currency="€", decimals=2), "fold fold")
    assert "results" not in game.public()["table"]
    act(game, "end", date="2028-02-29")
    assert game.public()["table"]["results"][0] == {"player": "Bob", "place": 1, "net": 25}
    assert [" ".join(row.values()) for row in results()] == [
        "1 2028-02-29 Bob 1 0.25 €",
        "1 2028-02-29 Cy 2 0.00 €",
        "1 2028-02-29 Ann 3 -0.25 €",
    ]


def test_a_new_table_never_replaces_one_in_play_and_closing_one_keeps_it():
    game = moves(seated([100] * 3), "fold fold")
    before = game.view()
    assert_refused(game, "End its evening first", "table", players=["X", "Y"], stacks=5)
    act(game, "close")
    assert [row["net"] for row in results()] == ["1", "0", "-1"]
    act(game, "undo")
    assert (game.view(), results()) == (before, [])


def test_a_whole_table_is_undone_from_short_texts_or_not_at_all():
    names = [name.ljust(32, "x") for name in NAMES]
    game = seated([100] * 9, players=names, levels=[[10_000, 20_000]] * 30)
    act(game, "end")
    before = game.view()
    moves(seated([100] * 2, game=game), "call")
    assert max(len(row[0]) for row in game.save()["undo"]) < 1000
    undone = restarted(game)
    for _ in range(2):
        act(undone, "undo")
    assert undone.view() | {"undoable": True} == before
    for _ in range(20):
        act(game, "rebuy", player="Ann")
    while game.view()["undoable"]:
        act(game, "undo")
    assert game.view()["players"] == NAMES[:2]


def test_undo_takes_an_evening_out_of_the_results_and_leaves_the_one_before():
    game = seated([100] * 2, game=seated([100] * 2))
    act(game, "end")
    for expected in ([1, 2], [1], [1], []):
        assert evenings() == expected
        act(game, "undo")


@pytest.mark.parametrize("same_people", [True, False])
def test_the_last_hundred_evenings_are_always_kept_and_the_files_do_not_grow_for_ever(flash, same_people):
    game = Game(None)
    for evening in range(1, 181):
        names = [f"{name} {0 if same_people else evening}".ljust(32, "é") for name in NAMES]
        act(seated([100] * 9, game=game, players=names, date="2027-01-31"), "end")
        assert kept.listed()[0][0] <= max(1, evening - 99)
    assert evenings() == list(range(evenings()[0], 181))
    assert evenings()[0] > 1
    assert [row["player"] for row in results()[-9:]] == names
    assert max(path.stat().st_size for path in flash.iterdir()) <= kept.FILE_BYTES


def test_an_old_save_that_is_put_back_overwrites_no_later_evening(monkeypatch):
    monkeypatch.setattr(kept, "FILE_BYTES", 50)
    game = seated([100] * 2)
    old = restarted(game)
    for one in (game, game, old):
        seated([100] * 2, game=one)
    act(old, "end")
    assert [row["evening"] for row in results()[::2]] == ["1", "2", "1", "4"]


def test_names_stay_text_in_a_spreadsheet():
    risky, plain = (
        ["=1+1", "+44", "-x", "@A1", "007", "Mar 3", "TRUE", "'x"],
        ['A,"B"', "Zoë", "May", "Player 1"],
    )
    game = Game(None)
    for names in (risky, plain):
        act(seated([100] * len(names), game=game, players=names), "end")
    assert [row["player"] for row in results()] == ["'" + name for name in risky] + plain


def test_a_flipped_bit_costs_at_most_the_line_that_it_joins_too(flash):
    game = Game(None)
    for _ in range(4):
        act(seated([100] * 2, game=game), "end")
    sound = (flash / "1.results").read_bytes()
    for at in range(len(sound)):
        (flash / "1.results").write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        assert len(evenings()) >= 2
        assert {(row["player"], row["net"]) for row in results()} <= {("Ann", "0"), ("Bob", "0"), ("?", "0")}
    act(seated([100] * 2, game=game), "end")
    assert evenings()[-1] == 5


def test_a_full_flash_is_told_and_the_evening_is_kept_when_there_is_room(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "full")

    game = seated([100] * 2)
    with monkeypatch.context() as patch:
        patch.setattr(kept.files, "write", fail)
        act(game, "end")
    assert (game.warning, evenings()) == ("Storage is full: this evening is not in the results.", [])
    act(game, "close")
    assert evenings() == [1]


def test_an_evening_that_a_released_board_had_ended_is_kept_when_the_next_is_seated():
    saved = json.loads(released.files("holdem-showdown")["holdem.json"])
    saved["state"]["ended"] = True
    act(seated([100] * 2, game=Game(saved)), "end")
    assert [row["player"] for row in results()] == ["Ann", "Bob", "Cy", "Ann", "Bob"]


@pytest.mark.parametrize("then", ["download", "restart", "another game"])
def test_what_has_just_been_settled_or_ended_is_in_the_download(micropython, then):
    def download(path):
        if then == "restart":
            board.restart()
        board.post("/game", {"game": "classic" if then == "another game" else "holdem"})
        reply = board.request("GET", path)
        board.post("/game", {"game": "holdem"})
        return reply

    with running_board(micropython) as board:
        board.post("/game", {"game": "holdem"})
        board.post("/act", {"action": "table", "players": ["Zoë", "😀"], "stacks": 100, "currency": "€"})
        board.post("/act", {"action": "fold"})
        ((hand, _),) = replayed(download("/history").body.decode())
        board.post("/act", {"action": "end"})
        rows = list(csv.reader(io.StringIO(download("/results").body.decode("utf-8-sig"))))
    assert (hand.currency, rows[1:]) == (
        "EUR",
        [["1", "", "Zoë", "1", "1", "€"], ["1", "", "😀", "2", "-1", "€"]],
    )
