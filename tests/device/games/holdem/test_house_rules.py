"""The dead button, antes and straddles, the host's rulings, and money with hundredths."""

from collections import Counter
from decimal import Decimal

import pytest

from tests.support.holdem import (
    act,
    all_in,
    assert_fits,
    assert_refused,
    fold_round,
    history_text,
    moves,
    replayed,
    restarted,
    seated,
    table,
)
from tests.support.random_evenings import play_evening


def posted(game):
    return {name: bet for name, bet in zip(*table(game, "players"), game.view()["bets"], strict=True) if bet}


def test_the_big_blind_moves_on_when_the_button_busts_at_three():
    game = all_in(seated([100] * 3), "Ann", "Cy")
    act(game, "next")
    assert posted(game) == {"Ann": 2, "Bob": 1}


def test_the_big_blind_moves_on_when_a_late_arrival_sits_after_the_small_blind():
    game = seated([100] * 3)
    act(game, "join", player="Eve", after="Ann")
    for small, big in [("Bob", "Cy"), ("Cy", "Ann"), ("Ann", "Eve"), ("Eve", "Bob")]:
        fold_round(game)
        assert posted(game) == {small: 1, big: 2}


def test_after_the_big_blind_busts_one_hand_has_no_small_blind():
    game = all_in(seated([100] * 5), "Ed", "Bob")
    act(game, "next")
    assert (posted(game), table(game, "players", "turn")) == ({"Cy": 2}, (["Cy", "Dee", "Ed", "Ann"], 1))
    assert fold_round(restarted(game)) == ["Cy", "Dee", "Ed", "Ann"]
    fold_round(game)
    assert posted(game) == {"Cy": 1, "Dee": 2}


@pytest.mark.parametrize(
    "ante", [{"big_blind_ante": True}, {"big_blind_ante": 10}, {"big_blind_ante": True, "ante": 10}]
)
def test_a_big_blind_s_ante_is_dead_money_in_the_main_pot(ante):
    game = seated([100, 100, 4], (5, 10), **ante)
    assert table(game, "stacks", "pot", "to_call") == ([95, 80, 4], 25, 4)
    assert moves(game, "call call").view()["pots"] == [(22, [0, 1, 2]), (12, [0, 1])]


def test_a_straddler_acts_last_and_the_least_raise_is_to_twice_the_straddle():
    game = seated([100] * 4)
    for amount in (3, 101, "4"):
        assert_refused(game, "A straddle must be a whole number from 4 to 100", "straddle", amount=amount)
    act(game, "straddle", amount=5)
    assert table(game, "turn", "to_call", "min_raise") == (3, 5, 10)
    assert game.screens().left[2:] == ["Cy", "straddles $5"]
    assert_refused(moves(game, "call"), "before any other move", "straddle", amount=10)
    assert table(moves(game, "call call"), "turn", "to_call", "min_raise") == (2, 0, 10)
    act(moves(game, "check"), "deal")
    assert table(game, "turn", "min_raise", "pot") == (0, 2, 20)


def test_an_award_splits_each_pot_among_the_named_who_are_in_it():
    game = moves(seated([11, 100, 100, 100]), "30 call call call")
    assert_refused(game, "Side pot 1 needs a winner among Bob, Cy, Dee", "award", seats=[0])
    for seats in ([], [4], [0, None], [1, "2"], 1):
        assert_refused(game, "winner among|still in the hand|a list", "award", seats=seats)
    act(game, "award", seats=[3, 0, 2])
    assert table(game, "stacks", "phase") == ([16, 70, 113, 112], "over")
    assert_refused(game, "settled", "award", seats=[1])
    act(game, "undo")
    act(game, "award", pots=[[0], [1]])
    ((hand, _),) = replayed(history_text())
    assert hand.finishing_stacks == table(game, "stacks")[0] == [44, 127, 70, 70]


def test_an_award_in_the_middle_of_a_round_gives_back_the_uncalled_bet():
    game = moves(seated([100] * 3), "50")
    act(game, "award", seats=[0])
    assert table(restarted(game), "stacks") == ([104, 98, 98],)
    act(game, "undo")
    assert table(game, "turn", "to_call", "pot") == (0, 49, 53)


def test_a_void_hand_is_dealt_again_with_the_same_blinds_and_leaves_no_history():
    game = seated([100] * 4, ante=1)
    fresh = game.view()
    act(game, "straddle")
    act(moves(game, "20 call fold fold"), "play", cards="AS KS QS")
    act(game, "void")
    assert (game.view(), history_text()) == (fresh, "")
    assert_refused(moves(game, "fold fold fold"), "settled", "void")


def test_a_rebuy_in_mid_hand_waits_apart():
    game = seated([30, 100])
    act(game, "rebuy", player="Ann", amount=170)
    assert (game.view()["stacks"], game.view()["waiting"]) == ([28, 99], [170, 0])


def test_hundredths_are_written_as_money_on_the_displays_in_refusals_and_in_the_history():
    game = seated(
        [2000, 2050, 1575], (25, 50), currency="€", decimals=2, date="2027-01-31", big_blind_ante=True
    )
    assert game.screens().left == ["#Cy", "has 15.75", "Blinds", "0.25/0.50"]
    assert_refused(game, r"call €0\.50, or raise to €1\.00 up to €15\.75", "raise", amount=60)
    act(game, "straddle")
    moves(game, "205 fold fold")
    ((hand, stacks),) = replayed(history_text())
    assert stacks == hand.finishing_stacks == [Decimal("22"), Decimal("19.50"), Decimal("14.75")]
    assert (hand.year, hand.month, hand.day, hand.currency, hand.currency_symbol) == (2027, 1, 31, "EUR", "€")


@pytest.mark.parametrize("units", [{}, {"currency": "CHF", "decimals": 2}, {"currency": "$", "decimals": 2}])
@pytest.mark.parametrize("betting", [True, False])
def test_a_billion_chips_fit_the_displays(units, betting):
    game = seated(
        [500_000_000] * 2,
        (123_456_789, 246_913_578),
        players=["W" * 32, "Bob"],
        ante=111_111_111,
        betting=betting,
        **units,
    )
    assert "123.4M/246.9M" in str(vars(game.screens())) or units
    for action, arguments in [("raise", {"amount": 388_888_889}), ("call", {})] * betting + [
        ("award", {"seats": [0]}),
        ("end", {}),
    ]:
        assert_fits(game.screens())
        act(game, action, **arguments)
    assert game.view()["chips"][0] == (10**9 if betting else 500_000_000)


@pytest.mark.parametrize("seeds", [range(24), pytest.param(range(24, 150), marks=pytest.mark.slow)], ids=len)
def test_any_evening_conserves_money_and_moves_the_big_blind_on(seeds):
    done = sum(map(play_evening, seeds), Counter())
    for step in ("join", "bust", "leave", "award", "void", "mend", "undo", "restart", "dead small blind"):
        assert done[step] > 3, step
