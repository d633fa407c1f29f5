"""Every screen of the shell, on small phones, on their sides and with large text."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import TABLE_OF_25, outline_at, reading

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("width", "height", "text_percent"), [(320, 568, 100), (375, 553, 100), (667, 331, 100), (320, 568, 150)]
)
def test_every_screen_fits_and_names_its_controls(phone, width, height, text_percent):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.add_style_tag(content=f"html {{ font-size: {text_percent}% }}")
    phone.check_layout()

    phone.script_reader(reading("KH QD 5S 5C QH"))
    phone.upload()
    phone.sees_total(108)
    phone.sees_whole(phone.page.locator(".total"))
    phone.check_layout()
    phone.tap("Settings")
    phone.sees("Last photo")
    phone.check_layout()
    phone.tap("Close")

    phone.script_reader(reading("2C 9H 9S 4D KD TD AS", doubts={5: ("unsure", "TD TH QD")}))
    phone.upload()
    phone.sees("which do you play?")
    phone.check_layout()
    phone.tap("Edit card 6")
    phone.sees_whole(phone.button("Done"))
    phone.check_layout()
    phone.tap("Done")

    more = {"letters": ["french", "dutch"], "jokers": [outline_at(4)]}
    phone.script_reader(reading("JH 4C", doubts={0: ("letters", "JH QH")}, **more))
    phone.upload()
    phone.sees_whole(phone.button("Queen (Dutch)"))
    phone.check_layout()

    phone.script_reader(reading(TABLE_OF_25, rows=[5] * 5))
    phone.upload()
    phone.sees("25 cards")
    phone.check_layout()
    if text_percent == 100:
        phone.sees_whole(phone.button("queen of hearts"))
    phone.back()

    phone.type_cards("KH XX QD")
    phone.sees_whole(phone.page.get_by_text("is not a card"))
    phone.check_layout()


def test_a_lost_board_is_named_once(phone):
    phone.page.context.set_offline(True)
    phone.sees("Cannot reach the board")
    with phone.page.expect_event("requestfailed", lambda request: request.url.endswith("/game")):
        phone.tap("Balatro")
    expect(phone.page.get_by_role("alert")).to_have_count(1)
    expect(phone.page.get_by_text("Cannot reach the board")).to_have_count(1)


def test_a_refusal_writes_cards_as_they_are_printed(phone):
    refusal = {"error": "TS and AH are gone", "code": "gone"}
    phone.page.route("**/act", lambda route: route.fulfill(status=400, json=refusal))
    phone.enter_cards("TS AH")
    expect(phone.page.get_by_role("alert")).to_have_text("10♠ and A♥ are gone.")
