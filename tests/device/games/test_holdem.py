import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picopoker import modules
from picopoker.errors import InputError
from picopoker.games.holdem import Game
from picopoker.poker.cards import name

RIVER = ("AS KH", "AD 9C 7H", "4S", "2D")


@pytest.fixture(autouse=True)
def _quick(monkeypatch, request):
    """Most tests here are about the flow of a hand. They skip equity and reloading, slow on CPython."""
    if "equity" not in request.node.name:
        monkeypatch.setattr(modules, "drop", lambda prefix: None)
        for module in ("games.holdem_moves", "poker.holdem.dealer", "poker.holdem.showdown"):
            modules.load("picopoker." + module)
        monkeypatch.setattr(
            modules.load("picopoker.poker.holdem.equity"), "estimates", lambda *_: [(500, 480)]
        )


def act(game, action, **args):
    return list(asyncio.run(game.act(action, args)))


def dealt(*photos, game=None):
    game = game or Game(None)
    for cards in photos:
        act(game, "play", cards=cards)
    return game


def shown(game, *keys):
    values = [game.view().get(key) for key in keys]
    return tuple(" ".join(value) if isinstance(value, list) else value for value in values)


@pytest.mark.parametrize(
    "photos",
    [
        RIVER,
        ("AS KH AD 9C 7H 4S 2D",),
        ("AS KH", "AD 9C 7H", "AD 9C 7H 4S", "AD 9C 7H 4S 2D"),
        ("AS KH", "AD 9C 7H AS KH", "AS KH 4S", "AD 9C 7H 4S 2D KH AS"),
        ("AS KH", "AS KH", "AD 9C 7H 4S 2D", "AD 9C 7H 4S 2D"),
        ("3C 3D", "AS KH", "AD 9C 7H 4S 2D"),
        ("3C 3D 5H 6H 8H", "AS KH AD 9C 7H 4S 2D"),
        ("AS 3D AD 6H 8H", "AS KH AD 9C 7H 4S 2D"),
    ],
)
def test_every_way_of_photographing_a_hand_gives_the_same_hand(photos):
    assert shown(dealt(*photos), "hole", "board", "hand", "pot") == ("AS KH", "AD 9C 7H 4S 2D", "pair", 4)


@pytest.mark.parametrize(
    ("rows", "hole"), [([5, 2], "JH JS"), ([2, 5], "8S 4H"), ([3, 2, 1, 1], "TS QS"), ([7], "8S 4H")]
)
def test_the_row_of_two_is_the_hole(rows, hole):
    game = Game(None)
    act(game, "play", cards="8S 4H 9S TS QS JH JS", rows=rows)
    assert shown(game, "hole") == (hole,)


def test_changing_the_hole_keeps_the_bets():
    game = dealt("8S 4H 9S TS QS JH JS")
    act(game, "bet", amount=7)
    act(game, "correct", cards="JH JS 8S 4H 9S TS QS")
    assert shown(game, "hole", "bet", "pot", "to_call") == ("JH JS", 9, 11, 7)


def test_leds_light_the_community_cards_that_play_one_by_one():
    game = dealt("JH JS")
    steps = act(game, "play", cards="8S 4H 9S TS QS")
    assert [step[2] for step in steps] == [0b00001, 0b00101, 0b01101, 0b11101, 0b11101]
    assert game.leds == 0b11101
    act(game, "fold")
    assert game.leds == 0


def test_the_pot_follows_bets_raises_and_folds_at_a_table_of_four():
    game = Game(None)
    act(game, "opponents", count=3)
    dealt("AS KH", game=game)
    for action, args, pot, to_call in [
        ("blind", {"amount": 0}, 6, 2),
        ("raise", {"amount": 6}, 12, 0),
        ("opponents", {"count": 2}, 10, 0),
        ("call", {}, 18, 0),
        ("play", {"cards": "AD 9C 7H"}, 18, 0),
        ("bet", {"amount": 10}, 28, 10),
        ("raise", {"amount": 30}, 58, 0),
        ("bet", {"amount": 70}, 118, 40),
        ("opponents", {"count": 1}, 118, 40),
        ("play", {"cards": "4S"}, 158, 0),
        ("pot", {"amount": 150}, 150, 0),
    ]:
        act(game, action, **args)
        assert shown(game, "pot", "to_call") == (pot, to_call), (action, args)
    assert shown(dealt("2C 2H", game=game), "opponents", "pot") == (3, 8)


def test_the_buttons_call_and_fold_for_whoever_is_to_act():
    game = dealt("AS KH")
    act(game, "bet", amount=6)
    assert game.screens()[1][-1] == "<Call      Fold>"
    asyncio.run(game.press(0))
    assert shown(game, "phase", "pot") == ("level", 12)
    dealt("AD 9C 7H", game=game)
    act(game, "raise", amount=8)
    asyncio.run(game.press(1))
    assert game.screens()[1][:2] == ["#YOU WIN", "#$20"]
    asyncio.run(game.press(0))
    assert shown(game, "phase") == ("empty",)
    asyncio.run(dealt("7S 2H", game=game).press(1))
    assert shown(game, "phase") == ("folded",)


def test_pairs_after_the_river_are_a_showdown():
    game = dealt(*RIVER, "AH QC")
    assert game.screens()[0][-1] == "Kicker KH"
    assert game.screens()[1][0] == "#YOU WIN"
    dealt("AC KD 3C 3D", game=game)
    assert [player["wins"] for player in game.view()["showdown"]["players"]] == [2, 0, 2, 0]
    assert game.screens()[1][:2] == ["#SPLIT", "You P3"]
    dealt("AD 9C 7H 4S 2D 5H 3H", game=game)
    assert (game.screens()[1][0], game.leds) == ("#P5 WINS", 0b11001)


def test_a_showdown_alone_takes_the_board_once_and_then_each_pair():
    game = Game(None)
    act(game, "showdown")
    dealt("8S 4H 9S TS QS", "4C 4D", "6D JC", game=game)
    assert game.view()["showdown"]["winners"] == [1]
    assert game.screens()[1][0] == "#P2 WINS"


def test_it_learns_that_they_never_fold_and_can_forget_it():
    game = Game(None)
    strangers = game.view()["habits"]
    for _ in range(5):
        act(game, "new")
        act(dealt("AS KH", game=game), "raise", amount=6)
        act(game, "call")
    assert game.view()["habits"][2:] == [strangers[2] + 5, strangers[3]]
    act(game, "forget")
    assert game.view()["habits"] == strangers


def test_undo_brings_back_the_hand_that_a_photo_replaced():
    game = dealt("AS KH", "AD 9C 7H")
    act(game, "bet", amount=9)
    before = game.view()
    act(dealt("2C 2H", "2C 2H", game=game), "undo")
    assert game.view() == {**before, "undoable": False}


@pytest.mark.parametrize(
    ("photos", "action", "args", "message"),
    [
        ((), "play", {"cards": "AS AS"}, "AS is there twice"),
        ((), "play", {"cards": "AS KS QS"}, "starts with 2 hole cards"),
        ((), "play", {"cards": ""}, "no cards"),
        ((), "play", {"cards": "AS KS", "rows": [5]}, "rows must add up"),
        ((), "call", {}, "start with your two cards"),
        ((), "undo", {}, "nothing to undo"),
        ((), "dance", {}, "no such action"),
        ((), "opponents", {"count": 10}, "from 1 to 9"),
        (RIVER[:1], "play", {"cards": "KH 2C 3C"}, "KH is there twice"),
        (RIVER[:1], "play", {"cards": "2C"}, "3, 4 or 5 cards, not 1"),
        (RIVER[:2], "play", {"cards": "9C"}, "9C is there twice"),
        (RIVER[:2], "play", {"cards": "2C 3C 4C"}, "3, 4 or 5 cards, not 6"),
        (RIVER[:2], "blind", {"amount": 1}, "Blinds come before"),
        (RIVER[:2], "correct", {"cards": "AS KH AD 9C KH"}, "KH is there twice"),
        (RIVER[:2], "correct", {"cards": "AS KH"}, "all 5 cards"),
        (RIVER, "play", {"cards": "QC 7H"}, "7H is there twice"),
        (RIVER, "bet", {"amount": 0}, "from 1 to 1000000"),
        (RIVER, "bet", {"amount": 2.5}, "whole number"),
        (RIVER, "raise", {"amount": True}, "whole number"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(photos, action, args, message):
    game = dealt(*photos)
    before = json.dumps([game.save(), game.view()])
    with pytest.raises(InputError, match=message):
        act(game, action, **args)
    assert json.dumps([game.save(), game.view()]) == before


@pytest.mark.parametrize(
    "damage",
    [{"version": 2}, {"table": []}, {"table": "x" * 14}, {"table": None}, {"undo": [1]}, {"undo": 3}],
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        Game({**dealt("AS KH").save(), **damage})


def test_other_tasks_run_while_it_finds_equity():
    async def turns_given():
        playing, turns = asyncio.create_task(game.act("play", {"cards": "AS AH"})), 0
        while not playing.done():
            assert game.view()["phase"] == "empty"
            turns += 1
            await asyncio.sleep(0)
        return turns

    game = Game(None)
    assert asyncio.run(turns_given()) > 10
    assert game.view()["equity"] == pytest.approx(852, abs=10)
    assert game.screens()[1][:2] == ["#RAISE", "#to $6"]


def test_only_the_view_and_the_kernels_stay_loaded_after_an_action(micropython):
    script = """
import asyncio, sys
from picopoker.games.holdem import Game
game = Game(None)
for cards in ("AS KH AD 9C 7H 4S 2D", "AH QC"):
    asyncio.run(game.act("play", {"cards": cards}))
print(*sorted(name.split(".")[-1] for name in sys.modules if "holdem" in name))
"""
    assert micropython.run(script).split() == ["holdem", "holdem", "holdem_show", "kernels"]


CARDS = st.lists(st.integers(0, 51).map(name), min_size=1, max_size=7, unique=True)
PLAYS = st.tuples(st.just("play"), st.fixed_dictionaries({"cards": CARDS}))
OTHER_ACTIONS = "bet raise call fold blind pot opponents undo showdown new forget correct"
TAPS = st.tuples(
    st.sampled_from(OTHER_ACTIONS.split()),
    st.fixed_dictionaries(
        {"amount": st.sampled_from([0, 1, 5, 40, 10**6]), "count": st.integers(1, 9), "cards": CARDS}
    ),
)


@settings(max_examples=60)
@given(st.lists(PLAYS | TAPS, min_size=10, max_size=25))
def test_any_run_of_taps_fits_the_displays_and_survives_a_restart(moves):
    game = Game(None)
    for action, args in moves:
        with suppress(InputError):
            act(game, action, **args)
        assert Game(json.loads(json.dumps(game.save()))).view() == game.view()
        assert game.view()["pot"] >= 0
        for screen in game.screens():
            assert sum(2 if line.startswith("#") else 1 for line in screen) <= 6
            assert all(len(line) <= (9 if line.startswith("#") else 16) for line in screen)
