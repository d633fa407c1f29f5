"""The board takes a seat, and keeps its cards to itself."""

import json
import re

import pytest

from picopoker.errors import InputError
from tests.support.holdem import act, history_text, moves, press, replayed, restarted, seated

SECRET = re.compile("QS|QD|Qs|Qd|pair|queen")


def reading(cards, sure=True):
    return {"cards": [{"card": card} for card in cards.split()], "sure": sure}


def holding_queens(**options):
    game = seated([100] * 3, own="Cy", **options)
    act(game, "peek", reading=reading("QS QD"))
    return game


def told(game, steps=()):
    screens = [(screen.left, screen.right) for screen in [game.screens(), *steps]]
    return json.dumps([game.view(), game.public(), game.live(), screens, history_text(game)])


def test_it_waits_for_its_cards_and_then_announces_its_move_with_real_odds():
    game = seated([100] * 3, own="Cy")
    assert (game.is_due(), game.expects_photo()) == (False, True)
    assert game.screens().right[-2:] == ["Photograph", "its two cards"]
    press(game, 1)
    act(game, "peek", reading=reading("QS QD"))
    assert restarted(game).is_due()
    with pytest.raises(InputError, match="own moves"):
        moves(game, "fold")
    steps = act(game, "tick")
    assert (steps[0].left[0], steps[0].right[0]) == ("#Cy", "#RAISES")
    assert not SECRET.search(told(game, steps))
    assert not SECRET.search(told(moves(game, "fold fold")))
    assert len(list(replayed(history_text(game)))) == 1


def test_its_easy_level_is_the_rule_of_1_to_10_with_real_odds():
    game = holding_queens(easy=True)
    act(game, "tick")
    assert game.view()["said"] == (2, "calls $2")


@pytest.mark.parametrize(
    "seen",
    [
        reading("QS QD", sure=False),
        reading("QS"),
        reading("QS QD 2C"),
        reading("QS QS"),
        reading("QS ??"),
        {},
    ],
)
def test_when_unsure_it_asks_again_without_saying_what_it_saw(seen):
    game = seated([100] * 3, own="Cy")
    with pytest.raises(InputError) as refusal:
        act(game, "peek", reading=seen)
    assert (refusal.value.code, refusal.value.details) == ("unsure", {})
    assert not SECRET.search(str(refusal.value))
    assert game.view()["wants"] == "secret"


def test_a_flop_that_repeats_its_card_is_taken_and_it_asks_for_its_own_again():
    game = holding_queens()
    act(game, "tick")
    moves(game, "call check")
    with pytest.raises(InputError, match="must see"):
        act(game, "deal")
    act(game, "play", cards="QD 7H 2C")
    assert (game.view()["board"], game.view()["wants"]) == (["QD", "7H", "2C"], "secret")
    assert "QS" not in told(game)


def test_undo_takes_its_answer_back_with_the_move_before():
    game = seated([100] * 3, own="Ann")
    act(game, "peek", cards="QS QD")
    before = game.view()
    act(moves(game, "6"), "tick")
    assert game.view()["turn"] == 1
    act(game, "undo")
    assert game.view() == before


@pytest.mark.parametrize("other", ["show", "muck"])
def test_it_shows_last_and_only_if_it_must(other):
    game = holding_queens()
    act(game, "tick")
    act(moves(game, "100 fold"), "tick")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    assert not SECRET.search(told(game))
    act(game, other, seat=0, cards="3C 3D")
    assert game.view()["stacks"] == [0, 98, 202]
    assert bool(SECRET.search(told(game))) == ("QsQd" in history_text(game)) == (other == "show")
    ((hand, stacks),) = replayed(history_text(game))
    assert stacks == hand.finishing_stacks


def test_it_learns_the_habits_of_each_player():
    game = holding_queens()
    act(game, "tick")
    act(moves(game, "100 fold"), "tick")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    act(game, "muck", seat=0)
    act(game, "next")
    act(game, "peek", cards="7S 2D")
    while not game.view()["thinking"]:
        moves(game, "call")
    act(game, "tick")
    assert len(set(game.save()["state"]["habits"])) == 3
