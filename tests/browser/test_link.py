"""The page's link to the board: polling, other phones, lost Wi-Fi, and windows that are no real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import reading

pytestmark = pytest.mark.slow
POLL_MS = 2500
ANDROID_SIGN_IN = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"
IOS_SIGN_IN = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"


def take_over_the_clock(phone):
    phone.page.clock.install()
    phone.open()


def polls_during(phone, ms):
    """Counted in the page, where a request is seen as soon as it is made."""
    phone.page.evaluate("""() => {
        const send = fetch;
        window.polls = 0;
        window.fetch = (path, options) => (path === "/state" && polls++, send(path, options));
    }""")
    phone.page.clock.run_for(ms)
    return phone.page.evaluate("polls")


def test_it_follows_the_board_but_not_while_hidden(phone):
    take_over_the_clock(phone)
    phone.set_hidden(True)
    phone.board.post("/hand", "AS AH")
    assert polls_during(phone, 4 * POLL_MS) == 0
    phone.set_hidden(False)
    phone.sees_total(76)
    phone.board.post("/hand", "2S")
    phone.page.clock.run_for(POLL_MS)
    phone.sees_total(7)


def test_it_does_not_poll_during_an_upload_and_back_abandons_it(phone):
    take_over_the_clock(phone)
    held = []
    phone.script_reader(reading("AS"))
    phone.page.route("**/photo/1", lambda route: held.append(route))
    with phone.page.expect_request("**/photo/1"):
        phone.upload()
    phone.sees("Finding the cards")
    assert polls_during(phone, 2 * POLL_MS) == 0
    phone.tap("Back")
    held[0].fallback()
    phone.tap("Settings")
    phone.sees("Pace of the show")
    assert not phone.plays()


def test_another_phones_hand_does_not_lose_this_one(phone):
    phone.tap("Pick cards", "A", "spades")
    phone.board.post("/hand", "2S")
    phone.tap("Score")
    phone.sees_total(19)


def test_cards_do_not_go_to_a_game_that_was_chosen_meanwhile(phone):
    phone.tap("Pick cards", "A", "spades")
    before = phone.board.post("/game", {"game": "balatro"})
    phone.tap("Score")
    phone.sees("changed to another game")
    assert phone.board.get("/state")["revision"] == before["revision"]


def test_lost_wifi_is_named_and_loses_neither_photo_nor_cards(phone):
    phone.script_reader(reading("KH KD"))
    phone.lose("/photo/1", arrives=False)
    phone.upload()
    phone.sees("still on its Wi-Fi")
    phone.lose("/act", arrives=False)
    phone.tap("Send it again")
    phone.sees_cards("KH KD")
    phone.sees("still on its Wi-Fi")
    phone.tap("Score")
    phone.sees_total(72)


def test_lost_wifi_at_rest_is_named_until_it_returns(phone):
    phone.page.context.set_offline(True)
    phone.sees("Cannot reach the board")
    phone.page.context.set_offline(False)
    phone.set_hidden(False)
    expect(phone.page.get_by_text("Cannot reach the board")).to_have_count(0)


def test_a_board_that_refuses_at_first_is_quoted_and_asked_again(phone):
    take_over_the_clock(phone)
    phone.page.route("**/state", lambda route: route.fulfill(status=503, json={"error": "Too busy"}))
    phone.page.reload()
    phone.sees("Too busy")
    phone.page.unroute("**/state")
    phone.page.clock.run_for(POLL_MS)
    phone.sees("Show me your hand")


def test_a_view_that_the_page_cannot_draw_offers_a_reload(browser, board):
    with browser.new_page() as page:
        page.goto(board.url)
        expect(page.get_by_text("Show me your hand")).to_be_visible()
        state = board.get("/state") | {"view": {"last": {"of": "another version"}}}
        page.route("**/state", lambda route: route.fulfill(json=state), times=1)
        page.get_by_role("button", name="Reload").click()
        expect(page.get_by_text("Show me your hand")).to_be_visible()


def test_sign_in_windows_send_the_player_to_a_browser(new_phone):
    for agent in (ANDROID_SIGN_IN, IOS_SIGN_IN):
        phone = new_phone(user_agent=agent)
        phone.sees(f"open {phone.board.url} in your usual browser")


def test_a_chooser_that_never_opens_is_named(phone):
    expect(phone.page.get_by_text("sign-in window")).to_have_count(0)
    phone.page.evaluate("() => { HTMLInputElement.prototype.click = function () { this.oncancel(); }; }")
    phone.tap("Camera")
    phone.sees("sign-in window")


def test_a_page_closed_behind_the_camera_points_to_the_gallery(phone):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Camera")
    assert chooser.value.element.get_attribute("capture") == "environment"
    phone.open()
    phone.sees("closed this page while the camera was open")
