"""Which cards of a table's showdown are the board, and whose names stay with which pair."""

import pytest

from tests.support.holdem import act, assert_refused, moves, restarted, seated

BOARD = "AD 9C 7H 4S 2D"


def at_the_river(*photos):
    game = moves(seated([100] * 3), "call call check")
    for street in range(3):
        act(game, *(["play"] if photos[street:] else ["deal"]), cards=" ".join(photos[street:][:1]))
        moves(game, "check check check")
    return game


def proposed(game):
    found = game.view()["found"]
    return " ".join(found["board"]), [" ".join(pair) for pair in found["pairs"]], found["seats"]


@pytest.mark.parametrize("photos", [(), ("AD 9C 7H",)])
def test_streets_that_were_not_photographed_do_not_become_the_hand_of_one_who_mucks(photos):
    game = at_the_river(*photos)
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D")
    assert proposed(game)[:2] == (BOARD, ["AS KH", "3C 3D"])


@pytest.mark.parametrize(("rows", "board"), [([5, 4], BOARD), ([3, 2, 2, 2], "AD 9C 7H")])
@pytest.mark.parametrize("betting", [True, False])
def test_where_the_betting_cannot_tell_the_board_s_row_does(rows, board, betting):
    game = seated([100] * 3, betting=betting)
    act(moves(game, "100 call call" * betting), "play", cards="AD 9C 7H")
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D", rows=rows)
    assert proposed(game)[0] == board


@pytest.mark.parametrize(
    ("choice", "seats"),
    [({"action": "rotate"}, [1, 2, 0]), ({"action": "assign", "seats": [2, None, 0]}, [2, -1, 0])],
)
@pytest.mark.parametrize("corrected", ["AS KD", "AH KD"])
def test_the_names_that_were_chosen_stay_when_a_card_is_corrected(choice, seats, corrected):
    game = at_the_river()
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D QS QD")
    act(game, **choice)
    game = restarted(game)
    act(game, "read", cards=f"{BOARD} {corrected} 3C 3D QS QD")
    assert proposed(game) == (BOARD, [corrected, "3C 3D", "QS QD"], seats)
    act(game, "confirm", muck=True)
    assert game.view()["result"]["pots"][0]["winners"] == seats[:1]


@pytest.mark.parametrize("seats", [[0, 0], [0], [0, 3], [0, -1], [0, "1"], None])
def test_a_bad_choice_of_seats_is_refused(seats):
    game = at_the_river()
    act(game, "read", cards=f"{BOARD} AS KH 3C 3D")
    assert_refused(game, "seat", "assign", seats=seats)
