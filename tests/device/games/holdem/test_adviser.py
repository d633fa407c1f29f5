import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.game import Game
from picopoker.games.holdem.strategy import advice
from tests.support import ROOT
from tests.support.holdem import act, assert_fits, assert_refused, press, restarted

RIVER = ("AS KH", "AD 9C 7H", "4S", "2D")


RELEASED = json.loads((ROOT / "tests/fixtures/released/holdem-hands.json").read_text("utf-8"))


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
    assert [step.leds for step in steps] == [0b00001, 0b00101, 0b01101, 0b11101, 0b11101]
    assert game.screens().leds == 0b11101
    act(game, "fold")
    assert game.screens().leds == 0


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
    assert game.screens().right[-1] == "<Call      Fold>"
    press(game, 0)
    assert shown(game, "phase", "pot") == ("level", 12)
    dealt("AD 9C 7H", game=game)
    act(game, "raise", amount=8)
    press(game, 1)
    assert game.screens().right[:2] == ["#YOU WIN", "#$20"]
    press(game, 0)
    assert shown(game, "phase") == ("empty",)
    press(dealt("7S 2H", game=game), 1)
    assert shown(game, "phase") == ("folded",)


def test_pairs_after_the_river_are_a_showdown():
    game = dealt(*RIVER, "AH QC")
    assert game.screens().left[-1] == "Kicker KH"
    assert game.screens().right[0] == "#YOU WIN"
    dealt("AC KD 3C 3D", game=game)
    assert [player["wins"] for player in game.view()["showdown"]["players"]] == [2, 0, 2, 0]
    assert game.screens().right[:2] == ["#SPLIT", "You P3"]
    dealt("AD 9C 7H 4S 2D 5H 3H", game=game)
    assert (game.screens().right[0], game.screens().leds) == ("#P5 WINS", 0b11001)


def test_a_showdown_alone_takes_the_board_once_and_then_each_pair():
    game = Game(None)
    act(game, "showdown")
    dealt("8S 4H 9S TS QS", "4C 4D", "6D JC", game=game)
    assert game.view()["showdown"]["winners"] == [1]
    assert game.screens().right[0] == "#P2 WINS"


def _told(monkeypatch):
    spots = []
    monkeypatch.setattr(advice, "advise", lambda spot: spots.append(spot) or [advice.easy(spot)])
    return spots


def test_it_learns_each_seat_and_can_forget(monkeypatch):
    game, spots = four_handed("AS KH"), _told(monkeypatch)
    act(game, "bet", seat=2, amount=6)
    act(game, "fold", seat=3)
    dealt("2C 2H", game=game)
    _, _, _, raiser = spots[-1]["habits"]  # The big blind is second, so seat 2 is the button.
    assert raiser.strip("0")
    assert len(set(spots[-1]["habits"])) == 4
    act(game, "forget")
    assert not any(spots[-1]["habits"])


def test_the_advice_is_told_the_position_and_the_stack(monkeypatch):
    game, spots = four_handed("AS KH"), _told(monkeypatch)
    for arguments, seat in [({"amount": 1}, 0), ({"amount": 0}, 3), ({"amount": 0, "position": 9}, 2)]:
        act(game, "blind", **arguments)
        assert (spots[-1]["seat"], spots[-1]["bets"][seat]) == (seat, arguments["amount"])
    act(game, "stack", amount=30)
    assert (spots[-1]["most"], spots[-1]["stacks"][2]) == (30, 30)


def test_an_advised_raise_is_within_the_limit_with_real_odds():
    game = dealt("AS AH")
    act(game, "bet", amount=400_000)
    assert game.view()["advice"]["action"] == "raise"
    act(game, "raise", amount=game.view()["mine"] + game.view()["advice"]["amount"])


def four_handed(*photos):
    game = Game(None)
    act(game, "opponents", count=3)
    return dealt(*photos, game=game)


@pytest.mark.parametrize(
    ("photos", "steps", "pot"),
    [
        (RIVER[:1], "raise 10, call, bet 40, opponents 1", 70),
        (RIVER[:2], "bet 10, raise 30, opponents 2, call", 108),
        (RIVER[:2], "bet 10, raise 30, fold - 2, call", 98),
        (RIVER[:2], "bet 10, call, opponents 1", 28),
        (RIVER[:2], "bet 10, call, opponents 2, opponents 1, call", 28),
        (RIVER[:2], "bet 10, call, call", 48),
        (RIVER[:2], "bet 10, bet 30", 48),
        (RIVER[:2], "bet 10, call - 2, call - 3", 38),
        (RIVER[:2], "bet 10, call - 2, fold - 2, opponents 3", 28),
    ],
)
def test_what_a_player_has_paid_stays_in_the_pot(photos, steps, pot):
    game = four_handed(*photos)
    for step in steps.split(", "):
        action, amount, seat = [int(word) if word.isdigit() else word for word in [*step.split(), "", ""][:3]]
        act(game, action, amount=amount, count=amount, seat=seat or None)
    assert shown(game, "pot") == (pot,)


def test_a_press_does_only_what_the_displays_name():
    game = four_handed(*RIVER[:2])
    act(game, "bet", amount=10)
    assert game.screens().right[-2:] == ["$10 to call", "<Call      Fold>"]
    press(game, 0)
    called = game.save()
    assert game.screens().right == ["Next, the", "#TURN", "Pot $28"]
    press(game, 1)
    press(game, 1)
    assert game.save() == called


def test_undo_goes_back_past_a_fold_and_a_cleared_hand():
    game = dealt(*RIVER[:2])
    before = game.view()
    press(game, 1)
    press(game, 1)
    act(game, "undo")
    act(game, "undo")
    assert game.view() == before


@pytest.mark.parametrize(
    ("photos", "cards", "rows", "board", "pairs"),
    [
        ((), "AD 9C 7H 4S 2D", [3, 2], "AD 9C 7H 4S 2D", []),
        ((), "AD 9C 7H 4S 2D AS QH", None, "AD 9C 7H 4S 2D", ["AS QH"]),
        ((), "AS QH AD 9C 7H 4S 2D", [2, 5], "AD 9C 7H 4S 2D", ["AS QH"]),
        ((), "AS QH AD 9C 7H 4S 2D 3C 3D", [2, 5, 2], "AD 9C 7H 4S 2D", ["AS QH", "3C 3D"]),
        (("AD 9C 7H 4S 2D",), "AS QH 3C 3D KS KD", [4, 2], "AD 9C 7H 4S 2D", ["AS QH", "3C 3D", "KS KD"]),
    ],
)
def test_in_a_showdown_cards_are_what_the_screen_asked_for(photos, cards, rows, board, pairs):
    game = Game(None)
    act(game, "showdown")
    act(dealt(*photos, game=game), "play", cards=cards, rows=rows)
    assert shown(game, "board", "hole") == (board, "")
    assert [
        " ".join(player["hole"]) for player in game.view().get("showdown", {}).get("players", [])
    ] == pairs


def test_three_pairs_after_the_river_keep_the_pot():
    game = dealt(*RIVER)
    act(game, "bet", amount=10)
    act(game, "play", cards="AH QC 3C 3D KS KD", rows=[4, 2])
    assert [player["wins"] for player in game.view()["showdown"]["players"]] == [24, 0, 0, 0]


def test_it_asks_when_the_cards_could_be_two_things():
    game, five = dealt("AS KH"), {"cards": "AD 9C 7H 4S 2D", "rows": [3, 2]}
    with pytest.raises(InputError) as refusal:
        act(game, "play", **five, take="ask")
    assert refusal.value.code == "board_or_hand"
    act(game, "play", **five, take="board")
    assert shown(game, "hole", "board") == ("AS KH", five["cards"])

    act(game, "showdown")
    seven = {"cards": "AS KH AD 9C 7H 4S 2D", "rows": [2, 3, 2]}
    with pytest.raises(InputError) as refusal:
        act(game, "play", **seven)
    assert refusal.value.code == "which_board"
    act(game, "play", **seven, board=five["cards"])
    assert game.view()["showdown"]["players"][0]["hole"] == ["AS", "KH"]


@pytest.mark.parametrize("case", RELEASED)
def test_a_released_save_opens_as_it_was_and_can_be_undone(case):
    game = restarted(Game(RELEASED[case]["save"]))
    for view in (RELEASED[case]["view"], RELEASED[case]["undone"]):
        assert {key: game.view()[key] for key in view} == view
        if game.view()["undoable"]:
            act(game, "undo")


def test_a_released_hand_plays_on():
    game = Game(RELEASED["raised"]["save"])
    act(game, "opponents", count=2)
    act(game, "call")
    assert shown(game, "pot") == (108,)


def test_undo_brings_back_the_hand_that_a_photo_replaced():
    game = dealt("AS KH", "AD 9C 7H")
    act(game, "bet", amount=9)
    before = game.view()
    act(dealt("2C 2H", "2C 2H", game=game), "undo")
    assert game.view() == before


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
        (RIVER[:1], "play", {"cards": "KH 2C 3C 4C 5C"}, "KH is there twice"),
        (RIVER[:1], "play", {"cards": "2C 2C 3C 3C"}, "2C and 3C are there twice"),
        (RIVER[:1], "call", {"seat": 5}, "not in the hand"),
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


@pytest.mark.parametrize("damage", [{"table": []}, {"table": "x" * 14}, {"table": None}, {"undo": [1]}])
def test_a_damaged_save_is_refused(damage):
    with pytest.raises((ValueError, TypeError)):
        Game({**RELEASED["raised"]["save"], **damage})


def test_other_tasks_run_while_it_finds_real_odds():
    async def turns_given():
        playing, turns = asyncio.create_task(game.act("play", {"cards": "AS AH AD 9C 7H 4S 2D"})), 0
        while not playing.done():
            assert game.view()["phase"] == "empty"
            turns += 1
            await asyncio.sleep(0)
        return turns

    game = Game(None)
    assert asyncio.run(turns_given()) > 3
    assert game.view()["equity"] == 984  # Only the 16 ways to hold a five and a three beat it.
    assert game.screens().right[0] == "#BET"


CARDS = st.lists(st.integers(0, 51).map(name), min_size=1, max_size=7, unique=True)
PLAYS = st.tuples(st.just("play"), st.fixed_dictionaries({"cards": CARDS}))
OTHER_ACTIONS = "bet raise call fold blind pot opponents undo showdown new forget correct stack"
TAPS = st.tuples(
    st.sampled_from(OTHER_ACTIONS.split()),
    st.fixed_dictionaries(
        {"amount": st.sampled_from([0, 1, 5, 40, 10**6]), "count": st.integers(1, 9), "cards": CARDS},
        optional={"seat": st.integers(0, 3)},
    ),
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(PLAYS | TAPS, min_size=10, max_size=25))
def test_any_run_of_taps_fits_the_displays_and_survives_a_restart(moves):
    game = Game(None)
    for action, args in moves:
        with suppress(InputError):
            act(game, action, **args)
        assert restarted(game).view() == game.view()
        assert game.view()["pot"] >= 0
        assert_fits(game.screens())


@pytest.mark.parametrize(
    ("opponents", "blind", "folds", "pot"),
    [(2, 0, [1], 13), (2, 0, [2], 14), (3, 0, [1, 2], 15), (3, 0, [3], 18), (2, 2, [1], 12), (2, 2, [2], 13)],
)
def test_a_blind_that_is_folded_stays_in_the_pot(opponents, blind, folds, pot):
    game = Game(None)
    act(game, "opponents", count=opponents)
    act(dealt("AS KH", game=game), "blind", amount=blind)
    act(game, "raise", amount=6)
    for seat in folds:
        act(game, "fold", seat=seat)
    act(game, "call")
    assert shown(game, "pot") == (pot,)


def test_a_bet_beyond_the_players_stack_is_called_all_in_and_ends_the_betting():
    game = dealt("AS KH")
    act(game, "stack", amount=50)
    act(game, "raise", amount=6)
    assert_refused(game, "The stack must be a whole number from 6", "stack", amount=5)
    dealt("AD 9C 7H", game=game)
    assert_refused(game, r"You have \$44 to bet", "raise", amount=45)
    act(game, "bet", amount=100)
    assert (shown(game, "to_call", "behind"), game.screens().right[-2]) == ((44, 44), "$44 all in")
    act(game, "call")
    assert shown(dealt("4S", game=game), "phase", "pot", "advice") == ("level", 100, None)
    for action in ("bet", "raise", "fold"):
        assert_refused(game, "You are all in", action, amount=10)
    dealt("2D", "3C 3D", game=game)
    assert game.view()["showdown"]["players"][0]["wins"] == 100
