import asyncio

import pytest

from picopoker.errors import InputError
from picopoker.games.classic.game import Game
from picopoker.games.classic.scoring import score


def play(game, cards):
    return list(asyncio.run(game.act("play", {"cards": cards})))


@pytest.mark.parametrize(
    ("cards", "chips", "mult"),
    [("KHQD5S5CQH", 54, 2), ("AS 2D 3C 4H 5S", 58, 4), ("JS 9D", 16, 1), ("KH KH KH KH KH", 225, 16)],
)
def test_scoring_cards_add_their_true_rank(cards, chips, mult):
    hand = score(cards)
    assert (hand["chips"], hand["mult"], hand["total"]) == (chips, mult, chips * mult)


def test_the_show_lights_each_scoring_card_at_its_place():
    first, *cards, total = play(Game(None), "QD KH 5S 5C QH")
    assert first.left[:2] == ["#TWO PAIR", ""]
    assert [(step.right[-1], step.leds, step.beep_ms, step.hold_ms) for step in cards] == [
        ("#32 x 2", 0b00001, 200, 1000),
        ("#37 x 2", 0b00100, 200, 1000),
        ("#42 x 2", 0b01000, 200, 1000),
        ("#54 x 2", 0b10000, 200, 1000),
    ]
    assert total.right[-1] == "#108"


def test_more_than_five_cards_asks_which_to_play():
    game = Game(None)
    assert play(game, "2S 3S 4S 5S 6S 7D") == []
    assert game.view() == {"last": None, "choose": ["2S", "3S", "4S", "5S", "6S", "7D"], "name_ms": 700}
    assert "Choose up to 5" in game.screens().right
    play(game, "2S 3S 4S 5S 6S")
    assert (game.view()["choose"], game.view()["last"]["hand"]) == (None, "straight flush")


def test_a_refused_hand_keeps_the_last_and_a_button_shows_it_again():
    game = Game(None)
    show = play(game, "8S 8H")
    with pytest.raises(InputError, match="is not a card"):
        play(game, "8S 8")
    assert list(map(vars, asyncio.run(game.press(0)))) == list(map(vars, show))
