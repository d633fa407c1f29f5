"""The count-up on the page, its pace, and the settings around it."""

import pytest
from playwright.sync_api import expect

from tests.support.board import wait_for

pytestmark = pytest.mark.slow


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


def test_a_replay_from_the_button_is_joined_where_the_board_has_got_to(phone):
    phone.enter_cards("KH QD 5S 5C QH")
    phone.sees_total(108)
    phone.set_pace(400)
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(60)
    phone.board.post("/show", {"skip": True})  # or a press so soon after the show could pass for a skip
    # The page's poll still runs on the real clock, and must not hear of the replay as it begins.
    served, polls = phone.board.get("/state"), []
    phone.page.route("**/state", lambda route: polls.append(route.fulfill(json=served)))
    phone.wait_until(lambda: phone.catch_up() or polls)
    phone.board.press(0)
    # The hand's name takes 2.8 s at this pace, and each card 4 s.
    state = wait_for(lambda: (state := phone.board.get("/state"))["showing"] and state)
    state["show"]["ms"] = 2800 + 2 * 4000 + 2000
    served.update(state)
    phone.wait_until(lambda: phone.catch_up() or phone.page.locator(".card.lit").count())
    expect(phone.page.locator(".card.lit")).to_have_attribute("data-card", "5C")
    expect(phone.page.locator(".tally .chips")).to_have_text("42")
    phone.page.clock.run_for(2100)
    expect(phone.page.locator(".card.lit")).to_have_attribute("data-card", "QH")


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
