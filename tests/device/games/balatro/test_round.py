"""Rounds: the held hand, the ledger, bosses, and taking moves back."""

import pytest

from tests.support.balatro import DECK, ROYAL, Table, changed

HAND = "KH KS 2D 3C 7S 9H JD 4C"


def test_a_changed_card_scores_as_what_it_has_become():
    view = Table(cards={"7C": "8H+mult+red"}, blind=9)("play", "7C 8S")
    assert (view["last"]["hand"], view["last"]["cards"], view["score"]) == ("pair", ["7C", "8S"], 34 * 10)


def test_each_card_that_cannot_be_there_is_named(refused):
    table = Table(cards={"2S": "", "3S": ""}, blind=9)
    with refused(table, "set_aside") as details:
        table("play", "2S 3S 4S")
    assert details["cards"] == ["2S", "3S"]
    table("play", "KH QD 5S 5C QH")
    with refused(table, "repeated_card") as details:
        table("play", "KH QD 5S 5C QH")
    assert details["cards"] == ["KH", "QD", "5S", "5C", "QH"]
    with refused(table, "repeated_card") as details:
        table("play", "9S 9S KH")
    assert details["cards"] == ["9S", "KH"]
    assert table("play", "9S 9S KH", duplicates=True)["last"]["hand"] == "pair"


def test_the_held_cards_are_asked_for_only_when_something_needs_them(refused):
    assert Table(cards={"2S": "2S+glass"})("play", "KH")["score"] == 15
    for table in (Table(["Baron"]), Table(cards={"2S": "2S+steel"}), Table(boss="The Hook")):
        with refused(table, "need_held") as details:
            table("play", "KH")
        assert details["count"] == 7
    table = Table(cards={"2S": "2S+steel"})
    table("discard", "2S")
    assert table("play", "KH")["score"] == 15


def test_gold_cards_and_blue_seals_matter_only_to_the_winning_hand(refused):
    table = Table(["Mime"], cards={"2S": "2S+gold+red", "3S": "3S+blue"})
    table("play", "4D")
    with refused(table, "need_held"):
        table("play", ROYAL)
    view = table("play", ROYAL, held="2S 3S 9C")
    assert view["money"] == 4 + 9 + 3 + 2 + 2
    assert table.owned("consumables") == ["Neptune", "Neptune"]


def test_one_photo_a_turn_is_enough(refused):
    table = Table(["Baron"], blind=9)
    table("hold", HAND)
    view = table("play", "2D 3C")
    assert (view["last"]["total"], view["held"], view["holding"], view["left"]) == (18, "KHKS7S9HJD4C", 8, 42)
    assert table("play", "AS AD")["last"]["total"] == 32 * 2 * 9 // 4  # the two new cards are the play
    view = table("play", "5S 5D KH KS 7S 9H JD 4C", rows=[2, 6])
    assert view["last"]["total"] == 20 * 2 * 9 // 4


def test_over_five_cards_in_one_row_ask_for_a_hint():
    view = Table()("play", HAND, rows=[8])
    assert (view["action"], view["hint"]["cards"], view["hands"]) == ("hint", ["KH", "KS"], 4)


def test_a_discard_needs_its_cards_only_when_something_looks_at_them(refused):
    assert Table()("discard")["discards"] == 2
    for table in (Table(["Castle"]), Table(cards={"2S": "2S+purple"})):
        with refused(table, "need_cards"):
            table("discard")
    assert [thing["kind"] for thing in table("discard", "2S")["consumables"]] == ["tarot"]


@pytest.mark.parametrize(
    ("boss", "plays", "totals"),
    [
        ("The Eye", ["2S", "3S", "4S 4H"], [7, 0, 36]),
        ("The Mouth", ["2S", "4S 4H", "3S"], [7, 0, 8]),
        ("The Psychic", ["2S", "AS 9D 7C 4H 3S"], [0, 16]),
        ("Verdant Leaf", ["AS"], [5]),
    ],
)
def test_bosses_that_judge_hands(boss, plays, totals):
    table = Table(boss=boss)
    assert [table("play", cards)["last"]["total"] for cards in plays] == totals


def test_the_pillar_remembers_the_antes_physical_cards():
    table = Table(cards={"2H": "AH"}, blind=1)
    table.set(boss="The Pillar")
    assert table("play", ROYAL)["boss_cards"] == "THJHQHKHAH"
    table("next_blind")
    assert table("play", "AH 2H")["score"] == 21 * 2


def test_the_ox_takes_the_money_before_the_hand_scores():
    table = Table(["Bull"], boss="The Ox", plays={"pair": 3}, money=20)
    assert table.view["boss_hands"] == ["pair"]
    views = [table("play", cards) for cards in ("2S", "3S 3H")]
    assert [(view["last"]["total"], view["money"]) for view in views] == [(47, 20), (32, 0)]


def test_the_hook_drops_two_held_cards_before_the_count():
    view = Table(["Baron"], boss="The Hook")("play", "2S", held="KH KS KD")
    hooked = [card for card, _ in view["news"]]
    assert (len(hooked), view["score"], view["thrown"]) == (2, 10, "".join(hooked))
    assert view["held"] not in hooked


def test_the_manacle_and_the_serpent_change_the_draw():
    assert Table(boss="The Manacle").view["holding"] == 7
    assert Table(boss="The Serpent")("play", "2S")["holding"] == 10


def test_cerulean_bell_forces_one_card_into_each_move(refused):
    table = Table(boss="Cerulean Bell")
    with refused(table, "need_held"):
        table("play", "KH")
    forced = table("hold", HAND)["forced"]
    assert forced in table("hint", HAND)["hint"]["cards"]
    assert forced in table("advice")["advice"]["discard"] + table.view["hint"]["cards"]
    for action in ("play", "discard"):
        with refused(table, "forced"):
            table(action, next(card for card in HAND.split() if card != forced))
    assert table("play", forced)["forced"] == ""


def test_crimson_heart_switches_off_another_joker_each_hand():
    table = Table(["Joker", "Half Joker"], boss="Crimson Heart")
    totals = [table("play", card)["last"]["mult"] for card in ("2S", "2H", "2D")]
    assert totals in (["5", "21", "5"], ["21", "5", "21"])


def test_amber_acorn_hides_the_jokers_until_it_is_beaten():
    jokers = ["Joker", "Banner", "Bull", "Hack", "Egg"]
    table = Table(jokers, boss="Amber Acorn", later={"target": 1000})
    assert table.owned() == table("play", "2S")["last"]["jokers"] == ["?"] * 5
    assert not any(name in table.press(1) for name in jokers for _ in range(2))
    table("play", ROYAL)
    assert sorted(table.owned()) == sorted(jokers)
    assert table.owned() != jokers


def test_verdant_leaf_ends_with_a_sale():
    table = Table(["Joker"], boss="Verdant Leaf")
    assert (len(table.view["debuffed"]), table("sell", slot=0)["debuffed"]) == (104, "")
    assert table("play", "AS")["score"] == 16


def test_a_round_is_lost_when_the_cards_run_out():
    assert Table(cards=dict.fromkeys(DECK[2:], ""))("play", "2S 2H")["phase"] == "lost"


@pytest.mark.parametrize("deck", [None, "yellow"])
def test_discards_outlast_a_correction_that_won_the_round(deck):
    table = Table(deck=deck)
    table("play", "KS KH"), table("discard"), table("discard")
    assert table("correct", ROYAL)["phase"] == "shop"
    table.restart()
    view = table("correct", "KS KH")
    assert (view["phase"], view["discards"], view["money"], view["discards_since"]) == ("play", 1, 4, 2)


def test_undo_restores_everything_and_cannot_reroll():
    cards = {card: card + "+lucky" for card in DECK} | {"KH": "KH+glass", "2S": "2S+purple"}
    table = Table(["Misprint", "Green Joker", "Hiker"], cards=cards, blind=21)
    start = table("hold", HAND.replace("7S", "2S"))
    played = table("play", "KH KS")
    discarded = table("discard", "2S")
    table.restart()
    assert table("undo") | {"action": "play", "news": played["news"]} == played
    assert table("discard", "2S") == discarded
    table("undo")
    assert table("undo") | {"news": []} == start | {"action": "undo"}
    table("discard", "3C")
    assert table("play", "KH KS")["last"]["mult"] == played["last"]["mult"]


def test_undo_brings_the_same_shop_and_ends_with_a_trade(refused):
    table = Table(money=20)
    offers = table("play", ROYAL)["offers"]
    table("undo"), table("discard"), table("play", "2S")
    assert table("play", ROYAL)["offers"] == offers
    table("reroll")
    with refused(table, "no_undo"):
        table("undo")


def test_a_correction_keeps_the_held_cards():
    table = Table(["Baron"], blind=9)
    table("play", "2D", held="KH KS 3C")
    assert table("correct", "3D")["last"]["total"] == 18
    view = table("correct", "KH")
    assert (view["last"]["total"], view["held"]) == (22, "3DKS3C")


def test_a_win_can_go_on_for_ever():
    table = Table(blind=23, later={"target": 100})
    assert (table("play", ROYAL)["phase"], changed(table.view)) == ("won", {})
    view = table("endless")
    assert (view["phase"], view["ante"], view["blinds"][0]["target"]) == ("shop", 9, 110_000)
