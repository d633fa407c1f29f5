"""An evening of hold'em at a table, on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import reading
from tests.support.holdem import NAMES, replayed

MARKUP = "<img src=x onerror=alert(1)>"


def seat(phone, names, **fields):
    phone.choose_game("Hold'em")
    phone.tap("Run a table…")
    phone.page.get_by_label("Names").fill(names)
    for label, value in fields.items():
        phone.page.get_by_label(label, exact=True).fill(value)


def open_seat(phone, name):
    phone.press(phone.page.locator(".holdem-seat", has_text=name))


@pytest.mark.slow
def test_an_all_in_from_the_seating_to_who_pays_whom(phone):
    seat(phone, f"Ann, Bob, {MARKUP}", Stack="$1,000", Big="ten")
    phone.tap("Deal")
    phone.sees("Big: “ten” is not an amount")
    phone.page.get_by_label("Big", exact=True).clear()
    phone.page.get_by_label("Big", exact=True).press_sequentially("2")
    phone.tap("Deal")
    phone.sees(f"{MARKUP} has $2 to call")
    phone.tap("Fold")
    phone.sees("Ann has $1 to call")
    phone.board.press(0)
    phone.sees("Bob to act")
    phone.tap("Check")
    phone.enter_cards("QH 7H 2C")
    phone.tap("Bet…", "All in $998")
    phone.sees("$998 to call")
    phone.tap("Call $998")
    phone.enter_cards("AH KH QS QD")
    phone.sees("Whose are these?")
    phone.tap("Rotate names")
    phone.tap("Confirm")
    expect(phone.page.locator(".holdem-seat", has_text="Bob")).to_contain_text("25.6%")
    phone.board.wait_for_text("26% 8out")

    phone.board.restart()
    phone.open()
    phone.enter_cards("3S")
    phone.sees("15.9%")
    phone.enter_cards("JH")
    phone.sees("Bob wins $2,000")
    phone.sees("Flush beats three of a kind")
    open_seat(phone, "Ann")
    phone.tap("Rebuy…", "$50")
    phone.sees_no("Ann buys")
    phone.tap("Next hand", "Hand 2 ☰ 1/2")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Download the hand history").click()
    ((hand, stacks),) = replayed(download.value.path().read_text("utf-8"))
    assert (hand.players, stacks) == (["Ann", "Bob", MARKUP], [0, 2000, 1000])
    phone.tap("End the evening", "End")
    phone.sees("Ann pays Bob $1,000")


@pytest.mark.slow
def test_the_board_plays_cards_that_the_phone_never_sees(phone):
    answers = []
    phone.page.on("response", lambda response: "/state" in response.url and answers.append(response))
    seat(phone, "Ann Bob")
    phone.page.get_by_label("The board plays").select_option("Its best")
    phone.tap("Deal")
    phone.sees("Next: Pico's two cards")
    phone.tap("Key them in", "A", "spades", "A", "hearts")
    phone.sees("Ann has")
    phone.board.wait_for_text("RAISES TO")
    phone.tap("Fold")
    phone.sees("Bob has")
    phone.tap("Fold")
    phone.sees("Pico wins")
    assert answers
    assert not [answer for answer in answers if "AS" in answer.text()]
    assert "'d dh p3 ????'" in phone.board.request("GET", "/history").body.decode()


@pytest.mark.slow
def test_one_photo_settles_a_table_that_plays_with_real_chips(phone):
    seat(phone, "\n".join(NAMES[:5]))
    phone.page.get_by_label("Bets").select_option("Real chips")
    phone.tap("Deal")
    phone.script_reader(reading("AD 9C 7H 4S 2D AS KH 3C 3D", rows=[5, 4]))
    phone.upload()
    phone.page.get_by_label("Pair 2").select_option("Dee")
    phone.sees("out of the hand: Bob, Cy, and Ed")
    phone.tap("Confirm")
    phone.sees("Dee wins")
    phone.sees("Pair beats a lower one")


@pytest.mark.slow
def test_the_clock_counts_down_and_a_restart_pauses_it(phone):
    seat(phone, "Ann Bob")
    phone.page.get_by_label("Format").select_option("Tournament")
    phone.page.get_by_label("Minutes a level").fill("15")
    phone.tap("Deal")
    phone.sees("14:5")
    phone.board.restart()
    phone.open()
    phone.sees("▶")
    phone.board.wait_for_text("Paused 1")
    phone.press(phone.page.get_by_title("Start the clock"))
    phone.sees_no("▶")


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 331)])
def test_large_amounts_and_nine_long_names_fit_a_small_screen(new_phone, board, width, height):
    board.post("/game", {"game": "holdem"})
    for move in [{"action": "play", "cards": "AS AH"}, {"action": "bet", "amount": 250_000}]:
        board.post("/act", move)
    phone = new_phone(viewport={"width": width, "height": height})
    phone.sees("Call $249,998")
    phone.check_layout()
    table = {
        "players": [name * 8 for name in NAMES],
        "stacks": 10**6,
        "blinds": [25_000, 50_000],
        "minutes": 20,
    }
    board.post("/act", {"action": "table", **table})
    phone.sees("50,000 to call")
    phone.check_layout()
    phone.sees_whole(phone.page.locator(".holdem-turn"))


def against_the_board(phone, *moves):
    """Heads-up, and it holds Q♠ Q♦."""
    board = phone.board
    board.post("/game", {"game": "holdem"})
    table = {"players": ["Ann", "Pico"], "stacks": 100, "blinds": [1, 2], "own": "Pico", "easy": True}
    for action, arguments in [("table", table), ("peek", {"cards": "QS QD"}), *moves]:
        board.post("/act", {"action": action, **arguments})
        board.post("/act", {"action": "tick"})
    phone.reload()


def test_undo_behind_the_boards_move_is_told_and_stops_where_it_shows(phone, new_phone):
    against_the_board(phone, ("raise", {"amount": 100}))
    phone.tap("Undo")
    new_phone().sees("an Undo went behind a move by Pico")
    phone.board.wait_for_text("Hand was rewound")
    phone.tap("Raise…", "All in $100")
    phone.sees("one photo of the board and the hands")
    open_seat(phone, "Pico")
    phone.tap("It shows its cards")
    phone.sees("Q♠ Q♦")
    expect(phone.button("Undo")).to_be_disabled()


def test_a_clash_with_the_boards_cards_is_named_and_put_right(phone):
    against_the_board(phone, ("raise", {"amount": 100}), ("play", {"cards": "QD 9C 7H 4S 2D"}))
    phone.enter_cards("AC 3D")
    phone.tap("Confirm")
    phone.sees("Q♦ is face up, and is also one of Pico's cards")
    phone.check_layout()
    phone.enter_cards("QS QH")
    phone.sees("Pico wins $200")


@pytest.mark.parametrize(("answer", "king"), [("It is K♠: correct it", "KS"), ("It is K♣, as before", "KC")])
def test_a_misread_flop_is_named_at_the_turn(phone, answer, king):
    against_the_board(phone, ("check", {}), ("play", {"cards": "7H KC 2D"}), ("check", {}))
    if phone.board.get("/state")["table"]["to_call"]:
        phone.press(phone.page.locator(".holdem-advised"))
    phone.sees("Next: the turn")
    phone.enter_cards("7H KS 2D 9C")
    phone.sees("K♣ was read earlier, but this photo has K♠ in its place")
    phone.tap(answer)
    phone.sees_cards(f"7H {king} 2D 9C")
