from collections import Counter
from itertools import combinations

import pytest

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.classic.scoring import score
from picopoker.hands import HAND_NAMES, classify, plain_shapes

ALL = [0, 1, 2, 3, 4]
PAIR, TWO_PAIR, TRIPS, QUADS = "pair", "two pair", "three of a kind", "four of a kind"


@pytest.mark.slow
def test_all_five_card_hands_give_the_published_counts():
    counts = Counter(classify(shapes)[0] for shapes in combinations(plain_shapes(range(52)), 5))
    assert {HAND_NAMES[hand]: count for hand, count in counts.items()} == {
        "straight flush": 40,
        "four of a kind": 624,
        "full house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three of a kind": 54_912,
        "two pair": 123_552,
        "pair": 1_098_240,
        "high card": 1_302_540,
    }


@pytest.mark.parametrize(
    ("cards", "title", "scoring", "also"),
    [
        ("2S", "high card", [0], []),
        ("QS KH AD 2C 3S", "high card", [2], []),
        ("2H 3H 4H 5H", "high card", [3], []),
        ("8S KD 8H", PAIR, [0, 2], []),
        ("KH QD 5S 5C QH", TWO_PAIR, [1, 2, 3, 4], [PAIR]),
        ("7S 7H 2C 7D", TRIPS, [0, 1, 3], [PAIR]),
        ("5S 2D AS 3C 4H", "straight", ALL, []),
        ("KH KH 2H 2H 9H", "flush", ALL, [PAIR, TWO_PAIR]),
        ("KS KH KD 2C 2S", "full house", ALL, [PAIR, TWO_PAIR, TRIPS]),
        ("9S 9H KS 9D 9C", QUADS, [0, 1, 3, 4], [PAIR, TRIPS]),
        ("9S 9S 9S 9S KS", QUADS, [0, 1, 2, 3], [PAIR, TRIPS, "flush"]),
        ("AH KH QH JH TH", "straight flush", ALL, ["straight", "flush"]),
        ("9S 9H 9D 9C 9S", "five of a kind", ALL, [PAIR, TRIPS, QUADS]),
        ("KH KH KH 2H 2H", "flush house", ALL, [PAIR, TWO_PAIR, TRIPS, "flush"]),
        ("KH KH KH KH KH", "flush five", ALL, [PAIR, TRIPS, "flush", QUADS]),
    ],
)
def test_hand_scoring_cards_and_lesser_hands(cards, title, scoring, also):
    hand, contained, _ = classify(plain_shapes(parse(cards)))
    assert (score(cards)["hand"], score(cards)["scoring"]) == (title, scoring)
    assert [HAND_NAMES[row] for row in range(1, hand) if contained >> row & 1] == also


@pytest.mark.parametrize("count", [0, 6])
def test_a_hand_is_one_to_five_cards(count):
    with pytest.raises(InputError, match=f"1 to 5 cards, not {count}"):
        score(list(range(count)))
