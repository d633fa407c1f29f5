"""Hold'em for real stakes, on the page: money as it is typed, rulings, tournaments and the standings."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from picopoker_host import page
from tests.browser.phone import reading
from tests.browser.test_table import MARKUP, open_seat, seat
from tests.support.holdem import NAMES

BOARD = "AD 9C 7H 4S 2D"
# By what is typed at a table in euros and cents. A text is part of the refusal.
AMOUNTS = {
    **dict.fromkeys(["0.25", "0,25", ".25", " €0.25 ", "0,25 €", "0.250", "\uff10.\uff12\uff15"], 25),
    **dict.fromkeys(["€20", "20.", "20,00", "20€"], 2000),
    **dict.fromkeys(["1,000", "1 000", "1\u202f000", "1'000", "1k", "1.000,00", "1,000.00"], 100_000),
    **dict.fromkeys(["2.5k", "2,5K", "€2.5 k"], 250_000),
    **dict.fromkeys(["1,000,000", "1.000.000", "1m"], 10**8),
    "1.15": 115,
    "1,5": 150,
    **dict.fromkeys(["1.000", "1,250k", "2.500k"], "two ways"),
    **dict.fromkeys(["ten", "1,00,0", "1.2.3", "-5", "1e3", "1 2", "k", "€", "1,000,5"], "not an amount"),
    "0.255": "finer than a hundredth",
    "$20": "not in €",
    "": "missing",
}


def test_amounts_are_read_as_they_are_meant_or_refused(node):
    source = (page.SOURCES / "holdem/money.js").read_text("utf-8").replace("import ", "// ")
    script = f"""{source}
    console.log(JSON.stringify({json.dumps(list(AMOUNTS))}.map((typed) => {{
        try {{ return amountIn(typed, "It", {{currency: "€", decimals: 2}}); }}
        catch (error) {{ return error.message; }}
    }})));"""
    answers = json.loads(subprocess.check_output([node, "--input-type=module", "-e", script]))
    for (typed, expected), answer in zip(AMOUNTS.items(), answers, strict=True):
        assert answer == expected or (isinstance(expected, str) and expected in str(answer)), typed


def table_menu(phone, *choices):
    phone.press(phone.page.get_by_role("button", name="☰"))
    phone.tap(*choices)


def start(phone, *moves, **table):
    phone.board.post("/game", {"game": "holdem"})
    for action, arguments in [("table", {"players": NAMES[:3], "stacks": 100} | table), *moves]:
        phone.board.post("/act", {"action": action, **arguments})
    phone.reload()


@pytest.mark.slow
def test_a_cash_game_in_cents_from_its_seating_to_the_standings_and_the_next_table(phone):
    seat(phone, f"Ann, =Bob, {MARKUP}", Stack="€20", Small="0,25", Big="0.50")
    phone.page.get_by_text("Different stacks").click()
    phone.page.get_by_label("Ann has").fill("12.5")
    phone.tap("Deal", "Straddle…", "Double €1.00")
    phone.sees("Ann has €0.75 to call")
    table_menu(phone, "Void this hand…", "Void")
    phone.tap("Call €0.50")
    phone.tap("Call €0.25")
    phone.sees("=Bob to act")
    table_menu(phone, "Award the pot…")
    expect(phone.button("Award")).to_be_disabled()
    phone.tap("Ann", "=Bob", "Award")
    phone.sees("Ann and =Bob split €1.50")
    table_menu(phone, "Mend a mistake…", "The wrong player was paid…")
    phone.page.get_by_label("Amount").fill("0,10")
    phone.tap("Mend")
    phone.sees("Mended in hand 1: €0.10 from Ann to =Bob")
    table_menu(phone, "End the evening")
    phone.sees(f"{MARKUP} pays =Bob €0.35")
    phone.tap("Standings")
    expect(phone.page.get_by_role("row").nth(1)).to_have_text("=Bob11+€0.35")
    phone.tap("Close", "Close the table")
    phone.sees("Run a table…")
    phone.page.evaluate("sessionStorage.clear()")
    phone.reload()
    phone.tap("Run a table…", "Deal")
    phone.sees(f"{MARKUP} has €0.50 to call")
    assert phone.board.get("/state")["view"]["bought"] == [1250, 2000, 2000]


@pytest.mark.slow
def test_a_tournament_with_real_chips_is_played_to_its_winner(phone):
    seat(phone, "Ann Bob Cy Dee")
    phone.page.get_by_label("Format").select_option("Tournament")
    phone.page.get_by_label("Bets").select_option("Real chips")
    phone.page.get_by_label("Levels").fill("50/100 ante 10, 20 min\nbreak 5\n1k")
    phone.page.get_by_label("Prizes").fill("70%, 30%")
    phone.tap("Deal")
    phone.sees("Row 3 of the levels")
    phone.page.get_by_label("Levels").fill("50/100 ante 10, 20 min\nbreak 5\n1k / 2,000")
    phone.tap("Deal")
    phone.sees("50/100 +10")
    phone.sees("19:5")
    for name, action in [
        ("Bob", "Bust"),
        ("Bob", "Rebuy"),
        ("Dee", "Leave"),
        ("Ann", "Bust"),
        ("Bob", "Bust"),
    ]:
        revision = phone.board.get("/state")["revision"]
        with phone.page.expect_response("**/act"):
            phone.press(phone.page.get_by_role("group", name=name).get_by_role("button", name=action))
        phone.wait_until(lambda: not phone.page.locator("[aria-busy]").count())
        assert phone.board.get("/state")["revision"] == revision + 1
    phone.sees("Cy wins the tournament")
    phone.tap("See the prizes")
    phone.sees("The pool is $100")
    phone.tap("Make Ann 2nd")
    expect(phone.page.locator(".holdem-seat").nth(1)).to_contain_text("Ann+$10paid $20, wins $30")
    phone.check_layout()


def test_chosen_names_outlast_a_corrected_card_and_stand_beside_confirm(new_phone):
    phone = new_phone(viewport={"width": 320, "height": 568})
    start(phone, players=NAMES, betting=False)
    phone.script_reader(reading(f"{BOARD} AS KH 3C 3D", rows=[5, 4]))
    phone.upload()
    phone.tap("Rotate names")
    named = phone.page.locator(".holdem-named")
    expect(named).to_contain_text("Cy")
    before = named.inner_text()
    phone.tap("Correct a card")
    phone.tap("king of hearts", "K", "diamonds", "Done")
    phone.confirm()
    expect(named).to_have_text(before.replace("K♥", "K♦"), use_inner_text=True)
    phone.sees_whole(named)
    phone.check_layout()


def test_side_pots_and_waiting_chips_are_shown_and_no_control_can_only_be_refused(phone):
    moves = [
        ("raise", {"amount": 50}),
        ("call", {}),
        ("call", {}),
        ("rebuy", {"player": "Ann", "amount": 170}),
    ]
    start(phone, *moves, stacks=[30, 50, 50])
    phone.sees("Main pot $90 Ann, Bob, and Cy")
    phone.sees("Side pot 1 $40 Bob and Cy")
    expect(phone.page.locator(".holdem-seat").first).to_contain_text("$0+$170 from the next hand")
    open_seat(phone, "Bob")
    expect(phone.button("Pick cards")).to_be_visible()
    expect(phone.button("Mucks")).to_have_count(0)
    for action, arguments in [("undo", {}), ("play", {"cards": BOARD}), ("award", {"seats": [1]})]:
        phone.board.post("/act", {"action": action, **arguments})
    phone.reload()
    phone.sees("A hand needs two players with chips")
    expect(phone.page.locator(".holdem-board button").or_(phone.button("Next hand"))).to_have_count(0)
