import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from picopoker.errors import InputError
from picopoker.games.holdem.odds.showdown import settle
from picopoker.poker.holdem.calculator import showdown


@pytest.mark.parametrize(
    ("board", "pairs", "wins", "kicker"),
    [
        ("8S 4H 9S TS QS", ["4C 4D", "6D JC", "JH JS"], [0, 0, 101], None),
        ("AD 9C 7H 4S 2D", ["AS QH", "AH KC"], [0, 101], "KC"),
        ("AD 9C 7H 4S 2D", ["9S KH", "AH 3C"], [0, 101], None),
        ("AD KC QH 9S 9D", ["AS 3H", "2H 2C", "AH 4C"], [51, 0, 50], None),
        ("AD AC 7H 4S 2D", ["KS KH", "QH QC"], [101, 0], None),
        ("5S 6D 7C 8H 9S", ["2C 2D", "AS AH", "KD 3C"], [34, 34, 33], None),
        ("7S 7H 7C 7D 2S", ["KH KC", "AS 3H"], [0, 101], "AS"),
    ],
)
def test_winnings_and_kickers(board, pairs, wins, kicker):
    result = showdown(board, *pairs, pot=101)
    assert [player["wins"] for player in result["players"]] == wins
    assert result["kicker"] == kicker


@given(st.permutations(range(52)), st.integers(2, 10), st.integers(0, 999))
def test_the_winners_are_phevaluators_and_no_dollar_is_lost(deck, players, pot):
    board, pairs = deck[:5], [deck[5 + 2 * seat : 7 + 2 * seat] for seat in range(players)]
    ranks = [evaluate_cards(*board, *pair) for pair in pairs]
    result = settle(board, pairs, pot)
    assert result["winners"] == [seat for seat in range(players) if ranks[seat] == min(ranks)]
    assert sum(player["wins"] for player in result["players"]) == pot


def test_ten_players_is_the_limit():
    with pytest.raises(InputError, match="1 to 10 players, not 11"):
        settle([47, 48, 49, 50, 51], [[card, card + 1] for card in range(0, 22, 2)], 0)
