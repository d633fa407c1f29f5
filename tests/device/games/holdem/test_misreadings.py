"""A later photo that disagrees with an earlier one names the card at fault."""

import pytest

from picopoker.errors import InputError
from picopoker.games.holdem.game import Game
from tests.support.holdem import act, moves, seated


def table_on_the_flop():
    game = moves(seated([100] * 2), "call check")
    act(game, "play", cards="7H KC 2D")
    return moves(game, "check check")


def adviser_on_the_flop():
    game = Game(None)
    act(game, "play", cards="AS AH")
    act(game, "play", cards="7H KC 2D")
    return game


@pytest.mark.parametrize("start", [table_on_the_flop, adviser_on_the_flop])
@pytest.mark.parametrize(
    ("photo", "right"), [("7H KS 2D 9C", "KS"), ("9C 2D KS 7H", "KS"), ("7H 4S 2D 9H", "4S")]
)
def test_a_misread_flop_is_named_at_the_turn_and_can_be_replaced(start, photo, right):
    game = start()
    with pytest.raises(InputError, match=f"KC was read earlier, but this photo has {right}") as refusal:
        act(game, "play", cards=photo)
    assert (refusal.value.code, refusal.value.details) == ("misread", {"cards": ["KC", right]})
    act(game, "play", cards=photo, replace=["KC", right])
    assert game.view()["board"] == photo.split()


def test_a_misread_hole_card_is_named_too():
    game = adviser_on_the_flop()
    with pytest.raises(InputError, match="AH was read earlier, but this photo has AD"):
        act(game, "play", cards="AS AD 7H KC 2D 9C")
    act(game, "play", cards="AS AD 7H KC 2D 9C", replace="AH AD")
    assert game.view()["hole"] == ["AS", "AD"]


@pytest.mark.parametrize("start", [table_on_the_flop, adviser_on_the_flop])
def test_a_turn_that_repeats_a_card_is_there_twice(start):
    with pytest.raises(InputError, match="KC is there twice"):
        act(start(), "play", cards="KC")
