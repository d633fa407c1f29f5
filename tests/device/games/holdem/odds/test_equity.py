import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from picopoker import resource
from picopoker.cards import name, parse
from picopoker.games.holdem.odds.all_in import outs
from picopoker.games.holdem.odds.equity import equity
from picopoker.games.holdem.odds.starting import TABLE
from picopoker_host import starting_hands

PUBLISHED = {"ASAH": 852, "KSKH": 824, "QSQH": 799, "ASKS": 670, "ASKH": 653, "JSTS": 575, "3S2H": 323}
ACES_AGAINST_2_TO_9 = (734, 639, 559, 492, 435, 387, 346, 311)


def last(micropython, module, function, spots):
    script = f"""
from picopoker.games.holdem.odds.{module} import {function}
print([list({function}(*spot))[-1] for spot in {spots}])
"""
    return json.loads(micropython.run(script))


@pytest.fixture(scope="module")
def evaluate():
    """Values by look-up. The tables come from the evaluator that test_kernels.py checks."""
    return starting_hands.Evaluator()


def shares(values):
    leading = values == values.max(axis=1, keepdims=True)
    return 1000 * (leading / leading.sum(axis=1, keepdims=True)).mean(axis=0)


def exact_chances(evaluate, board, pairs):
    deck = sorted(set(range(52)) - set(board) - set(np.ravel(pairs)))
    boards = np.fromiter(
        (card for rest in combinations(deck, 5 - len(board)) for card in (*board, *rest)), int
    )
    return shares(evaluate(boards.reshape(-1, 5), np.array([pairs])))


def sampled_equity(evaluate, hole, board, opponents, deals=150_000):
    deck = np.array(sorted(set(range(52)) - {*hole, *board}), np.uint8)
    decks = np.random.default_rng(3).permuted(np.tile(deck, (deals, 1)), axis=1)
    cards = np.hstack([np.tile(hole, (deals, 1)), decks[:, : 2 * opponents]]).reshape(deals, -1, 2)
    boards = np.hstack([np.tile(board, (deals, 1)), decks[:, 18 : 23 - len(board)]])
    return shares(evaluate(boards, cards))[0]


def deal_pairs(shuffler, board_size, players):
    cards = shuffler.sample(range(52), board_size + 2 * players)
    return cards[:board_size], [cards[at : at + 2] for at in range(board_size, len(cards), 2)]


def test_the_table_has_the_published_equities():
    found = [next(equity(parse(hole), [], 1)) for hole in PUBLISHED]
    found += [next(equity(parse("ADAC"), [], count)) for count in range(2, 10)]
    assert found == pytest.approx([*PUBLISHED.values(), *ACES_AGAINST_2_TO_9], abs=2)


@pytest.mark.slow
def test_the_table_is_what_the_host_tools_build():
    assert Path(resource(TABLE)).read_bytes() == starting_hands.build()


def test_heads_up_on_the_river_is_exact(micropython, evaluate):
    shuffler = random.Random(1)
    deals = [shuffler.sample(range(52), 7) for _ in range(40)]
    found = last(micropython, "equity", "equity", [(cards[:2], cards[2:], 1) for cards in deals])
    for share, cards in zip(found, deals, strict=True):
        pairs = [cards[:2], *combinations(set(range(52)) - set(cards), 2)]
        mine, *theirs = evaluate(np.array([cards[2:]]), np.array([pairs]))[0]
        assert share == pytest.approx(500 + 500 * np.sign(mine - np.array(theirs)).mean(), abs=0.501)


@pytest.mark.parametrize("count", [4, pytest.param(120, marks=pytest.mark.slow)])
def test_after_the_flop_equity_is_within_a_point_and_unbiased(micropython, evaluate, count):
    shuffler = random.Random(5)
    deals = [shuffler.sample(range(52), 5 + at % 3) for at in range(count)]
    spots = [(cards[:2], cards[2:], (1, 2, 4, 9)[at % 4]) for at, cards in enumerate(deals)]
    found = last(micropython, "equity", "equity", spots)
    errors = np.array(found) - [sampled_equity(evaluate, *spot) for spot in spots]
    print(f"root mean square {np.sqrt((errors**2).mean()):.1f}, worst {abs(errors).max():.1f}")
    assert (abs(errors) <= 10).mean() >= 0.97
    assert abs(errors.mean()) < 10 / count**0.5


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "share"),
    [
        ("AS KS", "QS JS TS", 9, 1000),
        ("2H 3D", "AS KS QS JS TS", 1, 500),
        ("2H 3D", "AS KS QS JS TS", 9, 100),
    ],
)
def test_the_nuts_and_a_certain_split_are_exact(micropython, hole, board, opponents, share):
    assert last(micropython, "equity", "equity", [(parse(hole), parse(board), opponents)]) == [share]


def test_an_all_in_is_exact_from_the_flop_on(micropython, evaluate):
    shuffler = random.Random(2)
    spots = [deal_pairs(shuffler, size, players) for size in (3, 4, 5) for players in range(2, 11)]
    for found, spot in zip(last(micropython, "all_in", "chances", spots), spots, strict=True):
        assert found == pytest.approx(exact_chances(evaluate, *spot), abs=0.501)


@pytest.mark.parametrize("tables", [[9], pytest.param([2, 2, 2, 3, 4, 6, 9] * 6, marks=pytest.mark.slow)])
def test_an_all_in_before_the_flop_is_within_half_a_point(micropython, evaluate, tables):
    shuffler = random.Random(3)
    spots = [deal_pairs(shuffler, 0, players) for players in tables]
    found = last(micropython, "all_in", "chances", spots)
    errors = np.hstack(found) - np.hstack([exact_chances(evaluate, *spot) for spot in spots])
    print(f"root mean square {np.sqrt((errors**2).mean()):.1f}, worst {abs(errors).max():.1f}")
    assert abs(errors).max() <= 5


@pytest.mark.parametrize(
    ("board", "pairs", "expected"),
    [
        ("QH 7H 2C 3S", ["AH KH", "QS QD"], ["4H 5H 6H 8H 9H TH JH", ""]),
        ("AD 9C 7H 7S", ["AS QH", "AH KC", "2C 2D"], ["7C 7D QS QC QD AC", "", "2S 2H"]),
        ("AD 9C 7H", ["KS QH", "KH QC"], ["", ""]),
        ("", ["AS AH", "2C 2D"], ["", ""]),
    ],
)
def test_outs_give_a_player_who_is_behind_the_lead_or_a_share_of_it(board, pairs, expected):
    found = outs(parse(board), [parse(pair) for pair in pairs])
    assert [" ".join(map(name, cards)) for cards in found] == expected
