"""The show, the resting displays and the two buttons."""

import pytest

from picopoker.games.balatro.rules import tables
from picopoker.screens import wrap
from tests.support.balatro import (
    JOKER_NAMES,
    LEFT,
    RIGHT,
    ROYAL,
    Table,
    assert_fits,
    consumable,
    joker,
    names,
)


def test_the_show_names_each_card_joker_edition_and_retrigger():
    table = Table(
        ["Sock and Buskin", joker("Sly Joker", edition="foil")], cards={"KH": "KH+polychrome"}, blind=9
    )
    table("play", "3D KH", held="2S")
    assert [(step.right, step.leds) for step in table.steps if step.beep_ms] == [
        (["KH", "", "+10 chips", "#15x1"], 0b10),
        (["KH", "polychrome", "x1.5 mult", "#15x1.5"], 0b10),
        (["KH", "Sock and Buskin", "again", "#15x1.5"], 0b10),
        (["KH", "", "+10 chips", "#25x1.5"], 0b10),
        (["KH", "polychrome", "x1.5 mult", "#25x2.25"], 0b10),
        (["Sly Joker", "foil", "+50 chips", "#75x2.25"], 0b11111),
    ]
    assert "#168" in table.steps[-1].right


def test_a_long_chain_speeds_up_and_fits():
    cards = {card: card + "+mult+polychrome+red" for card in ("KH", "KS", "KD", "QH", "QS")}
    table = Table(
        ["Blueprint", "Sock and Buskin", "Triboulet", "Brainstorm", "Hanging Chad"], cards=cards, blind=60
    )
    view = table("play", " ".join(cards))
    beats = [step.hold_ms for step in table.steps if step.beep_ms][:100]
    assert beats == sorted(beats, reverse=True)
    assert (beats[0] > 6 * beats[-1], view["last"]["unlisted"] > 0) == (True, True)
    for step in table.steps:
        assert_fits(step.right or [])


def test_every_text_fits_a_display_whole():
    for name in JOKER_NAMES:
        text = tables.description(tables.JOKERS, name)
        shown = Table(later={"jokers": [joker(name)]}).press(RIGHT)
        assert (name in shown, text in shown) == (True, True), shown
    for kind in ("planet", "tarot", "spectral", "secret", "pack", "voucher", "tag"):
        assert all(len(wrap(tables.description(tables.ITEMS, name))) <= 5 for name in names(kind))
    for name in names("boss"):
        assert name == "The Ox" or tables.description(tables.ITEMS, name) in Table(boss=name).press()


def test_a_joker_shows_how_far_it_has_grown():
    shown = Table([joker("Castle", value=12, aim="H", edition="foil", perishable=2)]).press(RIGHT)
    assert "Castle +12 hearts, foil, lasts 2" in shown


@pytest.mark.parametrize(
    ("boss", "position", "words"),
    [
        ("The Ox", {"plays": {"flush": 2}}, "Takes all $ on: flush"),
        ("The Mouth", {}, "Only this hand: pair"),
        ("The Eye", {}, "No more of: pair"),
        ("The Pillar", {"ante_played": "2SKSTH"}, "These score 0: S: 2K H: T"),
    ],
)
def test_the_display_names_what_a_boss_applies_to(boss, position, words):
    table = Table(boss=boss, **position)
    table("play", "3S 3H")
    assert words in table.press()


def test_debt_has_its_sign_first():
    assert "Money        -$6" in Table(money=-6).press()


def test_the_right_button_keeps_a_hint():
    table = Table(["Joker"])
    table("hint", "KH KS 2D")
    assert "+4 mult" in table.press(RIGHT)
    assert "Hint: play these" in table.press(RIGHT)


def test_the_short_game_by_the_buttons_says_what_each_trade_did():
    table = Table(deck=None, money=30)
    assert "Discards       2" in table.press(LEFT)
    first = table("play", ROYAL)["offers"][0]
    assert first["name"] in table.press(RIGHT)
    assert table.view["jokers"] == []
    assert f"{first['name']} bought for ${first['price']}" in table.press(RIGHT)
    assert "Shop rerolled for $5" in table.press(*[LEFT] * 4, RIGHT)
    assert f"{first['name']} sold for $" in table.press(*[LEFT] * 7, RIGHT)
    table.press(*[LEFT] * 6, RIGHT)
    assert (table.view["phase"], table.view["stage"]) == ("play", 1)


def test_packs_consumables_and_blinds_by_the_buttons():
    table = Table(consumables=["Mars"], money=30, skip_tags=["Skip Tag"] * 2)
    assert "L: use it" in table.press(RIGHT)
    assert "Mars takes four of a kind to level 2" in table.press(LEFT)
    table("play", ROYAL)
    table.set(offers=[consumable("Buffoon Pack")])
    assert "Take 1" in table.press(LEFT, RIGHT)
    table.press(LEFT, RIGHT)
    assert (table.view["phase"], len(table.owned())) == ("shop", 1)
    table.press(LEFT, LEFT, RIGHT)
    assert "The tag pays $5" in table.press(LEFT, LEFT, RIGHT)
    table.press(LEFT, RIGHT)
    assert (table.view["phase"], table.view["stage"]) == ("play", 2)


def test_a_new_run_takes_two_presses_and_keeps_the_deck_and_the_records():
    table = Table(deck="black", later={"hands": 1})
    table("play", "AS")
    table.press(RIGHT, LEFT, RIGHT)
    assert table.view["phase"] == "lost"
    table.press(RIGHT)
    view = table.restart()
    assert (view["phase"], view["deck"], view["record_hand"]) == ("blind", "Black Deck", 16)
    assert [run["seed"] for run in view["best"]] == ["TEST"]
