"""The preview, the best play and the advice on discards."""

import math
import random

import pytest

from tests.support.balatro import DECK, Table, joker
from tests.support.balatro_hints import any_position, best_by_brute_force

HAND = "KH KS 2D 3C 7S 9H JD 4C"
FOUR_HEARTS = "AH 9H 6H 2H KS 8D 4C JC"


def test_a_preview_is_the_score_and_changes_nothing():
    table = Table(["Green Joker", "Hiker", "Acrobat", "Baron"], blind=9, later={"hands": 1})
    saved = table.saved()
    assert table("preview", "2D 2S")["preview"]["partial"]
    preview = table("preview", "2D 2S", held="KH")["preview"]
    assert table.saved() == saved
    assert (preview["total"], preview["partial"]) == (table("play", "2D 2S", held="KH")["score"], False)


def test_no_help_gives_the_dice_away():
    tables = [Table(["Misprint"], cards={"KH": "KH+lucky"}, seed=str(seed), blind=9) for seed in range(6)]
    assert {
        (table("hint", HAND)["hint"]["total"], table("preview", "KH KS")["preview"]["total"])
        for table in tables
    } == {(60, 60)}
    assert len({table("play", "KH KS")["score"] for table in tables}) > 1


def test_the_hint_orders_the_cards_and_keeps_steel_in_the_hand():
    table = Table(cards={"KH": "KH+glass", "KS": "KS+mult", "9H": "9H+steel"})
    hint = table("hint", HAND)["hint"]
    assert (hint["cards"], hint["total"]) == (["KS", "KH"], 30 * 6 * 3)


@pytest.mark.parametrize(
    ("short", "count"), [(True, 4), (False, 4), pytest.param(True, 40, marks=pytest.mark.slow)]
)
def test_the_hint_finds_the_best_play(short, count):
    for seed in range(count):
        table, held = any_position(random.Random(seed), short)
        assert table("hint", held)["hint"]["total"] == best_by_brute_force(table, held), seed


def test_the_last_discard_goes_for_the_flush_with_the_true_chance():
    table = Table(later={"hands": 1, "discards": 1, "target": 220})
    advice = table("advice", FOUR_HEARTS)["advice"]
    assert sorted(advice["discard"]) == ["4C", "8D", "JC", "KS"]
    assert advice["chance"] == pytest.approx(100 - 100 * math.comb(35, 4) / math.comb(44, 4), abs=15)


def test_the_advice_knows_which_cards_are_left():
    hearts = [card for card in DECK if card[1] == "H" and card not in FOUR_HEARTS]
    position = {"hands": 1, "discards": 1, "target": 250}
    gone = Table(later=position | {"discarded": "".join(hearts)})("advice", FOUR_HEARTS)["advice"]
    assert gone["chance"] < 45
    assert any(card[1] == "H" for card in gone["discard"])
    painted = Table(cards={card: card[0] + "H" for card in DECK if card not in FOUR_HEARTS}, later=position)
    assert painted("advice", FOUR_HEARTS)["advice"]["chance"] == 99


def test_the_reader_is_not_loaded_for_a_player_who_has_a_hint_to_tap():
    table = Table(blind=9)
    table("hint", HAND)
    assert (table.game.expects_photo(), 8 in table.game.card_counts()) == (False, True)
    table("play", "KH KS")
    assert table.game.expects_photo()


def test_a_winning_hand_is_played():
    assert Table(later={"target": 60})("advice", HAND)["advice"] == {"discard": [], "chance": 100, "mean": 60}


def test_a_search_pauses_often_and_reports_its_progress():
    game, progress = Table(blind=9).game, []
    move = game.act("advice", {"cards": HAND})
    with pytest.raises(StopIteration):  # noqa: PT012
        while True:
            move.send(None)
            progress.append(game.live()["progress"])
    assert progress == sorted(progress)
    assert (len(progress) > 60, progress[-1] > 80, game.live()["progress"]) == (True, True, 0)


@pytest.mark.parametrize("kind", ["preview", "hint", "advice"])
def test_each_help_can_be_turned_off(refused, kind):
    table = Table()
    table("helps", **{kind: False})
    table.restart()
    with refused(table, "help_off"):
        table(kind, "KH KS")
    with refused(table, "bad_help"):
        table("helps", **{kind: "no"})
    table("helps", **{kind: True})
    assert table(kind, "KH KS")[kind]


def test_the_hint_promises_nothing_that_the_hook_can_break():
    def hooked(seed, target):
        return Table(["Shoot the Moon"], boss="The Hook", seed=seed, later={"hands": 1, "target": target})

    hand = "AH AD QS QC 7S 8D 2H 4S"
    view = hooked("H1", 600)("advice", hand)
    assert view["advice"]["chance"] < 100
    scores = set()
    for seed in ["H1", *map(str, range(60))]:
        table = hooked(seed, 600)
        table("hold", hand)
        scores.add(table("play", view["hint"]["cards"])["score"])
    assert (view["hint"]["total"], view["hint"]["chancy"]) == (min(scores), True)
    assert max(scores) >= 600
    sure = hooked("H1", 124)("advice", hand)  # two pair needs no queen to stay
    assert (sure["hint"]["total"] >= 124, sure["advice"]["chance"]) == (True, 100)


def test_the_hint_counts_what_the_hooks_discard_costs_a_joker():
    table = Table([joker("Green Joker", value=5)], boss="The Hook")
    hint = table("hint", HAND)["hint"]
    assert hint["total"] == table("play", hint["cards"])["score"]
