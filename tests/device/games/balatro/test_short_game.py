"""The short game against what release 4ae04b1 did and wrote."""

import json

import pytest

from picopoker.errors import InputError
from picopoker.games.balatro.game import Game
from tests.support import ROOT
from tests.support.balatro import ROYAL, Table

RELEASED = ROOT / "tests/fixtures/released"
HINT = 11  # its place among the facts


def read_trace(path=RELEASED / "balatro-trace.jsonl"):
    """Each line has a move, the facts after it (null if it was refused), and now and then the save."""
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def facts(view):
    in_shop = view["phase"] == "shop"
    blind = view["blinds"][2 if view["phase"] == "won" else view["stage"]]
    return [
        *(view[key] for key in ("phase", "score", "hands", "discards", "money")),
        [joker["name"] for joker in view["jokers"]],
        [offer and offer["name"] for offer in view["offers"]],
        view["reroll_price"] if in_shop else 0,
        [blind["name"], blind["target"]],
        [row["level"] for row in view["levels"][:9]],
        view["last"] and view["last"]["total"],
        view["hint"] and view["hint"]["total"],
        *(view[key] for key in ("undoable", "discards_since", "best_hand")),
    ]


def lasting(facts):
    """A trade no longer ends Undo, so whether a hand can be undone has changed."""
    return facts and [*facts[: HINT + 1], *facts[HINT + 2 :]]


def follow(table, moves):
    for number, move in enumerate(moves):
        if move["action"] in ("undo", "correct") and not move["then"]:
            continue
        try:
            then = facts(table(move["action"], **move["arguments"]))
        except InputError:
            then = None
        assert lasting(then) == lasting(move["then"]), (number, move["action"], move["arguments"])


def opened(save):
    table = Table(deck=None)
    table.game = Game(save)
    return table


def test_the_same_seeds_and_moves_bring_the_same_runs():
    trace = read_trace()
    assert {move["then"][0] for move in trace if move["then"]} == {"play", "shop", "won", "lost"}
    follow(Table(deck=None), trace)


def test_each_released_save_opens_whole_and_plays_on_as_it_did():
    trace = read_trace()
    saves = [(number, move) for number, move in enumerate(trace) if "save" in move]
    assert len(saves) > 10
    for number, move in saves:
        table = opened(move["save"])
        assert facts(table.view) == [*move["then"][:HINT], None, *move["then"][HINT + 1 :]]
        assert table.restart() == opened(move["save"]).view
        follow(table, trace[number + 1 : number + 15])


def test_a_released_file_keeps_its_records_and_its_undo():
    save = json.loads((RELEASED / "balatro.json").read_bytes())
    table = opened(save)
    view = table.view
    assert [
        [run["beaten"], run["hand"], run["seed"]] for run in view["best"] if run["seed"] != view["seed"]
    ] == save["best"]
    assert view["record_hand"] == max(save["hand"], view["best_hand"])
    for _ in range(view["discards_since"]):
        table("undo")
    assert table("undo")["score"] == view["score"] - view["last"]["total"]


def test_the_late_run_opens(shared):
    table = opened(json.loads((shared / "late-balatro.json").read_bytes()))
    view = table.view
    assert (view["ante"], view["blinds"][2]["name"], view["score"], view["money"]) == (
        7,
        "The Manacle",
        38,
        26,
    )
    assert table.owned() == ["Smiley Face", "Hanging Chad", "Sock and Buskin", "Photograph", "The Tribe"]
    assert table("play", "AC KC QC 9C 2C")["phase"] == "shop"


def test_the_ox_takes_the_money_before_the_hand_scores_and_only_for_one_hand():
    table = Table(["Bull"], boss="The Ox", deck=None, plays={"high card": 3, "pair": 3}, money=20)
    views = [table("play", cards) for cards in ("2S", "3S 3H")]
    assert [(view["last"]["total"], view["money"]) for view in views] == [(47, 20), (32, 0)]


def test_a_newcomer_gets_the_short_game_which_refuses_the_full_games_moves():
    assert (Game(None).view()["deck"], Game(None).view()["phase"]) == ("", "play")
    table = Table(deck=None)
    table("play", ROYAL)
    for action in ("use", "take", "skip", "reroll_boss", "endless"):
        with pytest.raises(InputError) as refusal:
            table(action, slot=0)
        assert refusal.value.code == "short_game"
