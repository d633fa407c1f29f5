"""The count-up on the page, its pace, and the settings around it."""

from playwright.sync_api import expect

from tests.support.board import wait_for


def record_changes(phone, selector):
    """Every text that the selected parts show from now on, in order."""
    phone.page.evaluate(
        """(selector) => {
            window.shown = [];
            new MutationObserver(() => {
                const text = [...document.querySelectorAll(selector)].map((part) => part.textContent).join();
                if (text && text !== shown.at(-1)) shown.push(text);
            }).observe(document.body, { subtree: true, childList: true, attributes: true });
        }""",
        selector,
    )
    return lambda: phone.page.evaluate("shown")


def test_with_reduced_motion_it_counts_card_by_card_and_nothing_moves(new_phone):
    phone = new_phone(reduced_motion="reduce")
    assert phone.page.evaluate("document.getAnimations().length") == 0
    phone.set_pace(20)
    shown = record_changes(phone, ".tally .chips")
    phone.enter_cards("KH QD 5S 5C QH")
    phone.sees_total(108)
    assert shown() == ["20", "32", "37", "42", "54"]
    expect(phone.page.get_by_role("status")).to_have_text("two pair scores 108")


def test_skip_ends_both_shows(phone):
    phone.set_pace(400)
    phone.enter_cards("AS KS QS JS TS")
    expect(phone.page.locator(".total")).to_have_text("")
    phone.tap("Skip")
    phone.sees_total(1280)
    phone.board.wait_for_show()
    assert len(phone.board.record.lit) < 5


def test_a_button_on_the_board_skips_the_page_too(phone):
    phone.set_pace(400)
    counted = record_changes(phone, ".pop")
    phone.enter_cards("AS KS QS JS TS")
    wait_for(lambda: "+14" in counted())
    phone.board.press(0)
    phone.sees_total(1280)
    assert "+10" not in counted()


def test_the_pace_is_kept_on_the_board(phone):
    phone.tap("Settings", "Fast")
    expect(phone.button("Fast")).to_have_attribute("aria-pressed", "true")
    assert phone.board.get("/state")["pace"] == 50


def test_games_are_chosen_on_the_page_or_on_the_board(phone):
    phone.choose_game("Balatro")
    assert phone.board.get("/state")["game"] == "balatro"
    phone.board.press(1, long=True)
    wait_for(lambda: phone.board.get("/state")["game"] == "holdem")
    expect(phone.button("Hold'em")).to_have_attribute("aria-pressed", "true")


def test_the_boards_warnings_are_shown_and_typed_hands_still_play(phone):
    (phone.board.folder / "default.pack").write_bytes(b"no pack")
    phone.board.restart()
    phone.open()
    [warning] = phone.board.get("/state")["warnings"]
    phone.sees(warning)
    phone.tap("Dismiss")
    expect(phone.page.get_by_text(warning)).to_have_count(0)
    phone.upload()
    phone.sees(warning)
    phone.enter_cards("AS")
    phone.sees_total(19)
