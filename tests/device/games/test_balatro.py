import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker.games.balatro import Game
from picopoker.poker.balatro.tables import JOKERS
from tests.support.balatro import BOSS_NAMES, JOKER_NAMES, run_at
from tests.support.balatro_player import DECK

LEFT, RIGHT = 0, 1
ROYAL = "AH KH QH JH TH"


def game_at(**position):
    return Game({"version": 1, "run": run_at(**position).save(), "best": [], "hand": 0})


def act(game, action, **args):
    return list(asyncio.run(game.act(action, args)))


def press(game, *buttons):
    for button in buttons:
        asyncio.run(game.press(button))
    return game.screens()[1]


def assert_fits(lines):
    assert sum(2 if line.startswith("#") else 1 for line in lines) <= 6, lines
    assert all(line.isascii() and len(line) <= (9 if line.startswith("#") else 16) for line in lines), lines


def test_the_show_counts_each_card_retrigger_and_joker():
    game = game_at(blind=9, jokers=["Sock and Buskin", "Photograph", "Sly Joker"])
    steps = act(game, "play", cards="3D KS KH")
    assert [(right, leds) for _, right, leds, beep, _, _ in steps if beep] == [
        (["KS", "+10 chips", "#20x2"], 0b010),
        (["Photograph", "x2 mult", "#20x4"], 0b010),
        (["Sock and Buskin", "again! +10 chips", "#30x4"], 0b010),
        (["Photograph", "x2 mult", "#30x8"], 0b010),
        (["KH", "+10 chips", "#40x8"], 0b100),
        (["Sock and Buskin", "again! +10 chips", "#50x8"], 0b100),
        (["Sly Joker", "+50 chips", "#100x8"], 0b11111),
    ]
    assert "#800" in steps[-1][1]


def test_more_than_five_cards_give_a_hint_and_cost_nothing():
    game = game_at()
    saved = game.save()
    act(game, "play", cards="2S KH 7D KS 9C 4H JD 5S")
    assert (game.view()["hint"]["cards"], game.save()) == (["KH", "KS"], saved)
    assert "KH KS" in game.screens()[0]


def test_a_round_and_a_shop_by_the_buttons():
    game = game_at()
    assert "Discards   2" in press(game, LEFT)
    act(game, "play", cards=ROYAL)
    joker = game.view()["offers"][0]
    assert press(game, RIGHT)[0] == joker[0]
    assert game.view()["money"] == 10
    press(game, RIGHT)
    assert game.view()["money"] == 10 - joker[1]
    assert press(game, *[LEFT] * 5)[0] == "Big Blind"
    assert press(game, RIGHT, RIGHT)[0] == joker[0]
    assert game.view()["current"][0] == "Big Blind"


def test_a_new_run_takes_two_presses_and_keeps_the_best_scores():
    game = game_at()
    act(game, "play", cards=ROYAL)
    act(game, "next_blind")
    for card in DECK[:4]:
        act(game, "play", cards=card)
    press(game, RIGHT, LEFT, RIGHT)
    assert game.view()["phase"] == "lost"
    press(game, RIGHT)
    view = Game(game.save()).view()
    assert (view["phase"], view["best"], view["record_hand"]) == ("play", [[1, 1208, "TEST"]], 1208)


def test_the_last_hand_still_shows_a_joker_that_was_sold_since():
    game = game_at(jokers=["Joker"], money=10)
    act(game, "play", cards=ROYAL)
    act(game, "sell", slot=0)
    act(game, "reroll")
    assert game.view()["last"]["total"] == Game(game.save()).view()["last"]["total"] == 151 * 12


def test_a_misread_hand_leaves_no_record():
    game = game_at()
    act(game, "play", cards=ROYAL)
    act(game, "correct", cards="AH KH QH JH TD")
    assert game.view()["record_hand"] == 324


@pytest.mark.parametrize("damage", [{"version": 2}, {"run": []}, {"run": None}, {"best": 3}, {"hand": "x"}])
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(InputError, match="saved Balatro run"):
        Game(game_at().save() | damage)


def test_every_jokers_screen_names_it_and_fits():
    for joker in JOKERS:
        lines = press(game_at(jokers=[joker[0]]), RIGHT)
        assert lines[0] == joker[0]
        assert_fits(lines)


SLOTS = st.integers(-1, 5) | st.sampled_from([None, True, "0", 1.0])
CARDS = st.lists(st.sampled_from(DECK), max_size=6) | st.sampled_from([ROYAL, None, "K"])
ACTIONS = [
    "play",
    "correct",
    "hint",
    "discard",
    "undo",
    "buy",
    "sell",
    "move",
    "reroll",
    "next_blind",
    "save",
]
MOVES = st.tuples(
    st.sampled_from([*ACTIONS, "play", LEFT, RIGHT]),
    st.fixed_dictionaries({"cards": CARDS, "slot": SLOTS, "to": SLOTS}),
)


@settings(max_examples=50)
@given(
    boss=st.none() | st.sampled_from(BOSS_NAMES),
    jokers=st.lists(st.sampled_from(JOKER_NAMES), max_size=5, unique=True),
    moves=st.lists(MOVES, min_size=10, max_size=25),
)
def test_any_moves_fit_the_displays_survive_a_restart_and_change_nothing_if_refused(boss, jokers, moves):
    game = game_at(boss=boss, jokers=jokers, money=12)
    for action, args in moves:
        before = json.dumps([game.save(), game.view()])
        try:
            steps = list(
                asyncio.run(game.press(action) if action in (LEFT, RIGHT) else game.act(action, args))
            )
        except InputError:
            assert json.dumps([game.save(), game.view()]) == before
            continue
        for lines in [*game.screens(), *(screen for step in steps for screen in step[:2])]:
            assert_fits(lines or [])
        restarted = Game(json.loads(json.dumps(game.save())))
        assert restarted.view() == game.view() | {"action": "", "hint": None}
