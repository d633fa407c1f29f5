"""What the player chose is what gets scored, whatever is added, removed or retyped on the way."""

import pytest
from playwright.sync_api import expect

from picopoker.cards import name, parse
from tests.browser.phone import reading
from tests.device.test_cards import SPELLINGS


def test_removing_a_card_until_all_would_fit_keeps_the_choice(phone):
    phone.script_reader(reading("AS ?? 5D 6H 6S TD", doubts={1: ("unread", "")}, advice=["missed"]))
    phone.upload()
    phone.tap("5 of diamonds", "6 of hearts", "10 of diamonds", "Remove")
    phone.sees("Chosen: 5♦ 6♥ 10♦")
    phone.tap("Score")
    phone.sees_total(15)


def test_removing_a_played_card_does_not_play_the_one_left_out(phone):
    phone.script_reader(reading("AC 7H 2C 5S 2D JH"))
    phone.upload()
    phone.tap("7 of hearts", "2 of clubs", "5 of spades", "2 of diamonds", "jack of hearts", "Score")
    phone.sees_total(28)
    phone.tap("Correct this hand", "Edit card 5", "Remove", "Score")
    phone.sees_total(16)


def test_a_card_added_to_a_choice_is_played(phone):
    phone.script_reader(reading("3D 4S TC QC 3C 9H KD"))
    phone.upload()
    phone.tap("3 of diamonds", "3 of clubs", "Score")
    phone.sees_total(32)
    phone.tap("Correct this hand", "Add a card", "3", "hearts", "Score")
    phone.sees_total(117)


def test_the_keypad_loses_nothing_that_was_typed(phone):
    phone.type_cards("KH XX QD 5S")
    phone.sees("“XX” is not a card")
    phone.tap("2", "clubs")
    expect(phone.field).to_have_value("KH XX QD 5S 2C")
    expect(phone.button("Score")).to_be_disabled()
    phone.tap("unread card", "K", "spades", "Done", "Score")
    phone.sees_cards("KH KS QD 5S 2C")
    phone.sees_total(72)


def test_cards_are_typed_key_by_key(phone):
    phone.tap("Pick cards")
    phone.field.press_sequentially("Ah 10d ace of spades\n")
    phone.sees_total(76)


@pytest.mark.slow
def test_retyping_keeps_the_choice(phone):
    phone.type_cards("AS 2H 9C 9D KH QS")
    phone.tap("9 of clubs", "9 of diamonds")
    phone.field.press("End")
    for _ in " QS":
        phone.field.press("Backspace")
    phone.sees_cards("AS 2H 9C 9D KH")
    phone.sees("Chosen: 9♣ 9♦")
    phone.tap("Score")
    phone.sees_total(56)


@pytest.mark.slow
def test_typing_takes_what_the_board_takes(phone):
    phone.tap("Pick cards")
    for text in [*(text for text in SPELLINGS if isinstance(text, str)), "A♠K❤ 2♢-3♧", "KHQ D"]:
        phone.field.fill(text)
        phone.sees_cards(" ".join(name(card) for card in parse(text)))
        expect(phone.button("Score")).to_be_enabled()
    for text, problem in [("KH <i>1X", "“i” is not a card"), ("KH Q", "“Q”"), ("2S" * 26, "At most 25")]:
        phone.field.fill(text)
        phone.sees(problem)
        expect(phone.button("Score")).to_be_disabled()
    phone.field.fill("khqd5s5cqh")
    phone.field.press("Enter")
    phone.sees_total(108)


@pytest.mark.slow
def test_a_card_tapped_while_the_board_answers_is_not_taken_as_played(phone):
    phone.script_reader(reading("AC 7H 2C 5S 2D JH"))
    phone.upload()
    held = phone.hold("/act")
    phone.tap("7 of hearts", "Score", "ace of clubs")
    held.release()
    phone.sees_total(12)
    phone.tap("Correct this hand")
    expect(phone.page.get_by_role("status")).to_have_text("Chosen: 7♥")
