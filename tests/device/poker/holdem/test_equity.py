import json
import random
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from picopoker.poker.cards import parse
from picopoker.poker.holdem.equity import estimates

PUBLISHED = {
    "ASAH": 852,
    "KSKH": 824,
    "QSQH": 799,
    "ASKS": 670,
    "ASKH": 653,
    "JSTS": 575,
    "2S2H": 503,
    "3S2H": 323,
}
ACES_AGAINST_2_TO_9 = (734, 639, 559, 492, 435, 387, 346, 311)


def viper_equities(micropython, spots):
    script = f"""
from picopoker.poker.holdem.equity import estimates
print([list(estimates(*spot))[-1][0] for spot in {spots}])
"""
    return json.loads(micropython.run(script))


def exact_equity(hole, board):
    """Heads-up, over every deal, by phevaluator."""
    unseen = set(range(52)) - {*hole, *board}
    halves = deals = 0
    for rest in combinations(unseen, 5 - len(board)):
        mine = evaluate_cards(*hole, *board, *rest)
        for pair in combinations(unseen - set(rest), 2):
            theirs = evaluate_cards(*pair, *board, *rest)
            halves += (mine < theirs) + (mine <= theirs)
            deals += 1
    return 500 * halves / deals


def test_published_equities_are_met_within_a_point(micropython):
    spots = [(parse(hole), [], 1) for hole in PUBLISHED] + [
        (parse("ASAH"), [], count) for count in range(2, 10)
    ]
    assert viper_equities(micropython, spots) == pytest.approx(
        [*PUBLISHED.values(), *ACES_AGAINST_2_TO_9], abs=10
    )


def test_95_in_100_estimates_are_within_a_point_of_exact_and_unbiased(micropython):
    shuffler = random.Random(5)
    deals = [shuffler.sample(range(52), size) for size in [7] * 300 + [6] * 12]
    found = viper_equities(micropython, [(cards[:2], cards[2:], 1) for cards in deals])
    errors = [equity - exact_equity(cards[:2], cards[2:]) for equity, cards in zip(found, deals, strict=True)]
    assert sum(abs(error) <= 10 for error in errors) >= 0.95 * len(errors)
    assert abs(sum(errors) / len(errors)) < 1.5


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "odds"),
    [
        ("AS KS", "QS JS TS", 9, (1000, 0)),
        ("2H 3D", "AS KS QS JS TS", 1, (500, 0)),
        ("2H 3D", "AS KS QS JS TS", 9, (100, 0)),
    ],
)
def test_the_nuts_and_a_certain_split_are_exact(hole, board, opponents, odds):
    assert list(estimates(parse(hole), parse(board), opponents))[-1] == odds
