from playwright.sync_api import expect


def test_a_run_from_its_seed_to_its_end(phone):
    page = phone.page

    def choose(name):
        phone.tap(name)
        expect(page.locator("dialog")).to_have_count(0)

    def has_scored(text):
        expect(page.locator(".bal-score")).to_have_text(text)

    phone.choose_game("Balatro")
    page.get_by_text("Best scores and new run").tap()
    phone.tap("New run")
    page.get_by_label("Seed").fill("pico 7")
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
    phone.tap("Play these")
    phone.sees("Small Blind beaten with 312")

    page.locator(".bal-offer", has_text="Fibonacci").get_by_role("button").tap()
    expect(page.locator(".bal-purse")).to_have_text("$1")
    expect(phone.button("Reroll $5")).to_be_disabled()
    phone.tap("Next: Big Blind, 450")

    phone.set_pace(20)
    phone.board.forget()
    phone.enter_cards("4D 8H")
    has_scored("117")
    phone.board.wait_for_text("Fibonacci +8 mult 13x9")
    phone.set_pace(0)
    phone.open()
    page.get_by_text("Step by step").tap()
    expect(page.locator(".bal-stage tr")).to_have_text(
        ["Level 1 high card5 × 1", "8♥+813 × 1", "Fibonacci+8 mult13 × 9", "Total117"]
    )

    phone.tap("Fibonacci")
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
    expect(page.get_by_role("row", name="PICO7")).to_have_text("1 of 24PICO7272")
    phone.board.wait_for_text("RUN OVER")
