"""Balatro's short game on the page, and what both games share."""

import pytest
from playwright.sync_api import expect

from tests.browser.balatro import chosen, hand_of, sit, standing, tap_cards
from tests.browser.phone import reading
from tests.support.balatro import ROYAL, Table

pytestmark = pytest.mark.slow


def test_a_run_from_its_seed_to_its_end(phone):
    page = phone.page

    def choose(name):
        phone.tap(name)
        expect(page.locator("dialog")).to_have_count(0)

    def has_scored(text):
        expect(page.locator(".bal-score")).to_have_text(text)

    phone.choose_game("Balatro")
    phone.tap("New run")
    page.get_by_label("Seed").press_sequentially("pico 7")
    choose("Start")

    phone.tap("Discard (3)")
    phone.enter_cards("KH QD 5S 5C QC")
    has_scored("100")
    phone.tap("Correct hand")
    page.get_by_label("Type the cards").fill("KH QD 5S 5C 2C")
    phone.tap("Score again")
    has_scored("40")

    phone.enter_cards("KH")
    phone.sees("K♥ was already played this round")
    choose("Check the cards")
    phone.tap("Back", "Hint")
    phone.enter_cards("2S 9S 4S JS 8S 7D 7H AC")
    phone.sees("272 points. That beats the blind.")
    phone.tap("Play hand")
    phone.sees("Small Blind beaten with 312")

    page.locator(".bal-offer", has_text="Fibonacci").get_by_role("button").tap()
    expect(page.locator(".bal-purse")).to_have_text("$1")
    expect(phone.button("Reroll $5")).to_be_disabled()
    phone.tap("Next: Big Blind, 450")

    phone.set_pace(20)
    phone.board.forget()
    phone.enter_cards("4D 8H")
    has_scored("117")
    phone.board.wait_for_text("Fibonacci +8 mult")
    phone.set_pace(0)
    phone.open()
    phone.tap("Steps")
    expect(page.locator("dialog tr")).to_have_text(
        ["Level 1 high card5 × 1", "8♥+8 chips13 × 1", "8♥ · Fibonacci+8 mult13 × 9", "Total117"]
    )

    phone.tap("Close", "Fibonacci")
    choose("Sell for $4")
    for card, score in (("2S", "124"), ("3S", "132")):
        phone.enter_cards(card)
        has_scored(score)
    phone.enter_cards("4S")
    phone.sees("141 of 450 against Big Blind in ante 1")
    phone.tap("Undo hand")
    has_scored("132")
    phone.enter_cards("5S")
    phone.sees("Run over")
    expect(page.get_by_role("row", name="PICO7")).to_have_text("PICO7 Short game1272")
    phone.board.wait_for_text("RUN OVER")


def test_each_repeated_card_is_named(phone):
    sit(phone, Table(deck=None))
    phone.script_reader(reading("KH QD 5S 5C TH"))
    phone.upload()
    phone.sees("Correct hand")
    phone.upload()
    expect(phone.page.locator("dialog")).to_contain_text("K♥ Q♦ 5♠ 5♣ 10♥ were already played")
    assert standing(phone, "hands") == [3]
    phone.tap("My deck has two of each: go on")
    expect(phone.page.locator(".bal-score")).to_have_text("80")


def test_a_hint_shows_the_cards_that_were_read_and_survives_a_reload(phone):
    sit(phone, Table(deck=None))
    phone.script_reader(reading("2S 9S 4S JS 8S 7D 7H AC"))
    phone.tap("Hint")
    phone.upload()
    for _ in range(2):
        phone.sees("272 points")
        assert hand_of(phone) == "2S 9S 4S JS 8S 7D 7H AC"
        assert sorted(chosen(phone)) == ["2S", "4S", "8S", "9S", "JS"]
        expect(phone.page.locator("figure .mark")).to_have_count(8)
        phone.reload()
    tap_cards(phone, "JS")
    phone.reload()
    assert sorted(chosen(phone)) == ["2S", "4S", "8S", "9S"]


@pytest.mark.parametrize("deck", [None, "Red Deck"])
def test_the_pillars_cards_are_listed_once_each_in_order_and_in_colour(phone, deck):
    sit(phone, Table(deck=deck, boss="The Pillar", ante_played="2HTS2HAHKC3DAS"))
    expect(phone.page.locator(".bal-rule .word")).to_have_text(["A♠", "10♠", "A♥", "2♥", "K♣", "3♦"])
    expect(phone.page.locator(".bal-rule .word.red")).to_have_text(["A♥", "2♥", "3♦"])


def test_the_boss_names_the_hands_that_it_applies_to(phone):
    table = Table(boss="The Mouth")
    table("play", "2H 2S")
    sit(phone, table)
    phone.sees("Only your first hand type counts. Allowed: pair")


def test_jokers_are_moved_by_the_tip_or_by_hand_and_sold(phone):
    table = Table(["The Duo", "Joker", "Banner"], deck=None)
    table("play", ROYAL)
    sit(phone, table)
    tiles = phone.page.locator(".bal-shelf small")
    phone.sees("The Duo scores more to the right of Joker")
    phone.tap("Move")
    expect(tiles).to_have_text(["Joker", "Duo", "Banner"])
    phone.sees_no("scores more")
    phone.tap("Banner", "Place 1")
    expect(tiles).to_have_text(["Banner", "Joker", "Duo"])
    phone.tap("The Duo", "Sell for $4")
    expect(tiles).to_have_text(["Banner", "Joker"])
