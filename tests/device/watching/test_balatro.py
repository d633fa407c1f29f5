import pytest

from picopoker.cards import parse
from picopoker.errors import InputError
from picopoker.games.balatro.rules.ledger import GLASS_CARD, STEEL_CARD
from picopoker.screens import LEFT, RIGHT

HAND, HELD = "KH QD 5S 5C QH", "2S 3D 9C"


@pytest.fixture
def table(watched):
    table = watched("balatro")
    table.act("new", seed="WATCH", deck="red")
    table.act("next_blind")
    return table


def run_of(table):
    return table.play.open().state.run


def test_cards_are_previewed_and_only_a_button_plays_them_once(table):
    table.lay(HAND)
    table.wait(30)
    left, right = table.screens
    assert (left[0], right[:2], right[-1]) == ("#TWO PAIR", ["50 x 2", "#100"], "<Discard   Play>")
    assert (table.moves, table.play.offered_screens().leds) == ([], 0b11110)
    table.press(RIGHT)
    table.lay(HAND)
    table.press(RIGHT)
    assert (table.moves, run_of(table).score, table.frames) == ([("play", HAND)], 100, 3)


def test_the_other_button_discards_those_cards(table):
    table.lay("2S 3D")
    table.press(LEFT)
    assert (run_of(table).discarded, run_of(table).discards_used) == ("2S3D", 1)


@pytest.mark.parametrize("button", [LEFT, RIGHT])
def test_a_press_as_the_last_card_is_laid_plays_no_half_hand(table, button):
    table.lay("KH QD 5S 5C")
    table.move()
    table.press(button)
    table.rest(HAND)
    assert (table.moves, run_of(table).discards_used, table.told["cards"]) == ([], 0, HAND.split())


def test_a_press_before_the_first_preview_discards_nothing_unseen(table):
    table.move()
    table.press(LEFT)
    table.rest("2S 3D")
    assert run_of(table).discards_used == 0


@pytest.mark.parametrize(("seconds", "moves"), [(2, [("play", HAND)]), (20, [])])
def test_a_press_by_an_arm_in_the_picture_counts_if_the_same_cards_are_soon_seen(table, seconds, moves):
    table.lay(HAND)
    table.move()
    table.press(RIGHT)
    table.wait(seconds)
    assert (table.moves, table.stage.messages[0].left) == ([], ["#Wait"])
    table.rest("KD! QD 5S 5C QH", HAND)
    assert table.moves == moves


def test_a_press_after_the_camera_is_lost_plays_nothing(table):
    table.lay(HAND)
    for _ in range(25):
        table.routes.tick()
    table.press(RIGHT)
    assert table.moves == []


def test_a_held_row_counts_and_changed_cards_are_named(table):
    five, two = parse("5S 2S")
    run_of(table).ledger[two] |= STEEL_CARD
    run_of(table).ledger[five] = parse("KS")[0] | GLASS_CARD
    table.lay(HAND)
    assert "row below" in table.told["line"]
    table.lay(f"{HAND} / {HELD}")
    left, right = table.screens
    assert (left[2:], right[0]) == (["5S: KS glass", "2S: steel"], "60 x 6")
    table.press(RIGHT)
    assert (run_of(table).cleared[0], table.view["last"]["total"]) == ("2S3D9C", 360)


def test_the_row_that_was_held_is_not_offered_as_the_next_play(table):
    table.lay(f"{HAND} / {HELD}")
    table.press(RIGHT)
    table.lay(f"/ {HELD}")
    assert table.told["buttons"] == ["", ""]
    table.lay(f"{HAND} / / 9C 9D")
    assert table.told["cards"] == ["9C", "9D"]


def test_a_held_row_that_is_short_of_a_card_offers_nothing(table):
    table.lay(f"{HAND} / 2S 3D")
    assert (table.told["buttons"], "all 8. There are 7" in table.told["line"]) == (["", ""], True)


def test_the_whole_hand_in_a_row_is_noted_once(table):
    for _ in range(2):
        table.lay(f"{HAND} {HELD}")
    assert table.moves == [("hold", f"{HAND} {HELD}")]


def test_an_undo_brings_the_preview_back_with_no_frame(table):
    table.lay(HAND)
    table.press(RIGHT)
    frames = table.frames
    table.act("undo")
    assert (table.told["buttons"], table.frames) == (["Discard", "Play"], frames)


def test_with_the_preview_off_no_score_is_given_away(table):
    table.act("helps", preview=False)
    table.lay(HAND)
    assert "100" not in str([table.screens, table.told["line"]])
    assert table.told["buttons"][RIGHT] == "Play"


def test_an_unsure_hand_is_a_question_with_both_answers(table):
    table.lay("KH! QD 5S 5C QH")
    assert (table.told["asks"], table.told["buttons"]) == (True, ["Discard", "Play"])


def test_a_phone_may_press_but_only_on_the_offer_that_it_saw(table):
    table.lay(HAND)
    offer = table.told["id"]
    table.report(press=RIGHT, id=offer)
    table.lay("9C 9D")
    with pytest.raises(InputError, match="no longer"):
        table.report(press=RIGHT, id=offer)
    assert table.moves == [("play", HAND)]


def test_outside_a_round_no_frame_is_wanted_and_the_buttons_are_the_menu_s(watched):
    table = watched("balatro")
    table.act("new", seed="WATCH", deck="red")
    table.lay(HAND)
    assert table.frames == 0
    table.press(LEFT)
    table.press(RIGHT)
    assert table.told["cards"] == HAND.split()
