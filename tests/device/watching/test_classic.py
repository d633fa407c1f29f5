import asyncio

import pytest

from picopoker.errors import InputError
from tests.support.watching import reading, scored

HAND, OTHER = "KH QD 5S 5C QH", "2S 3S 4S 7S 9S"


@pytest.fixture
def table(watched):
    return watched("classic")


def test_a_hand_scores_at_once_from_one_frame_and_then_a_still_table_is_left_alone(table):
    table.lay(HAND)
    assert (scored(table), table.frames) == ([HAND], 1)
    table.wait(60)
    assert (scored(table), table.frames) == ([HAND], 1)


def test_the_page_is_told_that_only_a_watched_hand_is_counted_with_no_pause(table):
    table.lay(HAND)
    table.play.set_down()
    assert table.view["name_ms"] == 0
    asyncio.run(table.play.act("play", {"cards": OTHER}))
    assert table.view["name_ms"] == 700


@pytest.mark.parametrize("under_the_arm", [HAND, "KH QD . . QH", "", ". . KH QD 5S 5C QH", "QH 5C 5S / KH"])
def test_it_scores_once_whatever_passes_over_it_and_however_it_is_picked_up(table, under_the_arm):
    for layout in (HAND, under_the_arm, HAND, "KH QD 5S 5C", "KH QD", "", "/ / . 5S"):
        table.lay(layout)
        table.wait(5)
    assert scored(table) == [HAND]


def test_cards_laid_one_by_one_score_as_one_hand(table):
    for count in range(1, 6):
        table.lay(" ".join(HAND.split()[:count]))
        table.wait(1)
    assert scored(table) == [HAND]


def test_a_short_hand_scores_once_a_later_frame_agrees(table):
    table.lay("AS AD")
    assert scored(table) == []
    table.wait(2)
    assert (scored(table), table.frames) == (["AS AD"], 2)


def test_a_card_that_only_the_first_frame_missed_is_in_the_hand(table):
    table.lay("KH QD 5S 5C", HAND)
    table.wait(2)
    assert scored(table) == [HAND]


@pytest.mark.parametrize(
    ("first", "then", "hand"),
    [
        (HAND, f"{HAND} / {OTHER}", OTHER),
        (HAND, f"{OTHER} / . . . KH", OTHER),
        (HAND, "KH QD 2S 3S QH", "KH QD 2S 3S QH"),
        (HAND, f"{HAND} / 2S 3S", "2S 3S"),
        ("AS AD", "AS AD 2S / 3S 4S", "AS AD 2S 3S 4S"),
        ("AS AD", "2S 3S 4S / AS AD", "2S 3S 4S"),
        ("AS AD", "AS AD . . 2S 3S", "2S 3S"),
    ],
)
def test_played_cards_count_again_only_if_the_hand_is_built_on_them(table, first, then, hand):
    for layout in (first, then):
        table.lay(layout)
        table.wait(2)
    assert scored(table) == [first, hand]


def test_a_card_may_come_again_after_a_shuffle(table):
    for layout in (HAND, "", "2S 3S 4S / 7S . . KH"):
        table.lay(layout)
    assert scored(table) == [HAND, "2S 3S 4S 7S KH"]


def test_an_unsure_reading_is_tried_again_before_anyone_is_asked(table):
    table.lay("KD! QD 5S 5C QH", HAND)
    assert (scored(table), table.told["asks"]) == ([HAND], False)


@pytest.mark.parametrize(
    "frame",
    [reading("KH! QD 5S 5C QH"), reading(HAND, ["missed"]), reading(HAND, unexplained=[[400, 0, 25]])],
)
def test_a_doubt_that_stays_is_a_question_which_a_button_answers(table, frame):
    table.lay(frame)
    table.wait(10)
    left, right = table.screens
    assert (scored(table), table.told["asks"], table.told["wanted"]) == ([], True, False)
    assert (left[0], right[-1].strip()) == ("#Is it", "Yes>")
    table.press(1)
    assert (scored(table), table.told["asks"]) == ([HAND], False)


def test_an_unread_card_cannot_be_agreed_to(table):
    table.lay("KH ?? 5S 5C QH")
    assert (table.told["asks"], table.told["buttons"]) == (True, ["", ""])
    table.press(1)
    assert scored(table) == []


def test_a_question_that_the_phone_has_answered_is_not_asked_again(table):
    table.lay("KD! QD 5S 5C QH")
    table.act("play", cards=HAND)
    table.lay("KD! QD 5S 5C QH")
    assert (table.told["asks"], scored(table)) == (False, [])


def test_a_doubt_among_the_played_cards_holds_up_nothing(table):
    table.lay(HAND)
    table.lay(reading(f"KH! QD 5S / / / {OTHER}", unexplained=[[240, 0, 25]]))
    assert scored(table) == [HAND, OTHER]


def test_six_cards_are_named_as_too_many(table):
    table.lay(HAND + " 2S")
    assert (scored(table), table.screens[0]) == ([], ["#6 cards"])


def test_a_frame_of_a_picture_that_has_gone_is_ignored(table):
    table.move()
    table.routes.see({"watcher": "phone", "picture": table.picture - 1}, reading(HAND))
    table.report()
    assert (scored(table), table.told["wanted"]) == ([], True)


def test_a_silent_camera_is_named_and_then_resumes_without_scoring_again(table):
    table.lay(HAND)
    for _ in range(25):
        table.routes.tick()
    assert (table.told, table.screens[0][0]) == (None, "#Camera")
    table.lay(HAND)
    assert (scored(table), table.screens[0][0]) == ([HAND], "#TWO PAIR")


def test_a_covered_camera_is_named_and_no_frame_is_wanted(table):
    table.report(trouble="covered")
    assert ("covered" in table.told["line"], table.told["wanted"]) == (True, False)
    table.report()
    assert (table.told["line"], table.told["wanted"]) == ("", True)


def test_one_phone_watches_at_a_time(table):
    table.lay("")
    with pytest.raises(InputError, match="Another phone"):
        table.report(watcher="other")
    table.report(watcher="other", stop=True)
    assert table.told
    table.report(stop=True)
    table.report(watcher="other")
    assert table.told["wanted"]


@pytest.mark.parametrize(
    "bad", [{"watcher": 3}, {"watcher": "x" * 41}, {"picture": "1"}, {"trouble": "rain"}, {"press": 2}]
)
def test_a_bad_report_names_its_field(table, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        table.report(**bad)
