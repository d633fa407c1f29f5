import asyncio

import pytest

from picopoker.screens import LEFT, RIGHT

FLOP, BOARD = "KH QD 5S", "KH QD 5S 7C 2H"


def seat(watched, **options):
    table = watched("holdem")
    table.act("table", players=["Ann", "Bob", "Cy"], stacks=100, **options)
    return table


def bet(table):
    while table.view["phase"] == "betting":
        if table.view["thinking"]:
            asyncio.run(table.play.tick())
            table.wait()
        else:
            table.press(LEFT)


def board(table):
    return " ".join(table.view["board"])


@pytest.fixture
def table(watched):
    table = seat(watched)
    bet(table)
    return table


@pytest.fixture
def showdown(table):
    for count in (3, 4, 5):
        table.lay(" ".join(BOARD.split()[:count]))
        bet(table)
    return table


@pytest.mark.parametrize("layout", ["KH", "KH QD", "KH QD 5S 7C", "KH QD . . . 5S", "KH! QD 5S"])
def test_no_flop_is_dealt_but_on_three_sure_cards_together(table, layout):
    table.lay(layout)
    table.wait(5)
    assert (board(table), table.view["phase"]) == ("", "dealing")


def test_a_flop_is_dealt_beside_a_hand_that_was_thrown_face_up(table):
    table.lay(f"{FLOP} / / 9C 9D")
    assert (board(table), table.view["phase"]) == (FLOP, "betting")
    bet(table)
    table.lay(f"{FLOP} / 3C / 9C 9D")
    assert board(table) == FLOP


def test_a_street_that_comes_early_waits_for_the_betting_and_costs_it_no_frame(table):
    table.lay(FLOP)
    frames = table.frames
    table.lay(f"{FLOP} 7C")
    assert (board(table), table.frames) == (FLOP, frames)
    bet(table)
    assert board(table) == f"{FLOP} 7C"


def test_a_card_of_the_flop_that_is_misread_later_is_not_the_turn(table):
    table.lay(FLOP)
    bet(table)
    table.lay("KD QD 5S")
    assert board(table) == FLOP


def test_a_street_that_was_undone_is_dealt_again_only_by_a_button(table):
    table.lay(FLOP)
    table.act("undo")
    table.lay(FLOP)
    assert board(table) == ""
    table.press(RIGHT)
    assert board(table) == FLOP


def test_a_showdown_is_proposed_as_the_pairs_come_and_a_button_confirms_it(showdown):
    table = showdown
    table.lay(f"AS AD / / {BOARD}")
    assert "The rest muck" in table.screens[1]
    table.lay(f"AS AD . . 3C / / {BOARD}")
    assert table.told["buttons"] == ["", ""]
    table.lay(f"AS AD . . 3C 4D / / {BOARD} / / . 9C 9D")
    assert table.screens[0] == ["Ann        AS AD", "Bob        3C 4D", "Cy         9C 9D"]
    table.press(RIGHT)
    assert (table.screens[0][0], table.view["phase"]) == ("Bob        AS AD", "showdown")
    table.press(LEFT)
    assert table.view["chips"] == [98, 104, 98]


def test_a_press_as_another_pair_is_turned_over_mucks_nobody(showdown):
    table = showdown
    table.lay(f"3C 4D / / {BOARD}")
    table.move()
    table.press(LEFT)
    table.rest(f"3C 4D . . AS AD / / {BOARD}")
    assert (table.view["phase"], len(table.view["live"])) == ("showdown", 3)


def test_clearing_the_table_offers_the_next_hand_whose_flop_may_have_the_same_cards(showdown):
    table = showdown
    table.lay(f"AS AD / / {BOARD}")
    table.press(LEFT)
    assert table.told["buttons"] == ["", ""]
    table.lay("")
    assert table.told["buttons"] == ["Next hand", ""]
    table.press(LEFT)
    bet(table)
    table.lay("/ / KH AS 5S")
    assert (table.view["number"], board(table)) == (2, "KH AS 5S")


def test_the_last_hand_s_flop_is_not_dealt_again(table):
    table.lay(FLOP)
    table.act("bet", amount=4)
    table.press(RIGHT)
    table.press(RIGHT)
    table.press(LEFT)
    bet(table)
    table.lay(FLOP)
    assert (table.view["number"], board(table)) == (2, "")


def test_at_an_all_in_one_pair_is_not_taken_for_two_streets(table):
    table.lay(FLOP)
    table.act("bet", amount=98)
    bet(table)
    table.lay(f"{FLOP} / / AS AD")
    assert (board(table), "found" in table.view) == (FLOP, False)
    table.lay(f"3C 4D . . 9C 9D / / {FLOP} / / AS AD")
    table.press(LEFT)
    for count in (4, 5):
        table.lay(f"3C 4D . . 9C 9D / / {' '.join(BOARD.split()[:count])} / / AS AD")
    assert (board(table), table.view["phase"]) == (BOARD, "over")


def test_the_board_s_own_cards_are_hidden_from_before_they_come_until_they_have_gone(watched):
    table = seat(watched, own="Cy")
    told = []
    for frames in ([""], ["AS! AD"], ["AS AD"], ["AS AD"], ["AH! AC!"], [""]):
        table.lay(*frames)
        told.append(table.told["hidden"])
        assert "AD" not in str([table.told, table.screens, table.view])
    assert (told, table.view["holding"]) == ([True] * 5 + [False], True)


def test_the_adviser_takes_two_cards_and_then_each_street(watched):
    table = watched("holdem")
    for layout in (
        "AS",
        "AS AD",
        "AS AD / / KH",
        "AS AD / / KH QD",
        f"AS AD / / {FLOP}",
        f"AS AD / / {FLOP} 7C",
    ):
        table.lay(layout)
        table.wait(2)
    assert table.moves == [("play", "AS AD"), ("play", FLOP), ("play", "7C")]
    table.lay("")
    table.press(RIGHT)
    table.lay(f"{FLOP} / 9C 9D")
    assert (table.view["hole"], board(table)) == (["9C", "9D"], FLOP)


def test_half_a_flop_does_not_start_the_adviser_s_next_hand(watched):
    table = watched("holdem")
    for layout in ("AS AD", "", "KH QD", FLOP):
        table.lay(layout)
        table.wait(5)
    assert (table.view["hole"], board(table)) == (["AS", "AD"], FLOP)


def test_with_real_chips_a_hand_is_dealt_named_and_settled_by_the_buttons_alone(watched):
    table = watched("holdem")
    table.act("table", players=["Ann", "Bob", "Cy", "Dee", "Ed"], stacks=100, betting=False)
    table.press(LEFT)  # a hand that saw no flop
    for count in (3, 4, 5):
        table.lay(" ".join(BOARD.split()[:count]))
        assert len(table.view["board"]) == count
    table.lay(f"3C 4D . . AS AD / / {BOARD}")
    for button in (RIGHT, LEFT, RIGHT, RIGHT):
        table.press(button)
    assert table.screens[0] == ["Cy         3C 4D", "Ed         AS AD"]
    table.press(LEFT)
    assert table.screens[0][:2] == ["#Ed", "wins"]
    for _ in range(2):
        table.lay("")
        assert table.told["buttons"] == ["Next hand", ""]
        table.press(LEFT)
        table.lay("/ / 9C 9D JS")
        assert board(table) == "9C 9D JS"
    assert table.view["number"] == 4


def test_with_real_chips_an_all_in_s_pairs_are_not_taken_for_a_street(watched):
    table = seat(watched, betting=False)
    table.lay(FLOP)
    table.lay(f"{FLOP} / / AS AD")
    table.lay(f"{FLOP} / / AS AD . . 3C 4D")
    assert (board(table), len(table.view["found"]["pairs"])) == (FLOP, 2)
    assert table.screens[0] == ["Ann        3C 4D", "Bob        AS AD"]
    for _ in range(2):
        table.press(LEFT)
    for count in (4, 5):
        table.lay(f"{' '.join(BOARD.split()[:count])} / / AS AD . . 3C 4D")
    assert (board(table), table.screens[0][0]) == (BOARD, "#Bob")
