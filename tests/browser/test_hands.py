"""Entering, checking and correcting a hand. Readings are scripted; the games are the board's own."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import reading

pytestmark = pytest.mark.slow


def test_a_hand_is_tapped_in_with_rank_and_suit_in_either_order(phone):
    phone.tap("Pick cards")
    expect(phone.button("Score")).to_be_disabled()
    phone.tap("10", "hearts", "clubs", "10", "Score")
    phone.sees_cards("TH TC")
    phone.sees_total(60)


def test_a_scored_photo_is_corrected_by_tapping_its_outline(phone):
    phone.script_reader(reading("KH QD 5S 5C QS"))
    phone.upload()
    phone.sees_total(108)
    phone.page.locator(".mark").first.tap()
    phone.tap("Q", "Done", "Score")
    phone.sees("full house")
    expect(phone.page.locator(".mark")).to_have_text(["Q♥", "Q♦", "5♠", "5♣", "Q♠"])


def test_cards_are_added_removed_and_moved(phone):
    phone.script_reader(reading("KH QD 5S", advice=["missed"]))
    phone.upload()
    phone.sees("went unread")
    assert not phone.plays()
    phone.tap("Add a card", "5", "clubs")
    phone.tap("queen of diamonds", "Remove")
    phone.tap("king of hearts", "Move right", "Score")
    phone.sees_total(40)
    assert [play["cards"] for play in phone.plays()] == [["5S", "KH", "5C"]]
    expect(phone.button("Learn")).to_have_count(0)


def test_more_than_five_asks_which_and_keeps_the_table_order(phone):
    phone.script_reader(reading("2C 9H 9S 4D KD 9D AS", rows=[5, 2]))
    phone.upload()
    phone.sees("7 cards: which do you play?")
    phone.tap("9 of diamonds", "ace of spades", "9 of spades", "9 of hearts", "2 of clubs", "4 of diamonds")
    expect(phone.button("Score")).to_be_disabled()
    phone.tap("4 of diamonds", "Score")
    phone.sees("three of a kind")
    assert [(play["cards"], play["rows"]) for play in phone.plays()] == [
        (["2C", "9H", "9S", "9D", "AS"], [3, 2])
    ]


def test_every_doubt_needs_an_answer(phone):
    doubts = {
        0: ("unsure", "KH KD QH"),
        1: ("unread", ""),
        2: ("cut off", ""),
        3: ("twice", "5C 5S"),
        4: ("twice", ""),
    }
    phone.script_reader(reading("KH ?? ?? 5C 5C", doubts=doubts, advice=["glare", "cut off"]))
    phone.upload()
    phone.sees("Glare hides")
    expect(phone.page.locator(".mark.doubt")).to_have_count(5)
    for question, answer, then in [
        ("Card 1 is hard to read", "king of diamonds", []),
        ("Card 2 could not be read", "Name it", ["K", "spades", "Done"]),
        ("Card 3 is cut off by the frame", "Remove", []),
        ("Card 3 was read twice", "5 of spades", []),
    ]:
        expect(phone.button("Score")).to_be_disabled()
        phone.page.get_by_role("group", name=question).get_by_role("button", name=answer).tap()
        phone.tap(*then)
    assert not phone.plays()
    phone.tap("Score")
    phone.sees_cards("KD KS 5S 5C")
    phone.sees_total(112)


def test_a_double_tap_does_not_answer_the_next_doubt(phone):
    phone.script_reader(reading("KH QD", doubts={0: ("unsure", "KH KD"), 1: ("unsure", "QD QH")}))
    phone.upload()
    phone.button("king of diamonds").dblclick()
    phone.sees("Check the marked card first")


def test_no_cards_says_what_to_try(phone):
    for code, words in {"dark": "too dark", "far": "too far", "blurred": "Hold still"}.items():
        phone.script_reader(reading("", advice=[code]))
        phone.upload()
        phone.sees(words)
        phone.sees("Lay the cards face up")
    phone.enter_cards("AS")
    phone.sees_total(19)


def test_a_reload_keeps_the_photo_and_the_corrections(phone):
    phone.script_reader(reading("KH QD 5S", doubts={0: ("unsure", "KH QH"), 2: ("unsure", "5S 5C")}))
    phone.upload()
    phone.tap("queen of hearts")
    phone.open()
    phone.sees_cards("QH QD 5S")
    expect(phone.page.locator(".mark")).to_have_count(3)
    phone.tap("5 of clubs", "Score")
    phone.sees_total(68)
    phone.open()
    phone.sees_total(68)
    assert len(phone.plays()) == 1


def test_back_leaves_the_editor_and_not_the_page(phone):
    phone.tap("Pick cards", "A", "spades")
    phone.page.go_back()
    phone.sees("Show me your hand")
    phone.open()
    phone.sees("Show me your hand")


def test_a_double_tap_plays_once_and_presses_nothing_else(phone):
    phone.tap("Pick cards", "A", "spades")
    phone.button("Score").dblclick()
    phone.sees_total(19)
    assert len(phone.plays()) == 1


def test_a_refusal_keeps_the_cards_and_shows_its_words_as_text(phone):
    phone.script_reader(reading("KH KD"))
    phone.page.route(
        "**/act", lambda route: route.fulfill(status=400, json={"error": "no <i>kings</i>"}), times=1
    )
    phone.upload()
    expect(phone.page.get_by_role("alert")).to_have_text("No <i>kings</i>.")
    phone.tap("Score")
    phone.sees_total(72)
