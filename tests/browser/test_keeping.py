"""Nothing is lost to a reload, to Back, or to a visit to another game."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import reading

pytestmark = pytest.mark.slow


def test_a_reload_keeps_the_outlined_photo_and_its_unplayed_cards(phone):
    phone.script_reader(reading("3D 4S TC QC 3C 9H KD"))
    phone.upload()
    phone.tap("3 of diamonds", "3 of clubs", "Score")
    phone.sees_total(32)
    phone.reload()
    expect(phone.page.locator(".mark")).to_have_text(["3♦", "3♣"])
    assert (
        phone.page.evaluate(
            """async () => {
            const photo = Object.assign(new Image(), { src: document.querySelector("image").href.baseVal });
            return photo.decode().then(() => photo.width);
        }"""
        )
        == 640
    )
    phone.tap("Correct this hand")
    phone.sees_cards("3D 4S TC QC 3C 9H KD")
    phone.sees("Chosen: 3♦ 3♣")


def test_a_reload_keeps_a_choice_though_another_phone_has_played(phone):
    phone.type_cards("AS 2H 9C 9D KH QS")
    phone.tap("9 of clubs", "9 of diamonds")
    phone.board.post("/hand", "2S")
    phone.reload()
    phone.sees("Chosen: 9♣ 9♦")
    phone.tap("Score")
    phone.sees_total(56)


def test_back_closes_one_layer_at_a_time(phone):
    phone.tap("Settings")
    phone.sees("Pace of the show")
    phone.back()
    phone.sees_no("Pace of the show")
    phone.script_reader(reading("KH QD 5S", doubts={0: ("unsure", "KH QH")}))
    phone.upload()
    phone.tap("queen of hearts", "5 of spades")
    phone.sees("Card 3")
    phone.back()
    phone.sees_no("Card 3")
    phone.sees_cards("QH QD 5S")
    phone.back()
    phone.sees("Show me your hand")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_closed_layers_and_reloads_leave_no_dead_steps_for_back(phone):
    phone.tap("Settings", "Close")
    phone.enter_cards("AS")
    phone.sees_total(19)
    phone.tap("Correct this hand", "ace of spades")
    phone.reload()
    phone.sees("Tap a card to change")
    phone.page.wait_for_function("history.state?.layers === 1")
    phone.back()
    phone.sees_total(19)
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_classic_keeps_its_hand_over_a_visit_to_another_game(phone):
    phone.script_reader(reading("KH KD"))
    phone.upload()
    phone.sees_total(72)
    phone.choose_game("Balatro")
    phone.choose_game("Classic")
    phone.sees_total(72)
    expect(phone.page.locator(".mark")).to_have_text(["K♥", "K♦"])


def test_a_reload_during_a_photo_says_that_it_was_not_read(phone):
    phone.hold("/photo")
    phone.upload()
    phone.sees("Reading")
    phone.reload()
    phone.sees("That photo was not read")


def test_without_storage_a_hand_is_still_chosen_and_corrected(phone):
    phone.page.add_init_script(
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('denied'); } })"
    )
    phone.reload()
    phone.script_reader(reading("3D 4S TC QC 3C 9H KD"))
    phone.upload()
    phone.tap("3 of diamonds", "Score", "Correct this hand", "3 of clubs", "Score")
    phone.sees_total(32)
