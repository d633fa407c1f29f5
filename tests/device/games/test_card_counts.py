"""What each game tells the reader to expect of the next photo."""

from picopoker.games.classic.game import Game as Classic
from picopoker.games.holdem.game import Game as Holdem
from tests.support.balatro import Table
from tests.support.holdem import act, moves, seated


def test_classic_expects_any_number():
    assert not Classic(None).card_counts()


def test_balatro_expects_a_move_or_the_whole_hand_and_only_in_a_round():
    assert Table().game.card_counts() == [1, 2, 3, 4, 5, 8]
    assert Table(start=False).game.card_counts() == []


def test_a_table_expects_each_street_and_then_the_hands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = seated([100, 100, 100])
    assert game.card_counts() == []
    moves(game, "fold call call")
    for cards, counts in (("AD 9C 7H", {3}), ("4S", {1, 4}), ("2D", {1, 5})):
        assert set(game.card_counts()) == counts
        act(game, "play", cards=cards)
        moves(game, "call call")
    assert game.card_counts() == [4, 9]
    assert "card_counts" not in game.view()


def test_the_adviser_expects_the_hole_cards_and_then_the_flop():
    game = Holdem(None)
    assert 2 in game.card_counts()
    act(game, "play", cards="AS KH")
    assert set(game.card_counts()) == {3, 5}
