"""The jokers that act outside a hand's count, or need a run around them."""

import pytest

from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.shop.pools import Pools
from tests.support.balatro import DECK, ROYAL, Table, changed, joker

OOPS = "Oops! All 6s"
SPARE = {"2C": "", "3C": ""}
REST = "2S 3S 4S"


def in_shop(*arguments, money=100, **position):
    table = Table(*arguments, **position)
    table("play", ROYAL, held=REST)
    table.set(money=money)
    return table


def now(table, slot=0):
    return table.view["jokers"][slot]["now"]


def kinds(table):
    return [thing["kind"] for thing in table.view["consumables"]]


@pytest.mark.parametrize(
    ("jokers", "hands", "discards", "size"),
    [
        (["Juggler", "Drunkard"], 4, 4, 9),
        (["Troubadour"], 3, 3, 10),
        (["Merry Andy"], 4, 6, 7),
        (["Blueprint", "Stuntman"], 4, 3, 6),
        (["Turtle Bean"], 4, 3, 13),
        (["Blueprint", "Burglar"], 10, 0, 8),
        ([joker("Juggler", perishable=0)], 4, 3, 8),
    ],
)
def test_what_a_round_starts_with(jokers, hands, discards, size):
    view = Table(jokers).view
    assert (view["hands"], view["discards"], view["holding"], view["left"]) == (
        hands,
        discards,
        size,
        52 - size,
    )


@pytest.mark.parametrize(
    ("name", "position", "paid"),
    [
        ("Golden Joker", {}, 4),
        ("Cloud 9", {"cards": {"9S": "9S+stone", "2D": "9H", "3D": "9H"}}, 5),
        ("Delayed Gratification", {}, 6),
        ("Rocket", {}, 1),
        ("Rocket", {"blind": 2}, 3),
        ("Satellite", {"planets_used": [0, 5]}, 2),
    ],
)
def test_jokers_that_pay_at_cash_out(name, position, paid):
    assert dict(in_shop([name], **position).view["payout"])[name] == paid


def test_delayed_gratification_pays_nothing_after_a_discard():
    table = Table(["Delayed Gratification"])
    table("discard")
    assert "Delayed Gratification" not in dict(table("play", ROYAL)["payout"])


def test_to_the_moon_doubles_interest_within_its_cap():
    assert dict(Table(["To the Moon"], money=99)("play", ROYAL)["payout"])["Interest"] == 10


def test_values_at_the_end_of_a_round():
    jokers = ["Egg", "Popcorn", "Turtle Bean", joker("Hit the Road", value=250), "Invisible Joker"]
    table = in_shop(jokers)
    assert [now(table, slot) for slot in range(5)] == ["$3", "+16", "+4", "x1", "1"]
    assert table.view["jokers"][0]["sell"] == 5


def test_jokers_that_run_out():
    jokers = [joker("Popcorn", value=4), joker("Turtle Bean", value=1), joker("Ice Cream", value=5)]
    assert in_shop([*jokers, joker("Seltzer", value=1), "Joker"]).owned() == ["Joker"]


def test_cavendish_is_offered_only_once_gros_michel_has_gone():
    def offered(run):
        pools = Pools(run, "shop")
        return {pools.joker("common")["name"] for _ in range(300)} & {"Gros Michel", "Cavendish"}

    assert offered(Table().run) == {"Gros Michel"}
    table = in_shop(["Gros Michel", "Cavendish", OOPS, OOPS, OOPS])
    assert table.owned() == ["Cavendish", OOPS, OOPS, OOPS]
    assert offered(Table(michel_extinct=table.run.michel_extinct).run) == {"Cavendish"}


def test_gated_jokers_wait_for_their_cards_and_owned_ones_for_showman():
    def offered(table):
        pools = Pools(table.run, "shop")
        return {pools.joker("uncommon")["name"] for _ in range(450)}

    gated = {"Steel Joker", "Stone Joker", "Lucky Cat", "Glass Joker", "Marble Joker", "Certificate", "Mime"}
    assert not offered(Table(["Mime"])) & gated
    cards = {"2S": "2S+steel", "3S": "3S+stone", "4S": "4S+lucky", "5S": "5S+glass", "6S": ""}
    assert offered(Table(["Mime", "Showman"], cards=cards)) >= gated


def test_gift_card_raises_every_sale():
    view = in_shop(["Gift Card", "Joker"], ["Pluto"]).view
    assert [thing["sell"] for thing in view["jokers"] + view["consumables"]] == [4, 2, 2]


def test_the_dagger_eats_its_right_neighbour_before_that_can_act():
    table = Table(["Ceremonial Dagger", "Burglar"])
    assert (table.owned(), now(table), table.view["hands"]) == (["Ceremonial Dagger"], "+6", 4)
    assert len(Table(["Ceremonial Dagger", joker("Joker", eternal=True)]).owned()) == 2


def test_madness_grows_and_kills_except_before_a_boss():
    table = Table(["Madness", "Joker", joker("Banner", eternal=True)])
    assert (table.owned(), now(table)) == (["Madness", "Banner"], "x1.5")
    table = Table(["Madness", "Joker"], blind=2)
    assert (len(table.owned()), now(table)) == (2, "x1")


def test_riff_raff_and_cartomancer_fill_free_slots():
    table = Table(["Riff-Raff", "Cartomancer"])
    assert [tables.joker(name).rarity for name in table.owned()[2:]] == ["common", "common"]
    assert kinds(table) == ["tarot"]
    assert len(Table(["Riff-Raff", "Joker", "Banner", "Bull"]).owned()) == 5


def test_marble_and_certificate_add_cards_while_some_are_set_aside():
    table = Table(["Marble Joker", "Certificate", "Hologram"], cards=SPARE)
    view = table.view
    marks = sorted(face.split("+")[1] for face in changed(view).values())
    assert "stone" in marks
    assert {"red", "blue", "purple", "goldseal"} & set(marks)
    assert (view["held"] in SPARE, view["holding"], view["left"], now(table, 2)) == (True, 9, 43, "x1.5")
    assert changed(Table(["Marble Joker", "Certificate"]).view) == {}


def test_dna_copies_a_lone_first_card_into_the_hand():
    table = Table(["DNA", "Hologram"], cards=SPARE | {"KH": "KH+bonus"})
    view = table("play", "KH")
    assert (changed(view)["2C"], view["held"], view["holding"], now(table, 1)) == (
        "KH+bonus",
        "2C",
        8,
        "x1.25",
    )
    assert ["2C", "joins your hand as KH+bonus"] in view["news"]
    assert changed(table("play", "QH"))["3C"] == ""


def test_sixth_sense_trades_a_lone_six_for_a_spectral():
    table = Table(["Sixth Sense"])
    assert (changed(table("play", "6H")), kinds(table)) == ({"6H": ""}, ["spectral"])
    assert changed(table("play", "6S")) == {"6H": ""}


@pytest.mark.parametrize(
    ("jokers", "cards", "money", "made"),
    [
        (["8 Ball", OOPS, OOPS], "8S 8H 8D", 9, ["tarot", "tarot"]),
        (["8 Ball", OOPS, OOPS], "8S", 9, ["tarot"]),
        (["Superposition"], "AS 2H 3D 4C 5S", 9, ["tarot"]),
        (["Superposition"], "6S 2H 3D 4C 5S", 9, []),
        (["Seance"], ROYAL, 9, ["spectral"]),
        (["Vagabond"], "2S", 4, ["tarot"]),
        (["Vagabond"], "2S", 5, []),
    ],
)
def test_hands_that_give_consumables(jokers, cards, money, made):
    table = Table(jokers, money=money, blind=9)
    table("play", cards)
    assert kinds(table) == made


def test_the_ledger_keeps_what_hiker_midas_and_vampire_do():
    table = Table(["Vampire", "Midas Mask", "Hiker"], cards={"2S": "2S+mult+red"}, blind=9)
    assert changed(table("play", "KH KS 2S 2H")) == {
        "KH": "KH+gold+5", "KS": "KS+gold+5", "2S": "2S+red+10", "2H": "2H+5",
    }  # fmt: skip


def test_broken_glass_feeds_glass_joker_and_canio():
    table = Table(["Glass Joker", "Canio", OOPS, OOPS], cards={"KH": "KH+glass"}, blind=9)
    view = table("play", "KH")
    assert (changed(view), view["score"], now(table), now(table, 1)) == ({"KH": ""}, 30, "x1.75", "x2")


def test_obelisk_grows_until_the_most_played_hand():
    table = Table(["Obelisk"], plays={"pair": 2}, blind=9)
    values = [table("play", card) and now(table) for card in ("2S", "3S", "4S")]
    assert values == ["x1.2", "x1.4", "x1"]


def test_card_sharp_supernova_erosion_and_blue_joker_read_the_run():
    table = Table(["Supernova", "Erosion", "Blue Joker", "Card Sharp"], cards=SPARE, blind=9)
    assert table("play", "2S")["last"]["total"] == (7 + 2 * 42) * (1 + 1 + 8)
    assert table("play", "2H")["last"]["total"] == (7 + 2 * 41) * (1 + 2 + 8) * 3


def test_drivers_license_needs_sixteen():
    for count, total in ((15, 16), (16, 48)):
        table = Table(["Driver's License"], cards={card: card + "+wild" for card in DECK[:count]})
        assert table("play", "AS")["score"] == total


def test_one_oops_doubles_the_odds_and_no_more():
    table = Table(["Space Joker", "Business Card", OOPS])
    assert [table("preview", "KS")["preview"][key] for key in ("level", "earned")] == [1, 2]


def test_space_jokers_level_lasts():
    assert Table(["Space Joker", OOPS, OOPS])("play", "2S")["levels"][0]["level"] == 2


def test_jokers_that_watch_discards():
    jokers = [
        "Faceless Joker",
        joker("Mail-In Rebate", aim="J"),
        joker("Castle", aim="H"),
        "Hit the Road",
    ]
    table = Table([*jokers, "Ramen", joker("Green Joker", value=2)])
    assert table("discard", "JH JS KH 2H")["money"] == 4 + 5 + 10
    assert [now(table, slot) for slot in range(2, 6)] == ["+9 hearts", "x2", "x1.96", "+1"]


def test_debuffed_discards_count_for_nothing():
    table = Table([joker("Mail-In Rebate", aim="J"), "Hit the Road"], boss="The Plant")
    assert (table("discard", "JH")["money"], now(table, 1)) == (4, "x1")


def test_ramen_ends_at_one_and_yorick_counts_from_his_arrival():
    table = Table([joker("Yorick", gained_at=2), joker("Ramen", value=102)], cards_discarded=22)
    table("discard", "2S 3S")
    assert (table.owned(), now(table)) == (["Yorick"], "x1")
    table("discard", "4S")
    assert now(table) == "x2"


def test_trading_card_and_burnt_joker_take_only_the_first_discard():
    table = Table(["Trading Card", "Blueprint", "Burnt Joker", "Canio"])
    table("discard", "KS")
    view = table("discard", "QS")
    assert (changed(view), view["money"], view["levels"][0]["level"], now(table, 3)) == (
        {"KS": ""},
        7,
        3,
        "x2",
    )


def test_targets_are_drawn_anew_each_round_from_what_is_owned():
    cards = dict.fromkeys(DECK[:39], "2S+stone") | dict.fromkeys(DECK[39:], "7D")
    aimed = [joker("Ancient Joker", aim="H"), joker("To Do List", aim="pair")]
    table = Table([*aimed, "The Idol", "Castle", "Mail-In Rebate"], cards=cards)
    table("play", ROYAL)
    assert now(table) in ("spades", "clubs", "diamonds")
    assert now(table, 1) != "pair"
    assert [now(table, slot) for slot in (2, 3, 4)] == ["7D", "+0 diamonds", "7"]


def test_mr_bones_saves_once_with_no_reward():
    table = Table(["Mr. Bones", "Mr. Bones"], later={"hands": 1, "score": 68})
    view = table("play", "2S")
    assert (view["phase"], table.owned(), view["payout"]) == ("shop", ["Mr. Bones"], [])
    assert Table(["Mr. Bones"], later={"hands": 1, "score": 67})("play", "2S")["phase"] == "lost"


def test_chicot_and_luchador_switch_the_boss_off():
    assert Table(["Chicot"], boss="The Wall").view["target"] == 70_000
    assert Table(["Chicot"], boss="The Water").view["discards"] == 3
    view = Table(["Luchador"], boss="The Needle")("sell", slot=0)
    assert (view["hands"], view["target"], view["rule"]) == (4, 35_000, "")


def test_selling_diet_cola_and_a_ripe_invisible_joker():
    table = Table(["Diet Cola", joker("Invisible Joker", value=2), joker("Campfire", edition="negative")])
    assert table("sell", slot=0)["tags"] == ["Double Tag"]
    jokers = table("sell", slot=0)["jokers"]
    assert [(one["name"], one.get("edition"), one["now"]) for one in jokers] == [
        ("Campfire", "negative", "x1.5"), ("Campfire", None, "x1.5"),
    ]  # fmt: skip
    assert len(Table([joker("Invisible Joker", value=1), "Joker"])("sell", slot=0)["jokers"]) == 1


def test_a_boss_puts_the_campfire_out():
    assert [now(in_shop([joker("Campfire", value=200)], blind=blind)) for blind in (1, 2)] == ["x2", "x1"]


def test_chaos_gives_one_free_reroll_and_flash_card_grows():
    table = in_shop(["Flash Card", "Chaos the Clown"])
    assert [table("reroll")["money"] for _ in range(3)] == [100, 95, 89]
    assert now(table) == "+6"


def test_credit_card_allows_debt(refused):
    table = in_shop(["Credit Card"], money=-15)
    assert table("reroll")["money"] == -20
    with refused(table, "no_money"):
        table("reroll")


def test_packs_feed_hallucination_and_red_card():
    table = in_shop(["Red Card", "Hallucination", OOPS])
    table("buy", slot=2)
    table("skip")
    assert (now(table), kinds(table)) == ("+3", ["tarot"])


def test_astronomer_makes_planets_free():
    table = in_shop(["Astronomer"])
    offers = [("planet", "Mars"), ("pack", "Mega Celestial Pack"), ("tarot", "Death")]
    table.set(offers=[{"kind": kind, "name": name} for kind, name in offers])
    assert [offer["price"] for offer in table.view["offers"]] == [0, 0, 3]


def test_constellation_fortune_teller_and_throwback_follow_the_run():
    table = Table(["Constellation", "Fortune Teller", "Throwback"], ["Mars", "The Hermit"], start=False)
    table("use", slot=0), table("use", slot=0), table("skip")
    assert [now(table, slot) for slot in range(3)] == ["x1.1", "+1", "x1.25"]


def test_latecomers_start_from_the_runs_totals():
    table = in_shop(tarots_used=7, blinds_skipped=2)
    table.set(offers=[joker("Fortune Teller"), joker("Throwback")])
    table("buy", slot=0), table("buy", slot=1)
    assert (now(table), now(table, 1)) == ("+7", "x1.5")


def test_perkeo_copies_a_consumable_as_a_negative():
    view = in_shop(["Perkeo"], ["Mars", "Mars"])("next_blind")
    assert [thing.get("edition") for thing in view["consumables"]] == [None, None, "negative"]
    assert view["consumable_slots"] == 3


def test_rent_and_perishing():
    table = Table([joker("Joker", rental=True), joker("Banner", perishable=1, edition="foil")], money=7)
    view = table("play", ROYAL)
    assert (view["money"], view["jokers"][0]["sell"], view["jokers"][1]["debuffed"]) == (4 + 3 + 3, 1, True)
    table("next_blind")
    assert table("play", "2S")["score"] == 7 * 5
