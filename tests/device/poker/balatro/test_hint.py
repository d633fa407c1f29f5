from itertools import permutations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from picopoker.errors import InputError
from picopoker.poker.balatro.hint import best_play
from picopoker.poker.cards import parse
from tests.support.balatro import BOSS_NAMES, JOKER_NAMES, run_at
from tests.support.balatro_player import DECK

ORDER_MATTERS = [
    "Photograph",
    "Hanging Chad",
    "Splash",
    "Sock and Buskin",
    "Fibonacci",
    "Odd Todd",
    "Lusty Joker",
]


@settings(max_examples=60)
@given(
    held=st.lists(st.sampled_from(DECK), min_size=6, max_size=6, unique=True),
    jokers=st.lists(st.sampled_from(ORDER_MATTERS), min_size=2, max_size=4, unique=True),
    other=st.sampled_from(JOKER_NAMES),
    boss=st.sampled_from(BOSS_NAMES),
)
@example(["KH", "QS", "JH", "8H", "AH", "9D", "3H", "QD"], ORDER_MATTERS[:3], "Fibonacci", "The Goad")
def test_no_play_in_any_order_beats_the_hint(held, jokers, other, boss):
    run = run_at(boss=boss, jokers=[*jokers, other])
    scorer = run.scorer()
    plays = (list(play) for count in range(1, 6) for play in permutations(parse(held), count))
    hint = best_play(run, held)
    assert hint["total"] == max(scorer.score(play)["total"] for play in plays)
    assert sorted(hint["cards"]) == sorted(set(hint["cards"]) & set(held))


def test_a_tie_goes_to_fewer_cards_in_the_order_held():
    assert best_play(run_at(), "2S KH 7D KS 9C 4H JD 5S")["cards"] == ["KH", "KS"]


def test_the_hint_avoids_hands_that_the_boss_forbids():
    run = run_at(boss="The Eye")
    run.play("2C 2D")
    assert best_play(run, "KH KS 9C")["hand"] == "high card"
    assert best_play(run_at(boss="The Psychic"), "KH KS 9C")["forbidden"]


def test_ten_cards_are_refused():
    with pytest.raises(InputError, match="1 to 9 cards, not 10"):
        best_play(run_at(), DECK[:10])
