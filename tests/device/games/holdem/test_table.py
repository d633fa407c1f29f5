"""A hand at a table: the betting, the cards, the payout, and undo."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.holdem.game import Game
from picopoker.games.holdem.odds import all_in as odds
from tests.support.holdem import (
    NAMES,
    act,
    assert_fits,
    history_text,
    moves,
    press,
    replayed,
    restarted,
    seated,
    table,
)
from tests.support.referee import referee_hand

BOARD = "AD 9C 7H 4S 2D"


def all_in(*stacks, **options):
    """Everyone's chips are in before the flop."""
    game = seated(list(stacks), **options)
    while (turn := game.view()["turn"]) is not None:
        view = game.view()
        moves(game, str(view["stacks"][turn] + view["bets"][turn]) if view["min_raise"] else "call")
    return game


def show(game, *pairs):
    for seat, pair in enumerate(pairs):
        act(game, "show", seat=seat, cards=pair)
    return game


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 1000), marks=pytest.mark.slow)], ids=len
)
def test_pokerkit_agrees_with_every_move_and_replays_every_history(seeds):
    totals = sum(map(referee_hand, seeds), Counter())
    assert len(totals) == 7
    assert min(totals.values()) > 5


def test_heads_up_the_button_posts_the_small_blind_and_acts_first():
    game = seated([100, 50])
    assert game.public()["table"] == {
        "players": ["Ann", "Bob"],
        "phase": "betting",
        "stacks": [98, 49],
        "pot": 3,
        "turn": 1,
        "to_call": 1,
        "min_raise": 4,
    }
    assert table(moves(game, "fold"), "stacks", "pot", "phase") == ([101, 49], 0, "over")
    act(game, "next")
    assert table(game, "players", "stacks") == (["Bob", "Ann"], [47, 100])


def test_a_short_all_in_does_not_reopen_the_betting():
    game = moves(seated([13, 100, 100]), "10 13 call")
    assert table(game, "turn", "to_call", "min_raise") == (2, 3, None)


def test_each_side_pot_is_paid_with_its_reason():
    game = all_in(10, 30, 100, 60)
    act(game, "play", cards=BOARD)
    show(game, "9S 9H", "AS KH", "3C 3D", "AH QC")
    assert table(game, "stacks") == ([40, 60, 40, 60],)
    pots = game.view()["result"]["pots"]
    assert [(pot["chips"], pot["winners"], pot["hands"], pot["kicker"]) for pot in pots] == [
        (40, [0], ["three of a kind", "pair"], None),
        (60, [1], ["pair", "pair"], "KH"),
        (60, [3], ["pair", "pair"], None),
    ]
    assert game.screens().left == ["#Ann", "wins", "three of a kind", "9S 9H 9C AD 7H"]
    assert game.screens().leds == 0b00111


def test_odd_chips_go_to_the_first_winner_left_of_the_button():
    game = moves(seated([100, 5, 5]), "5 fold call")
    act(game, "play", cards="AS KS QS JS TS")
    act(game, "show", seat=2, cards="2C 3C")
    act(game, "show", seat=1, cards="2D 3D")
    assert table(game, "stacks") == ([99, 6, 5],)


def test_nobody_can_leave_a_side_pot_unclaimed():
    game = all_in(10, 50, 50)
    with pytest.raises(InputError, match="Nobody mucks before"):
        act(game, "muck", seat=1)
    act(game, "play", cards=BOARD)
    act(game, "muck", seat=1)
    with pytest.raises(InputError, match="Cy has shown, or has a pot to take"):
        act(game, "muck", seat=2)
    act(game, "muck", seat=0)
    assert table(game, "stacks") == ([0, 0, 110],)


def test_the_buttons_play_a_hand_and_the_displays_name_them():
    game = seated([100, 100, 100])
    assert game.screens().left == ["#Cy", "has $100", "Blinds", "1/2"]
    assert game.screens().right == ["Pot $3", "To call", "#$2", "<Call      Fold>"]
    press(game, 0)
    press(game, 1)
    assert game.screens().left == ["#Bob", "has $98", "Ann", "folds"]
    assert game.screens().right[-1] == "<Check     Fold>"
    press(game, 0)
    assert game.screens().right[-1].strip() == "<Dealt"
    waiting = game.save()
    press(game, 1)
    assert game.save() == waiting
    press(game, 0)
    press(game, 1)
    assert (game.screens().right[0], game.screens().right[-1].strip()) == ("Cy           +$5", "<Next hand")
    press(game, 0)
    assert game.view()["number"] == 2


def test_streets_may_go_unseen_until_the_showdown():
    game = moves(seated([100, 100]), "call check")
    for _ in range(3):
        act(game, "deal")
        moves(game, "check check")
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D")
    assert table(game, "phase", "pot") == ("showdown", 4)
    act(game, "confirm", seats=[1, 0])
    assert table(game, "stacks") == ([98, 102],)


def test_an_all_in_shows_real_odds_and_outs_street_by_street():
    game = all_in(50, 50)
    act(game, "play", cards="QH 7H 2C")
    show(game, "AH KH", "QS QD")
    assert game.view()["odds"]["chances"] == [256, 744]
    assert game.screens().left == ["QH 7H 2C", "Ann     26% 8out", "Bob          74%"]
    act(game, "play", cards="3S")
    assert game.view()["odds"] == {"chances": [159, 841], "outs": ["4H 5H 6H 8H 9H TH JH", ""]}
    act(game, "play", cards="JH")
    assert table(game, "stacks") == ([100, 0],)
    assert "odds" not in game.view()


def test_a_table_with_real_chips_skips_the_betting():
    game = seated([100] * 5, betting=False)
    assert table(game, "phase", "turn") == ("showdown", None)
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D")
    act(game, "confirm", seats=[3, 1], muck=True)
    assert game.screens().left[:3] == ["#Dee", "wins", "pair"]
    act(game, "next")
    act(game, "next")
    assert table(game, "players") == (["Cy", "Dee", "Ed", "Ann", "Bob"],)
    ((hand, stacks),) = replayed(history_text())
    assert (hand.user_defined_fields, stacks) == ({"_real_chips": True, "_winners": [[4]]}, [0, 0, 0, 5, 0])


@pytest.mark.parametrize(
    ("before", "action", "arguments", "code", "message"),
    [
        ("", "move", {"move": "check"}, "illegal_move", r"fold, call \$2, or raise to \$4 up to \$100"),
        ("", "move", {"move": "raise", "amount": 3}, "illegal_move", r"raise to \$4"),
        ("", "move", {"move": "raise", "amount": 101}, "illegal_move", r"up to \$100"),
        ("", "move", {"move": "raise", "amount": "6"}, "illegal_move", "legal moves"),
        ("", "move", {"move": ["fold"]}, "illegal_move", "legal moves"),
        ("100", "move", {"move": "raise", "amount": 100}, "illegal_move", r"fold, call \$99$"),
        ("", "play", {"cards": "AS KS QS"}, "betting", "Cy's turn"),
        ("", "show", {"seat": 0, "cards": "AS KS"}, "betting", "Cy's turn"),
        ("", "next", {}, "hand_not_over", "not over"),
        ("", "opponents", {"count": 2}, "no_such_action", "close the table"),
        ("call call check", "move", {"move": "call"}, "no_turn", "nobody's turn"),
        ("call call check", "play", {"cards": "AS KS"}, "card_count", "needs 3 cards now, not 2"),
        ("call call check", "play", {"cards": "AS KS AS"}, "repeated_card", "AS is there twice"),
        ("100 call fold", "show", {"seat": 1, "cards": "AS KS"}, "no_such_seat", "still in the hand"),
        ("100 call fold", "show", {"seat": 0, "cards": "AS"}, "card_count", "2 hole cards"),
        (
            "100 call fold",
            "read",
            {"cards": "AS KS 2C 2D 3C 3D 4C 4D 5C 5D 6C"},
            "card_count",
            "up to 2 players",
        ),
        ("100 call fold", "confirm", {}, "no_photo", "no photo"),
        ("fold fold", "play", {"cards": "AS KS QS"}, "hand_over", "settled"),
    ],
)
def test_a_refusal_says_what_is_legal_and_changes_nothing(before, action, arguments, code, message):
    game = moves(seated([100, 100, 100]), before)
    saved = json.dumps([game.save(), game.view()])
    with pytest.raises(InputError, match=message) as refusal:
        act(game, action, **arguments)
    assert refusal.value.code == code
    assert json.dumps([game.save(), game.view()]) == saved


def test_undo_takes_back_every_step_of_this_hand_and_the_last():
    game, seen = seated([100] * 9), []
    taps = ["call"] * 8 + [
        "check",
        "deal",
        "10",
        *["call"] * 8,
        "deal",
        *["check"] * 9,
        "play",
        "30",
        *["fold"] * 8,
    ]
    for tap in [*taps, "rebuy", "next", "call", "8", "fold", "leave"]:
        seen.append((game.view(), history_text()))
        if tap.isdigit():
            moves(game, tap)
        else:
            act(game, tap, player="Bob", amount=50, cards=BOARD)
    game = restarted(game)
    for expected in reversed(seen):
        act(game, "undo")
        assert (game.view() | {"undoable": True}, history_text()) == expected


def test_a_save_whose_undo_is_not_text_is_damaged():
    with pytest.raises(ValueError):  # noqa: PT011
        Game(seated([100, 100]).save() | {"undo": [[5]]})


def test_a_save_whose_chips_do_not_add_up_is_damaged():
    saved = json.loads(json.dumps(seated([100, 100]).save()))
    saved["state"]["starting_stacks"][0] += 1
    with pytest.raises(ValueError):  # noqa: PT011
        Game(saved)


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_taps_conserves_chips_fits_the_displays_and_replays(seed, monkeypatch, wait):
    monkeypatch.setattr(odds, "chances", lambda _, pairs: [[1000 // len(pairs)] * len(pairs)])
    chance = random.Random(seed)
    names = ["#1 fan", "Zoë", "Анна", "a" * 32, *NAMES]
    count, size = chance.randint(2, 9), (30, 1_000_000)[seed % 2]
    game = seated(
        [chance.randint(1, size) for _ in range(count)], players=names[:count], minutes=1, ante=seed % 3
    )
    taps = "call " * 12 + "fold raise play show muck deal next tick peek " * 3
    taps += "undo undo read confirm join rebuy sit leave own correct blinds clock"
    for _ in range(700):
        view, action = game.view(), chance.choice(taps.split())
        wait(5)
        counts = {"play": 1 if view["board"] else 3, "read": chance.randint(2, 11)}
        arguments = {
            "cards": [name(card) for card in chance.sample(range(52), counts.get(action, 2))],
            "amount": chance.choice([view["min_raise"], chance.randint(0, size)]),
            "seat": chance.choice(view["live"]),
            "player": chance.choice(names[: count + 1]),
            "muck": True,
            "running": True,
        }
        with suppress(InputError):
            for step in act(game, action, **arguments):
                assert_fits(step)
        if "players" not in game.view():
            game = seated([50] * count, players=names[:count], game=game)
        view = game.view()
        assert sum(view["chips"]) + view["pot"] == sum(view["bought"])
        assert min(view["chips"] + view["stacks"]) >= 0
        assert restarted(game).view() == view
        assert_fits(game.screens())
    hands = list(replayed(history_text()))
    assert hands
    for hand, stacks in hands:
        assert stacks == hand.finishing_stacks
