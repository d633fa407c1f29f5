"""Decks and stakes, the shop, packs, vouchers and tags."""

from collections import Counter

import pytest

from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.shop import antes, packs, stock
from picopoker.games.balatro.shop.pools import Pools
from tests.support.balatro import DECK, ROYAL, Table, changed, consumable, joker, names

FINISHERS = {"Violet Vessel", "Amber Acorn", "Cerulean Bell", "Crimson Heart", "Verdant Leaf"}


def shop_with(*offers, money=100, **position):
    table = Table(**position)
    table("play", ROYAL, held="2S")
    table.set(money=money)
    if offers:
        table.set(offers=[consumable(offer) if isinstance(offer, str) else offer for offer in offers])
    return table


def start(deck=None, stake=None):
    table = Table()
    table("new", seed="A", deck=deck, stake=stake)
    return table("next_blind")


@pytest.mark.parametrize(
    ("deck", "facts"),
    [
        ("red", {"discards": 4, "hands": 4, "money": 4, "stake": "White Stake"}),
        ("Blue Deck", {"hands": 5, "discards": 3}),
        ("YELLOW", {"money": 14}),
        ("black", {"joker_slots": 6, "hands": 3}),
        ("painted", {"joker_slots": 4, "holding": 10}),
        ("magic", {"vouchers": ["Crystal Ball"], "consumable_slots": 3}),
        ("nebula", {"vouchers": ["Telescope"], "consumable_slots": 1}),
        ("ghost", {"consumables": [{"kind": "spectral", "name": "Hex", "sell": 2}]}),
        ("zodiac", {"vouchers": ["Tarot Merchant", "Planet Merchant", "Overstock"]}),
        ("plasma", {"target": 600}),
        ("abandoned", {"left": 32}),
    ],
)
def test_each_deck_starts_as_it_should(deck, facts):
    view = start(deck)
    assert {key: view[key] for key in facts} == facts


def test_decks_that_change_the_ledger():
    assert changed(start("abandoned")) == {card: "" for card in DECK if card[0] in "JQK"}
    assert changed(start("checkered")) == {
        card: card[0] + {"C": "S", "D": "H"}[card[1]] for card in DECK if card[1] in "CD"
    }
    assert 20 < len(set(start("erratic")["ledger"])) < 45


def test_decks_that_change_the_cash_out():
    assert Table(deck="green", money=50)("play", ROYAL)["payout"] == [
        ["Blind", 3],
        ["Hands left", 6],
        ["Discards", 3],
    ]
    assert Table(deck="anaglyph", blind=2)("play", ROYAL)["tags"] == ["Double Tag"]


def test_stakes_accumulate():
    tables_ = [Table(stake=stake, blind=3).view for stake in names("stake")]
    assert [view["target"] for view in tables_] == [800] * 2 + [900] * 3 + [1000] * 3
    assert [view["discards"] for view in tables_] == [3] * 4 + [2] * 4
    assert [view["blinds"][0]["reward"] for view in tables_] == [3] + [0] * 7
    assert start(stake="gold")["deck"] == "Red Deck"


@pytest.mark.parametrize(
    ("arguments", "code"), [({"deck": "pink"}, "no_such_deck"), ({"stake": 3}, "no_such_stake")]
)
def test_an_unknown_deck_or_stake_is_refused(refused, arguments, code):
    table = Table()
    with refused(table, code):
        table("new", **arguments)


def test_jokers_come_by_rarity_with_their_editions_and_stickers():
    pools = Pools(Table(stake="gold", vouchers=["Hone", "Glow Up"]).run, "shop")
    jokers = [pools.joker(for_sale=True) for _ in range(1500)]
    found = Counter(
        word for one in jokers for word in (tables.joker(one["name"]).rarity, one.get("edition"), *one)
    )
    shares = {
        "common": 70,
        "uncommon": 25,
        "rare": 5,
        "foil": 8,
        "holographic": 5.6,
        "polychrome": 2.1,
        "rental": 30,
    }
    assert {word: found[word] / 15 for word in shares} == pytest.approx(shares, rel=0.1, abs=1.2)
    assert (found["legendary"], 22 < found["eternal"] / 15 < 31, 22 < found["perishable"] / 15 < 31) == (
        0,
        True,
        True,
    )
    assert not [one for one in jokers if one["name"] == "Popcorn" and "eternal" in one]
    assert not [one for one in jokers if one["name"] == "Runner" and "perishable" in one]


@pytest.mark.parametrize(
    ("position", "weights"),
    [
        ({}, {"joker": 20, "tarot": 4, "planet": 4}),
        (
            {"deck": "ghost", "vouchers": ["Tarot Merchant"]},
            {"joker": 20, "tarot": 9.6, "planet": 4, "spectral": 2},
        ),
        ({"vouchers": ["Magic Trick"]}, {"joker": 20, "tarot": 4, "planet": 4}),
        (
            {"vouchers": ["Magic Trick", "Planet Merchant", "Planet Tycoon"], "cards": {"2S": ""}},
            {"joker": 20, "tarot": 4, "planet": 32, "card": 4},
        ),
    ],
)
def test_what_the_shop_stocks(position, weights):
    run, found = Table(**position).run, Counter()
    for _ in range(300):
        stock.restock(run)
        found.update(offer["kind"] for offer in run.offers)
        assert not {"Planet X", "The Soul"} & {offer["name"] for offer in run.offers}
    total = sum(weights.values())
    shares = {kind: weight / total for kind, weight in weights.items()}
    assert {kind: count / 600 for kind, count in found.items()} == pytest.approx(shares, abs=0.05)


def test_a_reroll_replaces_only_the_cards():
    table = shop_with()
    before = table.view["offers"]
    assert [offer["kind"] for offer in before[2:]] == ["pack", "pack", "voucher"]
    assert before[2]["name"] == "Buffoon Pack"
    view = table("reroll")
    assert (view["offers"][2:], view["reroll_price"], view["money"]) == (before[2:], 6, 95)
    assert view["offers"][:2] != before[:2]


def test_prices_count_editions_and_discounts():
    offers = (joker("Joker", edition="polychrome"), joker("Baron", rental=True), "Mars", "Grabber")
    for vouchers, prices in (([], [7, 1, 3, 10]), (["Clearance Sale"], [5, 1, 2, 7])):
        assert [offer["price"] for offer in shop_with(*offers, vouchers=vouchers).view["offers"]] == prices


def test_bad_trades_are_refused(refused):
    full = [joker("Joker", eternal=True)] * 5
    table = shop_with(
        joker("Bull"), "Mars", joker("Egg", edition="negative"), jokers=full, consumables=["Pluto"] * 2
    )
    for code, action, arguments in (
        ("no_room", "buy", {"slot": 0}),
        ("no_room", "buy", {"slot": 1}),
        ("bad_slot", "buy", {"slot": 3}),
        ("bad_slot", "use", {"slot": True}),
        ("bad_slot", "sell", {"slot": 0, "kind": "voucher"}),
        ("eternal", "sell", {"slot": 0}),
        ("wrong_phase", "take", {"slot": 0}),
        ("wrong_phase", "play", {"cards": "2S"}),
        ("no_such_action", "steal", {}),
    ):
        with refused(table, code):
            table(action, **arguments)
    assert table("buy", slot=1, use=True)["levels"][7]["level"] == 2
    assert table("buy", slot=2)["joker_slots"] == 6
    with refused(table, "sold_out"):
        table("buy", slot=2)


@pytest.mark.parametrize(
    ("voucher", "key", "value"),
    [
        ("Grabber", "hands", 5), ("Nacho Tong", "hands", 5), ("Wasteful", "discards", 4),
        ("Recyclomancy", "discards", 4), ("Paint Brush", "holding", 9), ("Palette", "holding", 9),
        ("Antimatter", "joker_slots", 6), ("Blank", "joker_slots", 5),
        ("Crystal Ball", "consumable_slots", 3),
        ("Hieroglyph", "hands", 3), ("Hieroglyph", "target", 150), ("Petroglyph", "discards", 2),
    ],
)  # fmt: skip
def test_vouchers_change_the_next_round(voucher, key, value):
    table = shop_with(voucher)
    table("buy", slot=0), table("next_blind")
    assert table("next_blind")[key] == value


def test_vouchers_that_change_the_shop_do_so_at_once():
    table = shop_with("Overstock", "Reroll Surplus")
    table("buy", slot=0)
    view = table("buy", slot=1)
    assert (len(view["offers"]), view["reroll_price"]) == (3, 3)
    assert sum(map(bool, table("reroll")["offers"])) == 3


def test_seed_money_and_observatory():
    assert dict(Table(vouchers=["Seed Money"], money=200)("play", ROYAL)["payout"])["Interest"] == 10
    assert Table(consumables=["Pluto", "Mars"], vouchers=["Observatory"])("play", "KS")["score"] == 22


def test_an_upgrade_waits_for_its_voucher():
    pools = Pools(Table(vouchers=["Hone"]).run, "voucher")
    offered = set(filter(pools.allows, names("voucher")))
    assert offered == set(names("voucher")[::2]) - {"Hone", "Magic Trick"} | {"Glow Up"}


def test_the_boss_can_be_changed_once_an_ante_or_at_will(refused):
    table = Table(vouchers=["Director's Cut"], start=False, money=50)
    view = table("reroll_boss")
    assert (view["money"], view["blinds"][2]["name"] != "The Tooth") == (40, True)
    with refused(table, "no_voucher"):
        table("reroll_boss")
    table = Table(vouchers=["Retcon"], start=False, money=200)
    assert len({table("reroll_boss")["blinds"][2]["name"] for _ in range(20)}) == 8


def test_no_boss_comes_twice_and_finishers_take_every_eighth_ante():
    run, met = Table(bosses="").run, []
    for ante in range(1, 17):
        run.blind = 3 * (ante - 1)
        antes.begin(run)
        met.append(run.boss)
        assert (run.boss in FINISHERS) == (ante % 8 == 0)
        assert tables.item(run.boss).number <= ante
    assert len(set(met)) == 16


def test_a_mega_pack_gives_two_and_survives_a_restart():
    table = shop_with("Mega Celestial Pack", vouchers=["Telescope"])
    view = table("buy", slot=0)
    assert (view["phase"], len({choice["name"] for choice in view["choices"]})) == ("pack", 5)
    assert view["choices"][0]["name"] == "Neptune"
    view = table("take", slot=0)
    assert table.restart() == view | {"action": ""}
    view = table("take", slot=1)
    assert (view["phase"], view["levels"][8]["level"], view["consumables"]) == ("shop", 2, [])


def test_the_board_deals_the_hand_of_an_arcana_pack(refused):
    table = shop_with("Arcana Pack")
    held = table("buy", slot=0)["held"]
    table.set(choices=[consumable("Justice")])
    with refused(table, "not_held"):
        table("take", next(card for card in DECK if card not in held), slot=0)
    view = table("take", held[:2], slot=0)
    assert (len(held), changed(view), view["held"]) == (16, {held[:2]: held[:2] + "+glass"}, "")


def test_standard_packs_come_only_while_a_card_is_set_aside():
    def offered(run):
        return {offer["name"] for _ in range(30) for offer in stock.open_shop(run) or run.offers}

    assert "Standard Pack" not in offered(Table().run)
    assert "Standard Pack" in offered(Table(cards={"2C": ""}).run)
    table = shop_with("Mega Standard Pack", cards={"2C": ""})
    face = table("buy", slot=0)["choices"][0]["card"]
    view = table("take", slot=0)
    assert (view["ledger"][DECK.index("2C")], view["phase"]) == (face, "shop")


def test_omen_globe_and_the_secret_cards():
    run, found = Table(vouchers=["Omen Globe"]).run, Counter()
    for _ in range(100):
        packs.open_pack(run, "Mega Arcana Pack")
        found.update(word for choice in run.choices for word in choice.values())
        run.choices = []
    assert found["spectral"] == pytest.approx(100, rel=0.2)
    pools = Pools(run, "pack")
    pools.item = lambda kind: "Sigil"  # the slow part
    secrets = Counter(packs._choice(pools, "spectral")["name"] for _ in range(10_000))
    assert [secrets["The Soul"], secrets["Black Hole"]] == pytest.approx([30, 30], rel=0.4)


def skipping_for(tag, **position):
    table = Table(start=False, skip_tags=[tag, tag], **position)
    table("skip")
    return table


@pytest.mark.parametrize(
    ("tag", "position", "money"),
    [
        ("Handy Tag", {"plays": {"pair": 4, "flush": 2}}, 10),
        ("Garbage Tag", {"discards_saved": 7}, 11),
        ("Skip Tag", {"blinds_skipped": 2}, 19),
        ("Economy Tag", {"money": 50}, 90),
        ("Economy Tag", {"money": -3}, -3),
        ("Skip Tag", {"tags": ["Double Tag", "Double Tag"]}, 19),
    ],
)
def test_tags_that_pay(tag, position, money):
    view = skipping_for(tag, **position).view
    assert (view["money"], view["tags"], view["stage"]) == (money, [], 1)


def test_tags_that_act_at_once(refused):
    assert len(skipping_for("Top-up Tag").owned()) == 2
    assert sorted(row["level"] for row in skipping_for("Orbital Tag").view["levels"])[-2:] == [1, 4]
    assert skipping_for("Boss Tag").view["blinds"][2]["name"] != "The Tooth"
    table = skipping_for("Charm Tag", tags=["Double Tag"])
    assert [table.view["pack"], table("skip")["pack"], table("skip")["phase"]] == ["Mega Arcana Pack"] * 2 + [
        "blind"
    ]
    table = skipping_for("Juggle Tag")
    assert table("skip")["tags"] == ["Juggle Tag"] * 2
    with refused(table, "boss_blind"):
        table("skip")
    assert table("next_blind")["holding"] == 14


def test_tags_that_wait_for_the_shop_or_the_boss():
    view = shop_with(
        seed="B", tags=["Rare Tag", "Negative Tag", "D6 Tag", "Voucher Tag", "Investment Tag"]
    ).view
    first = view["offers"][0]
    assert (tables.joker(first["name"]).rarity, first["edition"], first["price"]) == ("rare", "negative", 0)
    assert (view["reroll_price"], len(view["offers"]), view["tags"]) == (0, 6, ["Investment Tag"])
    view = shop_with(tags=["Coupon Tag", "Investment Tag"], blind=2).view
    assert ([offer["price"] for offer in view["offers"]], dict(view["payout"])["Investment"]) == (
        [0, 0, 0, 0, 10],
        25,
    )
