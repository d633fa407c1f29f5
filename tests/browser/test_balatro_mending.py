"""Undo, Correct and the helps on the page, and what it offers to press."""

import pytest
from playwright.sync_api import expect

from tests.browser.balatro import hand_of, show_hand, sit, standing, tap_cards
from tests.support.balatro import ROYAL, Table, consumable, joker

pytestmark = pytest.mark.slow

HAND = "KH KD KS 2D 3C 7S 9H JD"


def test_a_correction_after_a_draw_and_a_discard_names_the_cards_to_move(phone):
    sit(phone, Table(blind=9))
    show_hand(phone, HAND)
    tap_cards(phone, "KH KS")
    phone.tap("Play hand")
    phone.sees("Draw 2")
    show_hand(phone, "4C 5C")
    tap_cards(phone, "2D")
    phone.tap("Discard (3)")
    phone.sees("Draw 1")
    phone.tap("Correct hand")
    phone.field.fill("KH KD")
    phone.confirm()
    phone.sees("Take back K♠")
    phone.sees("Lay down K♦ with the played cards")
    show_hand(phone, "6C")
    assert hand_of(phone) == "KS 3C 7S 9H JD 4C 5C 6C"
    phone.tap("Undo discard")
    phone.sees("Put 6♣ back on top of the pile")
    phone.check_layout()


def test_a_wrong_purchase_is_undone(phone):
    table = Table(deck=None, money=20)
    shop = table("play", ROYAL)
    sit(phone, table)
    phone.press(phone.page.locator(".bal-offer button").first)
    phone.tap("Undo purchase")
    phone.sees("is not bought after all")
    assert standing(phone, "money", "jokers") == [shop["money"], []]
    expect(phone.button("Undo hand")).to_be_visible()


def test_the_hint_makes_no_promise_against_the_hook(phone):
    sit(phone, Table(["Shoot the Moon"], boss="The Hook", seed="H1", later={"hands": 1, "target": 600}))
    show_hand(phone, "AH AD QS QC 7S 8D 2H 4S")
    phone.tap("Hint")
    phone.sees("points or more. You need 600.")


def test_selling_luchador_beats_the_wall(phone):
    sit(phone, Table(["Luchador"], boss="The Wall", later={"ante_base": 300, "target": 1200, "score": 1080}))
    phone.tap("Luchador", "Sell for $2")
    phone.sees("The Wall beaten with 1,080")
    expect(phone.button("Undo sale")).to_be_visible()


def test_the_bell_lets_no_choice_be_previewed_or_played_without_its_card(phone):
    sit(phone, Table(boss="Cerulean Bell"))
    show_hand(phone, HAND)
    (forced,) = standing(phone, "forced")
    tap_cards(phone, next(card for card in HAND.split() if card != forced))
    phone.sees("The boss wants")
    expect(phone.button("Play hand")).to_be_disabled()
    tap_cards(phone, forced)
    expect(phone.page.locator(".outlook .bal-product")).to_be_visible()


def test_a_tarot_is_used_on_a_card_that_the_deck_holds_twice(phone):
    table = Table(consumables=["The Empress"], blind=9)
    table("play", "KH"), table("hold", HAND, duplicates=True)
    sit(phone, table)
    tap_cards(phone, "KH")
    phone.tap("The Empress", "Use on K♥")
    phone.sees("K♥ is now K♥ mult")


def test_the_shop_has_no_button_that_can_only_be_refused(phone):
    table = Table(["Joker", "Banner", "Bull", "Hack", "Egg"], money=30)
    table("play", ROYAL)
    table.set(offers=[joker("Baron"), consumable("The Fool"), consumable("Sigil")])
    sit(phone, table)
    phone.sees("no room: sell one first")
    expect(phone.page.locator(".bal-offer button")).to_have_text(["Buy $3", "Buy $4"])


def test_names_and_stickers_can_be_read(phone):
    names = ["Constellation", "Smeared Joker", "Superposition", "Delayed Gratification", "Photograph"]
    table = Table(
        [joker(name, rental=True, perishable=3) for name in names], ["The Hierophant", "Temperance"]
    )
    sit(phone, table)
    expect(phone.page.locator(".bal-stickers").first.locator("b")).to_have_text(["rent", "3 left"])
    labels = phone.page.locator(".bal-tile small").evaluate_all(
        """(labels) => labels.map((one) =>
            [parseFloat(getComputedStyle(one).fontSize), one.offsetWidth <= one.parentNode.offsetWidth])"""
    )
    assert [(size >= 11, fits) for size, fits in labels] == [(True, True)] * 7
