"""Balatro's full game on the page: the held hand, the ledger, the helps, the shop and the count-up."""

import json

import pytest
from playwright.sync_api import expect

from picopoker.games.balatro.game import Game
from picopoker.games.balatro.rules import ledger
from tests.browser.balatro import chosen, hand_of, show_hand, sit, standing, tap_cards
from tests.browser.phone import reading
from tests.support.balatro import ROYAL, Table, consumable, joker, largest_table

pytestmark = pytest.mark.slow

HAND = "KH KS 7C 2D 9S 4H QD 3C"
FAR = {"target": 10**6}


def offer(phone, name):
    return phone.page.get_by_role("group", name=name).get_by_role("button")


def shop(*offers, **fields):
    table = Table(**fields)
    table("play", ROYAL, held="2S 3S 4S")
    table.set(offers=list(offers))
    return table


def test_a_deck_and_a_stake_are_chosen_and_a_blind_is_skipped(phone):
    phone.choose_game("Balatro")
    phone.tap("Know Balatro? Play the full game", "Abandoned Deck", "Red Stake")
    phone.sees("Play without the face cards")
    phone.page.get_by_label("Seed").press_sequentially("B1\n")
    phone.sees("Or skip it for the")
    deck, stake, blinds = standing(phone, "deck", "stake", "blinds")
    assert (deck, stake) == ("Abandoned Deck", "Red Stake")
    phone.sees(blinds[0]["tag"])
    phone.tap("Skip blind")
    phone.tap("Play Big Blind")
    phone.sees("Leave out K♠ Q♠ J♠ K♥ Q♥ J♥ K♣ Q♣ J♣ K♦ Q♦ J♦")
    phone.tap("Deck")
    phone.sees("Your deck: 40 cards")


def test_a_round_takes_one_photo_a_turn(phone):
    sit(phone, Table())
    phone.script_reader(reading(HAND, rows=[4, 4]))
    phone.upload()
    tap_cards(phone, "2D 4H 3C")
    phone.tap("Discard (3)")
    phone.sees("Draw 3")
    phone.script_reader(reading("KD 7H AS"))
    phone.upload()
    tap_cards(phone, "KH 7C KS 7H")
    phone.press(phone.page.locator("figure .mark").first)
    phone.sees("Full house level 1 84 × 4 = 336")
    phone.tap("Play hand")
    phone.sees("Small Blind beaten with 336")
    assert standing(phone, "last")[0]["cards"] == ["KH", "7C", "KS", "7H", "KD"]
    assert len(phone.sent("/photo")) == 2


def test_a_card_that_the_photo_missed_is_asked_about(phone):
    sit(phone, Table())
    phone.enter_cards(HAND[:-3])
    phone.sees("That makes 7 cards, and you should hold 8")
    phone.tap("Check the cards")
    phone.field.fill(HAND)
    phone.confirm()
    phone.tap("Edit", "Correct a card")
    phone.field.fill(HAND.replace("7C", "7S"))
    phone.confirm()
    phone.tap("By rank")
    assert hand_of(phone) == "KH KS QD 9S 7S 4H 3C 2D"
    phone.tap("By suit")
    assert hand_of(phone) == "KS 9S 7S KH 4H 3C QD 2D"


def test_one_photo_shows_the_played_row_and_the_held_row(phone):
    sit(phone, Table(["Baron"], later=FAR))
    phone.tap("My play")
    phone.sees("with the rest in a row below")
    phone.script_reader(reading("9S 9H KH KS 7C 2D 4H 3C", rows=[2, 6]))
    phone.upload()
    expect(phone.page.locator(".bal-tally")).to_have_text("28×4.5126")
    assert standing(phone, "held") == ["KHKS7C2D4H3C"]


def test_held_cards_are_asked_for_when_a_play_needs_them(phone):
    sit(phone, Table(["Baron"], later=FAR))
    phone.tap("My play")
    phone.enter_cards("9S 9H")
    phone.sees("Show the other 6")
    phone.page.wait_for_function("!history.state?.layers")  # or the closing editor cuts the reload short
    phone.reload()
    phone.enter_cards("KH KS 7C 2D 4H 3C")
    expect(phone.page.locator(".bal-score")).to_have_text("126")


def test_a_discard_that_a_joker_looks_at_leads_to_the_hand(phone):
    sit(phone, Table(["Faceless Joker"]))
    phone.tap("My play", "Discard (3)")
    phone.sees("It matters which cards go")
    show_hand(phone, HAND)
    tap_cards(phone, "KH KS QD")
    phone.tap("Discard (3)")
    phone.sees("$9")


def test_a_card_that_is_held_twice_can_be_played_twice(phone):
    sit(phone, Table())
    phone.enter_cards("KH " + HAND[:-3])
    phone.tap("My deck has two of it: go on")
    for place in (0, 1):
        phone.press(phone.page.locator(".bal-held button").nth(place))
    phone.tap("Play hand")
    expect(phone.page.locator(".bal-score")).to_have_text("60")


def test_a_tarot_changes_a_card_on_the_photo_and_in_the_deck(phone):
    sit(phone, Table(consumables=["Death", "The Hanged Man"], cards={"KS": "KS+glass+red"}))
    phone.tap("Death")
    expect(phone.button("First show your hand")).to_be_disabled()
    phone.tap("Close")
    phone.script_reader(reading(HAND))
    phone.upload()
    tap_cards(phone, "7C KS")
    phone.tap("Death", "Use on 7♣ K♠")
    phone.sees("7♣ is now K♠ glass red")
    expect(phone.page.locator("figure .note")).to_have_text(["glass+", "K♠+"])
    expect(phone.button("7 of clubs, now K♠ glass red seal")).to_have_attribute("aria-pressed", "false")
    tap_cards(phone, "2D")
    phone.tap("The Hanged Man", "Use on 2♦")
    phone.sees_whole(phone.page.get_by_text("is destroyed: set it aside"))
    phone.tap("Deck")
    expect(phone.page.locator("dd")).to_have_text(["glass, red seal", "K♠, glass, red seal", "set aside"])


def test_advice_shows_its_progress_and_chooses_the_discard(phone):
    sit(phone, Table())
    show_hand(phone, "AH KH 7H 3H 9S 2C 4D 6S")
    held = phone.hold("/act")

    def halfway(route):
        route.fulfill(json=route.fetch().json() | {"live": {"progress": 50}})

    phone.page.route("**/state", halfway)
    phone.tap("Advice")
    expect(phone.page.get_by_label("Thinking")).to_have_attribute("value", "50")
    held.release()
    phone.sees("% to beat the blind")
    assert chosen(phone) == ["9S", "2C", "4D", "6S"]
    phone.page.unroute_all(behavior="wait")


def test_cerulean_bell_asks_for_the_whole_hand_of_a_player_who_shows_only_plays(phone):
    sit(phone, Table())
    phone.tap("My play")
    sit(phone, Table(boss="Cerulean Bell"))
    show_hand(phone, HAND)
    assert [play["action"] for play in phone.plays() if play["action"] != "preview"] == ["hold"]


def test_each_help_can_be_turned_off(phone):
    sit(phone, Table())
    show_hand(phone, HAND)
    phone.tap("Settings")
    for name in ("Preview", "Hint", "Advice"):
        phone.tap(name)
        expect(phone.button(name)).to_have_attribute("aria-pressed", "false")
    phone.tap("Close")
    expect(phone.button("Hint").or_(phone.button("Advice"))).to_have_count(0)
    tap_cards(phone, "KH KS")
    phone.page.wait_for_timeout(600)
    phone.tap("Play hand")
    phone.sees("Correct hand")
    assert "preview" not in [play["action"] for play in phone.plays()]


def test_a_play_waits_for_the_preview_that_is_on_its_way(phone):
    sit(phone, Table())
    show_hand(phone, HAND)
    held = phone.hold("/act")
    tap_cards(phone, "KH")
    phone.wait_until(lambda: held.routes)
    tap_cards(phone, "KS")
    phone.tap("Play hand")
    held.release()
    expect(phone.page.locator(".bal-score")).to_have_text("60")


def test_the_count_up_names_each_joker_edition_and_retrigger(phone):
    jokers = ["Hanging Chad", joker("Jolly Joker", edition="polychrome")]
    sit(phone, Table(jokers, cards={"KH": "KH+foil", "QD": "QD+steel"}))
    show_hand(phone, HAND)
    phone.set_pace(100)
    tap_cards(phone, "KH KS")
    phone.page.evaluate("""() => {
        window.said = new Set();
        const hear = () => said.add(document.querySelector(".bal-caption")?.textContent);
        new MutationObserver(hear).observe(document.body, { childList: true, subtree: true });
    }""")
    phone.tap("Play hand")
    phone.sees("Small Blind beaten with 3,300")
    named = {
        "K♥ · foil +50 chips",
        "K♥ · Hanging Chad again",
        "held Q♦ · steel ×1.5 mult",
        "Jolly Joker +8 mult",
        "Jolly Joker · polychrome ×1.5 mult",
    }
    assert named <= set(phone.page.evaluate("[...said]"))
    phone.tap("Steps")
    expect(phone.page.locator("dialog tr").nth(-2)).to_contain_text("200 × 16.5")


def test_the_shop_sells_vouchers_consumables_and_packs(phone):
    things = [consumable(name) for name in ("Grabber", "Jupiter", "The Sun", "Mega Arcana Pack")]
    sit(phone, shop(*things, jokers=["Credit Card"], money=0))
    phone.press(offer(phone, "Grabber"))
    expect(phone.page.locator(".bal-purse")).to_have_text("-$4")
    phone.tap("Use $3")
    expect(offer(phone, "Jupiter")).to_have_count(0)
    phone.press(offer(phone, "The Sun"))
    phone.tap("The Sun")
    expect(phone.button("Use it in a round")).to_be_disabled()
    phone.tap("Close", "Open $8")
    phone.sees("Choose 2")
    table = Table()
    table.game = Game(json.loads((phone.board.folder / "balatro.json").read_bytes()))
    table.set(choices=[consumable("The Chariot"), consumable("The Hermit")])
    sit(phone, table)
    expect(offer(phone, "The Chariot")).to_be_disabled()
    card = hand_of(phone)[:2]
    tap_cards(phone, card)
    phone.press(offer(phone, "The Chariot"))
    phone.sees("Choose 1")
    phone.wait_until(lambda: chosen(phone) == [])
    phone.tap("Skip pack")
    expect(phone.button("Reroll $5")).to_be_disabled()
    phone.tap("Hands")
    expect(phone.page.get_by_role("row", name="Flush 2")).to_contain_text("50 × 6")
    phone.tap("Close", "Run")
    phone.sees("Grabber: 1 more hand a round")
    assert card + "+steel" in map(ledger.written, standing(phone, "ledger")[0])


def test_a_win_leads_on_to_endless_mode(phone):
    sit(phone, Table(blind=23, later={"target": 1}))
    phone.tap("My play")
    phone.enter_cards(ROYAL)
    phone.sees("1,208 of 1 against The Tooth in ante 8")
    phone.tap("Endless mode", "Next round")
    phone.sees("Ante 9, endless")
    phone.sees("110,000")


@pytest.mark.parametrize(
    ("target", "shown"),
    [
        (10**11 - 1, "99,999,999,999"),
        (19999 * 10**7, "1.999e11"),
        (1234 * 10**97, "1.234e100"),
        (10**400, "naneinf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_large_numbers_are_cut_as_the_games_players_expect(phone, target, shown):
    sit(phone, Table(later={"target": target}))
    phone.sees(f"0 of {shown}")


@pytest.mark.parametrize(
    ("width", "height", "text_percent"), [(320, 568, 100), (375, 553, 100), (667, 331, 100), (320, 568, 150)]
)
def test_every_screen_fits(phone, width, height, text_percent):
    page = phone.page
    page.set_viewport_size({"width": width, "height": height})

    def visit(table):
        sit(phone, table)
        page.add_style_tag(content=f"html {{ font-size: {text_percent}% }}")
        phone.check_layout()

    jokers = ["Blueprint", "Photograph", "Ride the Bus", "Jolly Joker", "Baron"]
    visit(Table(jokers, ["Death", "Jupiter"], blind=3, start=False, skip_tags=["Charm Tag", "Foil Tag"]))
    phone.tap("Play Small Blind")
    show_hand(phone, ROYAL + " 2S 3S 4S")
    phone.tap("Hint")
    phone.sees_whole(page.locator(".bal-help", has_text="Best play"))
    phone.check_layout()
    for name in ("Deck", "Hands", "Run", "New run", "Blueprint"):
        phone.tap(name)
        phone.check_layout()
        phone.tap("Close")
    phone.tap("Play hand")
    phone.sees("beaten with")
    phone.sees_whole(page.locator(".bal-next"))
    if text_percent == 100:
        assert page.evaluate("scrollY") == 0
    phone.check_layout()

    table = Table(jokers[:4], boss="The Flint")
    table("play", "KH KS")
    visit(table)
    phone.tap("My play")
    phone.sees_whole(page.locator(".bal-total"))
    phone.check_layout()
    visit(largest_table())
