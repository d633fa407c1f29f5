"""Films of the samples, through the page's motion detector and the board's routes."""

import pytest

from picopoker_host.films import player
from picopoker_host.films.baize import HANDS, sample_table
from picopoker_host.films.film import Film
from picopoker_host.films.samples import sample_cards, sample_photo
from picopoker_host.films.table import take_apart
from picopoker_host.films.watcher import watching

CARDS = sample_cards()


def outcomes(results):
    return [(result.outcome, result.still_uploads) for result in results]


def test_each_hand_of_a_sitting_scores_once_with_no_tap_and_a_still_table_is_not_sent(node):
    films = [Film(take_apart(sample_photo(name)), name) for name in HANDS[:2]]
    with watching("classic", node) as watcher:
        for name, film in zip(HANDS, films, strict=False):
            watcher.cut_to(film)
            assert outcomes([player.play_classic(watcher, CARDS[name], 5000)]) == [(player.TAKEN, 0)]


@pytest.mark.slow
def test_a_hand_that_is_not_the_labels_counts_as_wrong(node):
    with watching("classic", node) as watcher:
        watcher.cut_to(Film(sample_table("two-pair")))
        assert player.play_classic(watcher, CARDS["two-pair"][:4]).outcome == player.WRONG


@pytest.mark.slow
def test_a_hand_that_scores_after_the_player_has_given_up_counts_as_missed(node, monkeypatch):
    monkeypatch.setattr(player, "_PATIENCE_MS", 0)
    with watching("classic", node) as watcher:
        watcher.cut_to(Film(sample_table("two-pair")))
        result = player.play_classic(watcher, CARDS["two-pair"])
        assert (result.outcome, len(watcher.states)) == (player.MISSED, 1)


@pytest.mark.slow
def test_cards_that_lie_face_down_or_were_played_are_no_obstacle(node):
    with watching("classic", node) as watcher:
        results = [player.play_among_other_cards(watcher, number, f"{number}") for number in range(5)]
    assert outcomes(results) == [(player.TAKEN, 0)] * 5


@pytest.mark.slow
def test_balatro_plays_the_hand_that_was_laid(node):
    with watching("balatro", node) as watcher:
        watcher.cut_to(Film(sample_table("two-pair")))
        assert outcomes([player.play_balatro(watcher, CARDS["two-pair"])]) == [(player.TAKEN, 0)]


@pytest.mark.slow
def test_holdem_deals_each_street(node):
    with watching("holdem", node) as watcher:
        watcher.cut_to(Film(sample_table("full-house")))
        assert outcomes(player.deal_holdem(watcher, CARDS["full-house"])) == [(player.TAKEN, 0)] * 3
