"""Between hands: the players, the clock, the ledger and the history."""

import itertools
import random

import pytest

from picopoker.errors import InputError
from picopoker.games.holdem.evening.settlement import transfers
from picopoker.games.holdem.game import Game
from picopoker.games.holdem.state import Table
from picopoker.games.holdem.table import moves as table_moves
from picopoker.runtime import power
from tests.support.holdem import (
    NAMES,
    act,
    all_in,
    fold_round,
    history_text,
    moves,
    replayed,
    restarted,
    seated,
)


def test_players_join_sit_out_and_leave_from_the_next_hand():
    game = seated([100] * 4)
    act(game, "join", player="Eve", amount=60, after="Ann")
    act(game, "sit", player="cy", out=True)
    assert game.public()["table"]["players"] == NAMES[:4]
    assert fold_round(game) == ["Bob", "Dee", "Ann", "Eve"]
    act(game, "leave", player="Eve")
    act(game, "sit", player="Cy")
    assert fold_round(game) == ["Dee", "Ann", "Bob", "Cy"]
    act(game, "join", player="Eve")
    assert fold_round(game) == ["Ann", "Eve", "Bob", "Cy", "Dee"]
    assert game.view()["bought"] == [100, 100, 100, 100, 60]


def test_a_player_without_chips_is_dealt_out_until_a_rebuy():
    game = seated([100, 100])
    all_in(game, "Bob", "Ann")
    with pytest.raises(InputError, match="two players with chips"):
        act(game, "next")
    act(game, "rebuy", player="Ann", amount=40)
    act(game, "next")
    act(game, "end")
    assert (game.view()["chips"], game.view()["transfers"]) == ([40, 200], [[0, 1, 100]])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": ["Ann"]}, "2 to 9"),
        ({"players": [*NAMES, "Jo"]}, "2 to 9"),
        ({"players": "AB"}, "2 to 9"),
        ({"players": ["Ann", " ann "]}, "both be called"),
        ({"players": ["Ann", " "]}, "1 to 32"),
        ({"players": ["Ann", 5]}, "1 to 32"),
        ({"players": ["Ann", "x" * 33]}, "1 to 32"),
        ({"players": ["Ann", "a\0"]}, "1 to 32"),
        ({"players": ["Ann", "\ud83d"]}, "1 to 32"),
        ({"stacks": [100]}, "one for each"),
        ({"stacks": [100, 0]}, "from 1 to"),
        ({"stacks": 1.5}, "whole number"),
        ({"blinds": [2, 1]}, "small blind"),
        ({"blinds": 2}, "small and the big"),
        ({"ante": -1}, "ante"),
        ({"minutes": 0}, "minutes"),
        ({"stacks": [10**9, 1]}, r"at most \$1000000000"),
        ({"decimals": 2, "blinds": [0.25, 0.5]}, "big blind must be a whole number of hundredths, from 0.01"),
        ({"decimals": 1}, "decimals are 0, or 2"),
        ({"currency": "euro"}, "currency is a sign"),
        ({"currency": "=A"}, "currency is a sign"),
        ({"currency": "\n"}, "currency is a sign"),
        ({"date": "2027-02-29"}, "year, month and day"),
        ({"date": "31/01/2027"}, "year, month and day"),
        ({"big_blind_ante": "yes"}, "big blind's ante"),
        ({"big_blind_ante": 2, "ante": 1}, "not both"),
        ({"prizes": [100]}, "Only a tournament"),
        ({"minutes": 9, "prizes": [60, 30]}, "add up to 100"),
        ({"minutes": 9, "prizes": []}, "add up to 100"),
        ({"minutes": 9, "prizes": [30, 70]}, "largest first"),
        ({"minutes": 9, "prizes": [50, 30, 20]}, "3 prizes for 2 players"),
        ({"minutes": 9, "add_on": 5}, "its price and its chips"),
        ({"levels": []}, "1 to 30"),
        ({"levels": [[1, 2]] * 31}, "1 to 30"),
        ({"levels": [[1, 2], [5, 4]]}, "Row 2 of the levels: The small blind"),
        ({"levels": [[1, 2], {"minutes": 5}, [2, 4]]}, "Row 2 of the levels: Give its"),
        ({"levels": [{"blinds": [1, 2], "minutes": 0}]}, "Row 1 of the levels: A level's minutes"),
        ({"levels": [[1, 2], {"break": True}]}, "start or end with a break"),
        ({"own": "Zed"}, "Nobody here"),
        ({"own": "Ann", "betting": False}, "keeps the bets"),
    ],
)
def test_a_table_that_cannot_be_is_refused(arguments, message):
    game = Game(None)
    with pytest.raises(InputError, match=message):
        act(game, "table", **{"players": NAMES[:2], "stacks": 100, "blinds": [1, 2], **arguments})
    assert game.save() == Game(None).save()


def test_a_tenth_seat_and_a_thirteenth_player_are_refused():
    game = seated([100] * 9)
    for leaver, joiner in zip(NAMES, "WXYZ", strict=False):
        with pytest.raises(InputError, match="seats 9"):
            act(game, "join", player=joiner, amount=1)
        act(game, "leave", player=leaver)
        if joiner != "Z":
            act(game, "join", player=joiner, amount=1)
    with pytest.raises(InputError, match="12 in all"):
        act(game, "join", player="Z", amount=1)


def _fewest(nets):
    """Every group that balances saves one transfer. Tries them all."""
    if not nets:
        return 0
    rest = range(1, len(nets))
    return min(
        size + _fewest([nets[at] for at in rest if at not in group])
        for size in range(len(nets))
        for group in itertools.combinations(rest, size)
        if nets[0] + sum(nets[at] for at in group) == 0
    )


def test_the_transfers_settle_everyone_and_are_nearly_always_the_fewest():
    chance, spare = random.Random(3), []
    for _ in range(200):
        nets = [5 * chance.randint(-12, 12) for _ in range(chance.randint(1, 8))]
        nets.append(-sum(nets))
        found, left = transfers(nets), list(nets)
        for payer, payee, amount in found:
            assert nets[payer] < 0 < min(nets[payee], amount)
            left[payer] += amount
            left[payee] -= amount
        assert not any(left)
        spare.append(len(found) - _fewest(nets))
    assert max(spare) <= 1
    assert sum(spare) <= 4


def test_real_chips_are_counted_before_anyone_pays():
    game = seated([100] * 3, betting=False)
    act(game, "end")
    act(game, "count", player="Ann", amount=150)
    assert (game.view()["miscount"], game.view()["transfers"]) == (50, [])
    act(game, "count", player="Cy", amount=50)
    assert game.view()["transfers"] == [[2, 0, 50]]


def test_the_clock_raises_the_blinds_with_the_buzzer(wait):
    game = seated([1000] * 3, (5, 10), ante=1, minutes=1)
    wait(29)
    assert (game.screens().left[-1], game.is_due()) == ("Level 1 0:31", False)
    wait(1.5)
    view = game.view()
    assert game.is_due()
    assert act(game, "tick") == []
    assert game.view() == view
    moves(game, "call")
    wait(29.5)
    assert sum(step.beep_ms for step in act(game, "tick")) > 1000
    assert (game.view()["blinds"], game.view()["coming"]) == ([5, 10, 1], [10, 20, 2])
    act(game, "undo")
    assert (game.view()["pot"], game.screens().left[-1]) == (18, "Level 2 1:00")
    fold_round(game)
    assert game.view()["blinds"] == [10, 20, 2]


def test_the_clock_pauses_when_asked_and_at_a_restart(wait, monkeypatch):
    game = seated([1000] * 3, minutes=10)
    wait(10)
    act(game, "clock", running=False)
    wait(100)
    assert (game.live(), game.is_due()) == ({"seconds": 590, "running": False}, False)
    act(game, "clock", running=True)
    wait(31)
    act(game, "tick")
    assert restarted(game).live()["running"]  # It has only left the heap, as it may for a photo.
    monkeypatch.setattr(power, "MARK", -1)
    wait(5)
    assert restarted(game).screens().left[-1] == "Paused 9:19"


def test_the_clock_catches_up_with_the_levels_that_passed_in_another_game(wait):
    game = seated([1000] * 3, minutes=1)
    wait(200)
    game = restarted(game)
    act(game, "tick")
    assert (game.screens().left[-1], game.view()["coming"]) == ("Level 4 0:40", [4, 8, 0])


def test_names_stay_text_in_the_history_and_on_the_displays():
    names = ['"] x = \\', "<b>'Zoë'</b>", "#1 fan of poker", "\ud83d\ude00"]
    game = seated([100] * 4, players=names)
    assert game.screens().left[0] == " #1 fan of poker"
    assert moves(game, "fold").screens().left[0] == "#P4"
    assert moves(game, "fold fold").screens().left[0] == "<b>'Zoe'</b>"
    ((hand, _),) = replayed(history_text())
    assert hand.players == [*names[:3], "😀"]


def test_a_new_field_that_a_move_changes_in_place_is_undone_and_an_older_save_opens(monkeypatch):
    older, declare, make = seated([100] * 3).save(), Table.__init__, table_moves.make

    def declare_wins(state):
        declare(state)
        state.wins = [0, 0, 0]

    async def count_a_win(state, *move):
        state.wins[1] += 1
        return await make(state, *move)

    monkeypatch.setattr(Table, "__init__", declare_wins)
    monkeypatch.setattr(table_moves, "make", count_a_win)
    game = moves(Game(older), "fold")
    assert game.state.wins == [0, 1, 0]
    act(game, "undo")
    assert game.state.wins == [0, 0, 0]
    assert restarted(moves(game, "fold")).state.wins == [0, 1, 0]
