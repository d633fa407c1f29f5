import pytest
from hypothesis import given
from hypothesis import strategies as st

from picopoker.poker.holdem.calculator import weigh
from picopoker.poker.holdem.player import STRANGERS, advise, bet_doubt, luck


def on_the_river(equity, to_call=0, habits=STRANGERS, die=999, opponents=1):
    doubt = bet_doubt(5, to_call, 100, habits) if to_call else 0
    return advise((equity, 1000 - equity), 5, 0, opponents, 100 + to_call, to_call, doubt, habits, die)


def bluffs_in_1000(**situation):
    return sum(on_the_river(100, die=die, **situation)["action"] == "raise" for die in range(1000))


@pytest.mark.parametrize(
    ("hole", "board", "pot", "to_call", "action"),
    [
        ("7S 2H", "", 23, 20, "fold"),
        ("AS AH", "", 23, 20, "raise"),
        ("9H 8H", "KS 9S 2D", 30, 10, "call"),
        ("6S 5S", "KS 9S 2D JH", 120, 100, "fold"),
        ("2H 3D", "AS KS QS JS TS", 1010, 1000, "call"),
    ],
)
def test_textbook_spots(hole, board, pot, to_call, action):
    assert weigh(hole, board, 1, pot, to_call)["action"] == action


def test_the_price_decides_between_call_and_fold():
    assert on_the_river(600, to_call=10) == {
        "action": "call",
        "amount": 10,
        "reason": "39% to win given their play, and a call needs 8%",
    }
    assert on_the_river(600, to_call=150)["action"] == "fold"


def test_bets_grow_with_the_hand():
    assert [on_the_river(equity)["amount"] for equity in (500, 740, 830, 990)] == [0, 50, 75, 100]
    assert on_the_river(995, to_call=50)["amount"] == 50 + 200


def test_a_bet_from_a_player_who_always_bets_is_believed_less():
    assert on_the_river(700, to_call=100, habits=(100, 10, 10, 4))["action"] == "fold"
    assert on_the_river(700, to_call=100, habits=(100, 90, 10, 4))["action"] == "call"


def test_it_bluffs_sometimes_and_only_where_they_fold():
    assert 100 < bluffs_in_1000() < 400 < bluffs_in_1000(habits=(12, 4, 100, 70))
    assert bluffs_in_1000(habits=(12, 4, 100, 5)) == bluffs_in_1000(opponents=4) == 0
    assert on_the_river(100, die=0)["reason"] == "a bluff: they fold about 40% of the time"


def test_the_die_is_fair():
    throws = [luck([low, high], 3) for high in range(52) for low in range(high)]
    assert sum(throw < 250 for throw in throws) / len(throws) == pytest.approx(0.25, abs=0.04)


@given(st.integers(0, 1000), st.integers(0, 10**6), st.integers(0, 999), st.integers(1, 9))
def test_advice_is_always_a_legal_move(equity, to_call, die, opponents):
    advice = on_the_river(equity, to_call, die=die, opponents=opponents)
    if advice["action"] == "raise":
        assert advice["amount"] >= max(2, 2 * to_call)
    else:
        assert (advice["action"], advice["amount"]) in (
            [("fold", 0), ("call", to_call)] if to_call else [("check", 0)]
        )
