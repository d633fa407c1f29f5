"""The viper evaluator against phevaluator, and against the published counts."""

from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from picopoker.games.holdem.odds.evaluator import value
from picopoker.games.holdem.odds.kernels import CATEGORY_SHIFT, ONE_CARD

RANK_FILE = """
from picopoker.games.holdem.odds.kernels import rank_hands
hands, values = bytearray(8000), bytearray(4000)
with open("hands", "rb") as source, open("values", "wb") as target:
    while count := source.readinto(hands) // 8:
        rank_hands(count, {size}, hands, values)
        target.write(values[: 4 * count])
"""


def viper_values(micropython, folder, hands):
    cards = np.arange(52, dtype=np.uint64)
    words = (ONE_CARD + (1 << (cards >> 2))) << 16 * (cards & 3)
    sum(words[column] for column in hands.T).tofile(folder / "hands")
    micropython.run(RANK_FILE.format(size=hands.shape[1]), cwd=folder)
    return np.fromfile(folder / "values", np.int32)


@pytest.mark.parametrize("count", [100_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
def test_seven_card_hands_are_ordered_as_phevaluator_orders_them(micropython, tmp_path, count):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    hands = np.random.default_rng(7).permuted(decks, axis=1)[:, :7]
    ours = viper_values(micropython, tmp_path, hands)
    theirs = np.array([evaluate_cards(*hand) for hand in hands.tolist()])

    order = np.argsort(ours)
    assert np.array_equal(np.sign(np.diff(ours[order])), -np.sign(np.diff(theirs[order])))
    assert 0 < ours.min() < ours.max() < 1 << 30


def test_all_five_card_hands_fall_into_7462_classes(micropython, tmp_path):
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    values = viper_values(micropython, tmp_path, hands)

    classes = Counter((np.unique(values) >> CATEGORY_SHIFT).tolist())
    assert [classes[category] for category in range(9)] == [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]
    assert classes.total() == 7462
    counts = np.bincount(values >> CATEGORY_SHIFT).tolist()
    assert counts == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]


def test_hands_crowded_with_pairs_are_ordered_as_phevaluator_orders_them():
    """Random deals seldom give quads beside trips or three pairs, so these come from four ranks."""
    deck = [card for card in range(52) if card >> 2 in (0, 1, 7, 12)]
    seen = {
        (value(list(hand)), evaluate_cards(*hand)) for size in (5, 6, 7) for hand in combinations(deck, size)
    }
    theirs = [rank for _, rank in sorted(seen)]
    assert theirs == sorted(set(theirs), reverse=True)
    assert len({worth for worth, _ in seen}) == len(seen)


@given(st.lists(st.integers(0, 51), min_size=6, max_size=7, unique=True))
def test_a_hand_is_worth_its_best_five(cards):
    assert value(cards) == max(value(list(five)) for five in combinations(cards, 5))
