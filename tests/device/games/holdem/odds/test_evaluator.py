import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from picopoker.cards import name, parse
from picopoker.games.holdem.odds.evaluator import describe, outs


@pytest.mark.parametrize(
    ("hole", "board", "hand", "best", "bet"),
    [
        ("AS 7D", "", "high card", "AS 7D", 1),
        ("7S 7D", "", "pair", "7S 7D", 2),
        ("2S 3D", "4H 7C 8D 9S KH", "high card", "KH 9S 8D 7C 4H", 1),
        ("2S 2D", "5H 5C 9D 9S 3H", "two pair", "9S 9D 5H 5C 3H", 3),
        ("4C 4D", "8S 4H 9S TS QS", "three of a kind", "4H 4C 4D QS TS", 4),
        ("6D JC", "8S 4H 9S TS QS", "straight", "QS JC TS 9S 8S", 5),
        ("AS 2D", "3H 4C 5D KS KH", "straight", "5D 4C 3H 2D AS", 5),
        ("AS 2D", "3H 4C 5D 6S KH", "straight", "6S 5D 4C 3H 2D", 5),
        ("AS 7D", "8S 4H 9S TS QS", "flush", "AS QS TS 9S 8S", 6),
        ("3S 3D", "3H KC KD KS 2H", "full house", "KS KC KD 3H 3D", 7),
        ("3S 3D", "3H 3C KD KS AH", "four of a kind", "3S 3H 3C 3D AH", 8),
        ("JH JS", "8S 4H 9S TS QS", "straight flush", "QS JS TS 9S 8S", 9),
        ("AS 2S", "3S 4S 5S", "straight flush", "5S 4S 3S 2S AS", 9),
        ("AS KS", "JS 4H 9S TS QS", "royal flush", "AS KS QS JS TS", 10),
        ("9H 2C", "5S 6D 7C 8H 9S", "straight", "9S 8H 7C 6D 5S", 5),
    ],
)
def test_name_best_five_and_bet(hole, board, hand, best, bet):
    assert describe(parse(hole), parse(board)) == {"hand": hand, "best": best.split(), "bet": bet}


@given(st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True))
def test_the_best_five_are_held_and_as_good_as_all_of_them(cards):
    best = parse(describe(cards[:2], cards[2:])["best"])
    assert len(set(best) & set(cards)) == 5
    assert evaluate_cards(*best) == evaluate_cards(*cards)


@pytest.mark.parametrize(
    ("hole", "board", "expected"),
    [
        ("AS AH", "", ""),
        ("AS KS", "2S 7S 9D JH 3C", ""),
        ("4S 4H", "9C KD 2H", "4C 4D"),
        ("AS 7H", "AD 5C 2H", "7S 7C 7D AH AC"),
        ("9S 8H", "9D 7C 6H KS", "5S 5H 5C 5D 8S 8C 8D 9H 9C TS TH TC TD"),
        ("AS 9S", "AD 7S 2S", "3S 4S 5S 6S 8S 9H 9C 9D TS JS QS KS AH AC"),
        ("4S 4H", "4C KD 2H", "2S 2C 2D 4D KS KH KC"),
        ("2S 2H", "7C 8D 9H TS", "2C 2D"),
    ],
)
def test_outs_leave_out_cards_that_help_everyone(hole, board, expected):
    assert [name(card) for card in outs(parse(hole), parse(board))] == expected.split()
