"""Slips of the thumb, bad photos and lost links cost the player nothing."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.phone import reading
from tests.support.pictures import LABELS

LABELS_OFF_THEIR_CARDS = """() => [...document.querySelectorAll("figure .mark")].filter((mark) => {
    const { e: x, f: y } = mark.transform.baseVal.consolidate().matrix;
    const cards = [...document.querySelectorAll("figure polygon")];
    const under = cards.filter((one) => one.isPointInFill({ x, y }));
    return under.length !== 1 || under[0].dataset.position !== mark.dataset.position;
}).map((mark) => mark.textContent)"""


def test_a_double_tap_on_a_suit_does_not_shift_the_cards_after_it(phone):
    phone.tap("Pick cards", "K", "hearts", "hearts", "Q", "spades", "5", "clubs")
    phone.sees_cards("KH QS 5C")


def test_a_card_typed_in_front_joins_the_choice_and_its_neighbour_does_not(phone):
    phone.type_cards("AS 2S 3S 4S 5S 6S")
    phone.tap("2 of spades", "3 of spades")
    phone.field.press("Home")
    phone.field.press_sequentially("KD ")
    phone.sees("Chosen: K♦ 2♠ 3♠")
    for _ in "KD ":
        phone.field.press("Backspace")
    phone.sees("Chosen: 2♠ 3♠")


def test_a_misspelt_suit_is_blamed_and_not_its_rank(phone):
    phone.type_cards("KH 5 of harts")
    phone.sees("“5 harts” is not a card")


@pytest.mark.parametrize("count", [15, 25])
def test_each_label_of_a_full_table_is_on_its_own_card(phone, count):
    if count == 25:
        phone.upload(LABELS["full-table"].photo)
    else:
        phone.script_reader(reading(" ".join(LABELS["full-table"].cards[:count]), rows=[5] * 3))
        phone.upload()
    expect(phone.page.locator("figure .mark")).to_have_count(count)
    assert phone.page.evaluate(LABELS_OFF_THEIR_CARDS) == []


def test_no_label_of_a_fan_covers_another(phone):
    phone.upload(LABELS["thirteen-in-a-fan"].photo)
    expect(phone.page.locator("figure .mark:not(.aside)")).to_have_count(13)
    boxes = [label.bounding_box() for label in phone.page.locator("figure .mark rect").all()]
    for one, other in itertools.combinations(boxes, 2):
        assert abs(one["x"] - other["x"]) > one["width"] - 2 or abs(one["y"] - other["y"]) > one["height"] - 2


@pytest.mark.parametrize("fault", ["no cards", "no photo", "back"])
def test_a_retake_that_fails_keeps_the_chosen_cards(phone, fault):
    phone.script_reader(reading("AS 2S 3S 4S 5S 6S"))
    phone.upload()
    phone.tap("2 of spades", "3 of spades")
    phone.script_reader(reading("", advice=["no cards"]))
    if fault == "back":
        held = phone.hold("/photo")
        phone.upload(source="Retake")
        phone.wait_until(lambda: held.routes)
        phone.back()
        held.release()
    else:
        phone.upload(*([b"not a picture"] if fault == "no photo" else []), source="Retake")
        phone.sees("Your cards are still here")
    expect(phone.button("Score")).to_be_enabled()
    phone.reload()
    phone.sees("Chosen: 2♠ 3♠")


def test_a_lost_board_is_named_once_in_a_lesson_too(phone):
    phone.tap("Settings", "Teach it your deck")
    phone.page.context.set_offline(True)
    phone.upload()
    expect(phone.button("Send it again")).to_be_visible()
    for _ in range(3):
        with phone.page.expect_event("requestfailed"):
            phone.catch_up()
    phone.page.wait_for_timeout(100)
    expect(phone.page.get_by_text("Cannot reach the board")).to_have_count(1, timeout=1)
