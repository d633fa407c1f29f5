"""Places, prizes, purchases and the host's own levels."""

import json

import pytest

from picopoker.games.holdem.game import Game
from tests.support import released
from tests.support.holdem import (
    act,
    all_in,
    assert_refused,
    fold_round,
    history_text,
    moves,
    placings,
    press,
    replayed,
    seated,
)


def tournament(stacks, blinds=(0, 2), **options):
    return seated(stacks, blinds, **{"minutes": 10, "entry": 20, **options})


def ended(game):
    act(game, "end")
    return placings(game)


@pytest.mark.parametrize(("cy", "prizes"), [(980, [(2, 8), (3, -20)]), (990, [(2, -6), (2, -6)])])
def test_of_two_who_bust_in_one_hand_the_larger_stack_places_higher(cy, prizes):
    game = all_in(tournament([2000, 990, cy, 500]), "Ann", "Bob", "Cy", "Dee")
    placed = ended(game)
    assert [placed[name] for name in ("Ann", "Bob", "Cy", "Dee")] == [(1, 32), *prizes, (4, -20)]


def test_whoever_lasts_longer_places_higher_and_those_still_in_go_by_their_chips():
    game = all_in(tournament([900, 1000, 1000, 100, 1000]), "Bob", "Ann")
    act(game, "next")
    all_in(game, "Cy", "Dee")
    assert list(ended(game)) == ["Bob", "Cy", "Ed", "Dee", "Ann"]


def test_one_who_leaves_gives_up_their_chips_and_is_placed_as_of_then():
    game = tournament([1000] * 4)
    act(game, "leave", player="Dee")
    all_in(game, "Ann", "Bob")
    act(game, "leave", player="Cy")
    assert game.view()["chips"] == [2000, 0, 0, 0]
    assert_refused(game, "has left the tournament", "rebuy", player="Dee")
    assert ended(game) == {"Ann": (1, 32), "Cy": (2, 8), "Bob": (3, -20), "Dee": (4, -20)}


def test_the_winner_is_announced_and_a_button_brings_the_prizes():
    game = all_in(tournament([100, 100], currency="kr", decimals=2, entry=2050), "Bob", "Ann")
    assert game.screens().left[:3] == ["#Bob", "wins the", "tournament"]
    press(game, 0)
    assert game.screens().left == ["#Bob", "wins", "", "Pool kr41.00"]
    assert (game.screens().right, game.view()["transfers"]) == (["Bob     +kr41.00"], [[0, 1, 2050]])
    ((hand, _),) = replayed(history_text())
    assert (hand.finishing_stacks, hand.currency_symbol) == ([0, 200], None)


def test_chips_are_sold_only_at_the_entry_s_price_or_the_add_on_s(wait):
    game = tournament([1000] * 3, minutes=1, add_on=[10, 1500], prizes=[70, 30])
    wait(61)
    act(game, "tick")
    assert_refused(
        game, r"A stack in this tournament is 1000 chips, for \$20", "join", player="Eve", amount=4000
    )
    assert_refused(
        game, r"A rebuy in this tournament is 1000 chips, for \$20", "rebuy", player="Bob", amount=99
    )
    act(game, "join", player="Eve")
    act(game, "rebuy", player="Bob")
    act(game, "add_on", player="Cy")
    assert_refused(game, "once for each player", "add_on", player="Cy")
    assert game.view()["paid"] == [20, 40, 30, 20]
    assert ended(game) == {"Cy": (1, 47), "Bob": (2, -7), "Ann": (3, -20), "Eve": (3, -20)}


def test_with_real_chips_the_order_of_busting_gives_the_places_with_no_count():
    game = tournament([1000] * 5, betting=False)
    for name in ("Cy", "Ann", "Ed"):
        act(game, "bust", player=name)
    act(game, "rebuy", player="Cy")
    act(game, "next")
    assert game.public()["table"]["players"] == ["Bob", "Cy", "Dee"]
    act(game, "bust", player="Dee")
    assert sum(step.beep_ms for step in act(game, "bust", player="Cy")) > 500
    assert ended(game) == {"Bob": (1, 58), "Cy": (2, 2), "Dee": (3, -20), "Ed": (4, -20), "Ann": (5, -20)}
    assert game.view()["miscount"] == 0


def test_real_chips_that_are_counted_at_the_end_must_add_up_and_second_place_can_be_named():
    game = tournament([1000] * 5, betting=False)
    act(game, "end")
    assert_refused(game, "from 0 to 5000", "count", player="Ann", amount=9000)
    act(game, "count", player="Ann", amount=5000)
    assert (game.view()["miscount"], game.view()["transfers"]) == (4000, [])
    for name in ("Bob", "Cy", "Dee", "Ed"):
        act(game, "count", player=name, amount=0)
    assert_refused(game, "Name it first", "place", player="Dee", place=3)
    assert_refused(game, "from 2 to 5", "place", player="Dee", place=1)
    assert_refused(game, "still has chips", "place", player="Ann", place=2)
    act(game, "place", player="Dee", place=2)
    act(game, "place", player="Bob", place=3)
    assert placings(game) == {"Ann": (1, 45), "Dee": (2, 15), "Bob": (3, -20), "Cy": (4, -20), "Ed": (4, -20)}


def test_the_host_s_levels_and_breaks_follow_the_clock_and_the_last_one_stays(wait):
    levels = [[5, 10, 0, 1], {"break": True, "minutes": 2}, {"blinds": [20, 40], "minutes": 3}]
    game = tournament([1000] * 3, levels=levels, big_blind_ante=True)
    assert (game.view()["blinds"], game.screens().left[-1]) == ([5, 10, 10], "Level 1 1:00")
    assert_refused(game, "levels set the blinds", "blinds", blinds=[1, 2])
    seen = []
    for seconds in (60, 120, 180):
        wait(seconds)
        seen.append(([step.left[0] for step in act(game, "tick")][:1], game.screens().left[-1]))
    assert seen == [(["#BREAK"], "Break 2:00"), (["#BLINDS"], "Level 2 3:00"), ([], "Level 3 3:00")]
    fold_round(game)
    assert game.view()["blinds"] == [20, 40, 40]


def test_a_released_tournament_keeps_what_was_paid_and_plays_to_its_prizes():
    saved = json.loads(released.files("holdem-tournament")["holdem.json"])
    game = Game(saved)
    act(game, "own")
    act(moves(game, "fold fold fold"), "rebuy", player="Cy")
    assert (game.view()["paid"], game.view()["bought"]) == ([1000, 1000, 2000, 1000],) * 2
    assert list(ended(game).items())[:2] == [("Cy", (1, 1250)), ("Zoë", (2, 750))]
