"""The board takes a seat, and keeps its cards to itself."""

import json
import random
import re

import pytest

from picopoker.errors import InputError
from picopoker.games.holdem.strategy import advice
from tests.support.holdem import act, assert_fits, history_text, moves, press, replayed, restarted, seated

SECRET = re.compile("QS|QD|Qs|Qd|pair|queen")


def reading(cards, sure=True):
    return {"cards": [{"card": card} for card in cards.split()], "sure": sure}


def holding_queens(**options):
    game = seated([100] * 3, own="Cy", **options)
    act(game, "peek", reading=reading("QS QD"))
    return game


def told(game, steps=()):
    screens = [(screen.left, screen.right) for screen in [game.screens(), *steps]]
    return json.dumps([game.view(), game.public(), game.live(), screens, history_text()])


def test_it_waits_for_its_cards_and_then_announces_its_move_with_real_odds():
    game = seated([100] * 3, own="Cy")
    assert (game.is_due(), game.expects_photo()) == (False, True)
    assert game.screens().right[-2:] == ["Photograph", "its two cards"]
    press(game, 1)
    act(game, "peek", reading=reading("QS QD"))
    assert restarted(game).is_due()
    with pytest.raises(InputError, match="own moves"):
        moves(game, "fold")
    steps = act(game, "tick")
    assert (steps[0].left[0], steps[0].right[0]) == ("#Cy", "#RAISES")
    assert not SECRET.search(told(game, steps))
    assert not SECRET.search(told(moves(game, "fold fold")))
    assert len(list(replayed(history_text()))) == 1


def test_its_easy_level_is_the_rule_of_1_to_10_with_real_odds():
    game = holding_queens(easy=True)
    act(game, "tick")
    assert game.view()["said"] == (2, "calls $2")


@pytest.mark.parametrize(
    "seen",
    [
        reading("QS QD", sure=False),
        reading("QS"),
        reading("QS QD 2C"),
        reading("QS QS"),
        reading("QS ??"),
        {},
    ],
)
def test_when_unsure_it_asks_again_without_saying_what_it_saw(seen):
    game = seated([100] * 3, own="Cy")
    with pytest.raises(InputError) as refusal:
        act(game, "peek", reading=seen)
    assert (refusal.value.code, refusal.value.details) == ("unsure", {})
    assert not SECRET.search(str(refusal.value))
    assert game.view()["wants"] == "secret"


def on_the_flop(its_cards, flop="QD 7H 2C"):
    game = seated([100] * 2, own="Bob", easy=True)
    act(game, "peek", cards=its_cards)
    act(game, "tick")
    moves(game, "check")
    with pytest.raises(InputError, match="must see"):
        act(game, "deal")
    act(game, "play", cards=flop)
    return game


def all_in(its_cards):
    game = seated([100] * 2, own="Bob", easy=True)
    act(game, "peek", cards=its_cards)
    act(game, "tick")
    act(moves(game, "100"), "tick")
    return game


def answer(game, action, **arguments):
    try:
        return told(game, act(game, action, **arguments))
    except InputError as refusal:
        return [str(refusal), refusal.code, refusal.details]


@pytest.mark.parametrize("seed", range(12))
def test_no_answer_depends_on_its_cards_before_it_is_called_on_to_show(seed, monkeypatch):
    """Here it always calls, so that its moves give nothing away either."""
    monkeypatch.setattr(advice, "easy", lambda spot: {"action": "call", "to": 0})
    chance, likely = random.Random(seed), ["QS", "QD", "2S", "2H", "7H", "2C", "AD", "9C", "4S"]
    games = [seated([100] * 3, own="Cy", easy=True) for _ in range(2)]

    def peek():
        for game, cards in zip(games, ("QS QD", "2S 2H"), strict=True):
            act(game, "peek", cards=cards)

    peek()
    for _ in range(120):
        board = games[0].view()["board"]
        fresh = chance.sample([card for card in likely if card not in board], 4)
        action, arguments = chance.choice(
            [
                *[("call", {}), ("tick", {})] * 4,
                ("raise", {"amount": 100}),
                ("undo", {}),
                ("peek", {"cards": chance.choice(["QS QD", "2S 2H"])})
                if chance.random() < 0.1
                else ("undo", {}),
                ("play", {"cards": fresh[: 1 if board else 3]}),
                ("correct", {"cards": [*board[:-1], fresh[0]]}),
                ("read", {"cards": chance.choice([fresh, fresh[:2], ["QS", "QD", *fresh[:2]]])}),
                ("show", {"seat": 0, "cards": fresh[:2]}),
            ]
        )
        assert answer(games[0], action, **arguments) == answer(games[1], action, **arguments), action
        if not games[0].view()["holding"]:  # its cards were undone too
            peek()


def test_it_plays_on_in_silence_if_the_flop_repeats_its_card_with_real_odds():
    game = on_the_flop("QS QD")
    act(game, "own", player="Bob")
    act(moves(game, "10"), "tick")
    assert game.view()["said"][0] == 1
    assert game.view()["wants"] != "secret"
    assert "QS" not in told(game)


def test_undo_stops_where_it_showed_its_cards():
    game = all_in("QS QD")
    act(game, "show", seat=1)
    act(game, "show", seat=0, cards="3C 3D")
    act(game, "undo")
    assert (game.view()["shown"], game.view()["undoable"]) == (["", "QS QD"], False)
    with pytest.raises(InputError, match="stops where the board showed"):
        act(restarted(game), "undo")


def test_a_misread_hand_that_made_it_show_can_still_be_undone_but_no_bet():
    game = all_in("QS QD")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    act(game, "show", seat=0, cards="3C 3D")
    act(game, "undo")
    assert (game.view()["phase"], game.view()["undoable"], history_text()) == ("showdown", False, "")
    act(game, "show", seat=0, cards="AC 3D")
    assert game.view()["stacks"] == [200, 0]


@pytest.mark.parametrize(
    ("action", "arguments", "stacks"),
    [("show", {"seat": 1, "cards": "QS QH"}, [0, 200]), ("correct", {"cards": "AD 9C 7H 4S 2D"}, [200, 0])],
)
def test_a_clash_at_the_showdown_is_named_and_either_card_can_be_put_right(action, arguments, stacks):
    game = all_in("QS QD")
    act(game, "play", cards="QD 9C 7H 4S 2D")
    assert "misread" not in game.public()["table"]
    act(game, "show", seat=0, cards="AC 3D")
    assert (game.public()["table"]["misread"], game.screens().left[:2]) == (["QD"], ["#MISREAD", "QD"])
    act(game, action, **arguments)
    assert (game.view()["stacks"], game.view().get("misread")) == (stacks, None)


def test_if_its_pair_is_given_to_another_player_it_asks_again():
    game = all_in("QS QD")
    act(game, "read", cards="AD 9C 7H 4S 2D QS QD 3C 3D", rows=[5, 2, 2])
    assert game.view()["found"]["seats"] == [0, 1]
    act(game, "confirm")
    assert (game.view()["found"]["seats"], game.view()["pot"]) == ([1, 0], 200)
    act(game, "confirm")
    assert game.view()["stacks"] == [0, 200]


def test_an_undo_or_a_correction_behind_one_of_its_moves_is_told_to_the_table():
    game = on_the_flop("QS QH")
    assert [step.left for step in act(game, "correct", cards="QD 7H 2H")] == [None]  # it has yet to see them
    moves(game, "10")
    assert act(game, "undo") == []
    act(moves(game, "10"), "tick")
    assert [step.left for step in act(game, "correct", cards="QD 7H 2C")] == [["#NEW CARD"]]
    act(game, "undo")
    steps = act(game, "undo")
    assert (steps[0].left, steps[0].right[:2]) == (["#UNDO"], ["behind a move by", "Bob"])
    game = restarted(game)
    assert "Hand was rewound" in game.screens().right
    for screens in (steps[0], game.screens()):
        assert_fits(screens)
    moves(game, "fold")
    ((hand, _),) = replayed(history_text())
    assert hand.user_defined_fields == {"_undos_behind_the_board": 1, "_corrections_behind_the_board": 1}
    act(game, "next")
    assert game.view()["rewinds"] == [0, 0]


def test_undo_takes_its_answer_back_with_the_move_before():
    game = seated([100] * 3, own="Ann")
    act(game, "peek", cards="QS QD")
    before = game.view()
    act(moves(game, "6"), "tick")
    assert game.view()["turn"] == 1
    act(game, "undo")
    assert game.view() == before | {"rewinds": [1, 0]}


@pytest.mark.parametrize("other", ["show", "muck"])
def test_it_shows_last_and_only_if_it_must(other):
    game = holding_queens()
    act(game, "tick")
    act(moves(game, "100 fold"), "tick")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    assert not SECRET.search(told(game))
    act(game, other, seat=0, cards="3C 3D")
    assert game.view()["stacks"] == [0, 98, 202]
    assert bool(SECRET.search(told(game))) == ("QsQd" in history_text()) == (other == "show")
    ((hand, stacks),) = replayed(history_text())
    assert stacks == hand.finishing_stacks


def test_it_learns_the_habits_of_each_player():
    game = holding_queens()
    act(game, "tick")
    act(moves(game, "100 fold"), "tick")
    act(game, "play", cards="AD 9C 7H 4S 2D")
    act(game, "muck", seat=0)
    act(game, "next")
    act(game, "peek", cards="7S 2D")
    while not game.view()["thinking"]:
        moves(game, "call")
    act(game, "tick")
    assert len(set(game.save()["state"]["habits"])) == 3
