"""Each tarot and spectral."""

import pytest

from picopoker.games.balatro.rules import tables
from tests.support.balatro import ROYAL, Table, changed, joker

HAND = "KH AS 2D 3C 7S 9H JD 4C"
SPARE = {"5S": "", "5H": "", "5C": ""}


def using(name, *arguments, **position):
    table = Table(*arguments, consumables=[name], **position)
    table("hold", HAND)
    return table


@pytest.mark.parametrize(
    ("name", "picked", "become"),
    [
        ("The Magician", "KH AS", "KH+lucky+foil AS+lucky"),
        ("The Empress", "KH AS", "KH+mult+foil AS+mult"),
        ("The Hierophant", "KH AS", "KH+bonus+foil AS+bonus"),
        ("The Lovers", "KH", "KH+wild+foil"),
        ("The Chariot", "KH", "KH+steel+foil"),
        ("Justice", "KH", "KH+glass+foil"),
        ("The Devil", "KH", "KH+gold+foil"),
        ("The Tower", "KH", "KH+stone+foil"),
        ("The Star", "KH AS 3C", "KD+bonus+foil AD 3D"),
        ("The Moon", "AS", "AC"),
        ("The Sun", "AS", "AH"),
        ("The World", "2D", "2S"),
        ("Strength", "KH AS", "AH+bonus+foil 2S"),
        ("Death", "2D KH", "KH+bonus+foil KH+bonus+foil"),
        ("The Hanged Man", "KH AS", " "),
        ("Talisman", "AS", "AS+goldseal"),
        ("Deja Vu", "AS", "AS+red"),
        ("Trance", "AS", "AS+blue"),
        ("Medium", "AS", "AS+purple"),
    ],
)
def test_what_the_picked_cards_become(name, picked, become):
    view = using(name, cards={"KH": "KH+bonus+foil"})("use", picked, slot=0)
    assert " ".join(changed(view)[card] for card in picked.split()) == become
    assert view["consumables"] == []


@pytest.mark.parametrize(
    ("name", "picked", "code"),
    [
        ("Justice", "", "need_cards"),
        ("Justice", "KH AS", "card_count"),
        ("Death", "KH", "card_count"),
        ("Aura", "KH", "no_target"),
        ("Cryptid", "KH", "no_spare"),
        ("The Fool", "", "no_target"),
        ("The Wheel of Fortune", "", "no_target"),
        ("Ankh", "", "no_target"),
    ],
)
def test_a_use_that_cannot_work_is_refused(refused, name, picked, code):
    table = using(name, cards={"KH": "KH+foil"})
    with refused(table, code):
        table("use", picked, slot=0)


def test_cards_are_needed_from_a_hand(refused):
    table = Table(consumables=["Sigil", "Justice"])
    with refused(table, "need_held"):
        table("use", slot=0)
    table("play", ROYAL)
    with refused(table, "no_hand"):
        table("use", "2S", slot=1)


@pytest.mark.parametrize(
    ("name", "money", "after"),
    [("The Hermit", 7, 14), ("The Hermit", 30, 50), ("The Hermit", -3, -3), ("Temperance", 0, 11)],
)
def test_tarots_that_pay(name, money, after):
    assert using(name, ["Joker", "Canio"], money=money)("use", slot=0)["money"] == after


def test_cards_that_make_others(refused):
    for name, kind in (("The High Priestess", "planet"), ("The Emperor", "tarot")):
        assert [thing["kind"] for thing in using(name)("use", slot=0)["consumables"]] == [kind] * 2
    for name, rarities, money in (
        ("Judgement", "common uncommon rare", 4),
        ("Wraith", "rare", 0),
        ("The Soul", "legendary", 4),
    ):
        view = using(name)("use", slot=0)
        assert (tables.joker(view["jokers"][0]["name"]).rarity in rarities.split(), view["money"]) == (
            True,
            money,
        )
    table = using("Judgement", ["Joker"] * 5)
    with refused(table, "no_room"):
        table("use", slot=0)


def test_the_fool_gives_the_last_one_but_never_itself():
    table = Table(consumables=["Mars", "The Fool"])
    table("use", slot=0)
    view = table("use", slot=0)
    assert (table.owned("consumables"), view["recall"]) == (["Mars"], "Mars")


def test_the_wheel_works_one_time_in_four():
    views = [using("The Wheel of Fortune", ["Joker"], seed=str(seed))("use", slot=0) for seed in range(60)]
    assert 8 <= sum("edition" in view["jokers"][0] for view in views) <= 22


def test_aura_gives_an_edition():
    assert changed(using("Aura")("use", "AS", slot=0))["AS"] in ("AS+foil", "AS+holographic", "AS+polychrome")


@pytest.mark.parametrize(
    ("name", "ranks", "count"), [("Familiar", "JQK", 3), ("Grim", "A", 2), ("Incantation", "23456789T", 4)]
)
def test_a_held_card_is_traded_for_enhanced_ones(name, ranks, count):
    view = using(name, cards=SPARE)("use", slot=0)
    added = [face for face in changed(view).values() if face]
    assert (len(added), view["holding"], len(view["held"])) == (count, 7 + count, 2 * (7 + count))
    assert all(face[0] in ranks and "+" in face and "stone" not in face for face in added)


def test_cryptid_adds_as_many_copies_as_there_are_cards_set_aside():
    view = using("Cryptid", cards={"5S": "", "KH": "KH+glass+red"})("use", "KH", slot=0)
    assert (changed(view)["5S"], view["held"][-2:]) == ("KH+glass+red", "5S")


def test_sigil_ouija_and_immolate_take_the_whole_hand():
    for name, place, size in (("Sigil", 1, 8), ("Ouija", 0, 7)):
        view = using(name)("use", slot=0)
        assert len({changed(view).get(card, card)[place] for card in HAND.split()}) == 1
        assert view["hand_size"] == size
    view = using("Immolate")("use", slot=0)
    assert (list(changed(view).values()), view["money"], view["holding"]) == ([""] * 5, 24, 3)


def test_ectoplasm_costs_more_each_time():
    table = Table(["Joker", "Bull"], ["Ectoplasm", "Ectoplasm"])
    views = [table("use", slot=0) for _ in range(2)]
    assert [(view["hand_size"], view["joker_slots"]) for view in views] == [(7, 6), (5, 7)]


def test_ankh_and_hex_spare_only_eternals():
    jokers = [joker("Joker", edition="negative"), joker("Joker", edition="negative")]
    assert [one.get("edition") for one in using("Ankh", jokers)("use", slot=0)["jokers"]] == [
        "negative",
        None,
    ]
    view = using("Hex", ["Bull", joker("Egg", edition="foil"), joker("Hack", edition="foil", eternal=True)])(
        "use", slot=0
    )
    assert [(one["name"], one["edition"]) for one in view["jokers"]] == [
        ("Bull", "polychrome"),
        ("Hack", "foil"),
    ]


def test_black_hole_raises_every_hand():
    assert {row["level"] for row in using("Black Hole")("use", slot=0)["levels"]} == {2}
