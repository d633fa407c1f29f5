"""Hold'em played to the end of a hand, on the page and with the board's buttons."""

from playwright.sync_api import expect

from picopoker_host import paths


def test_a_hand_street_by_street_through_a_power_cut_to_the_showdown(phone):
    board = phone.board
    phone.choose_game("Hold'em")
    phone.enter_cards("AS KH")
    phone.sees("equity against 1")
    phone.tap("Small $1")
    phone.sees("Call $1")
    phone.tap("Raise…", "$4")
    phone.sees("You bet $4")
    board.press(0)
    phone.sees("Bets are level")

    phone.enter_cards("KH 9C 7H")
    phone.sees("K♥ is there twice")
    phone.tap("Back")
    phone.enter_cards("AD 9C 7H")
    phone.tap("They bet…", "½ pot $4")
    phone.sees("They raise…")
    before = board.get("/state")["view"]
    assert (before["pot"], before["to_call"]) == (12, 4)

    board.restart()
    phone.open()
    assert board.get("/state")["view"] == before
    phone.sees_cards("AD 9C 7H AS KH")
    phone.tap("Raise…")
    phone.page.get_by_label("Amount").press_sequentially("$ 15")
    phone.tap("Enter")
    phone.sees("You bet $15")
    phone.tap("They call")
    phone.sees("Bets are level")
    phone.enter_cards("4S")
    phone.enter_cards("2D")
    phone.enter_cards("AH QC")
    phone.sees("You win")
    phone.sees("The K♥ kicker decides it")
    phone.sees("+$38")
    board.wait_for_text("YOU WIN")

    phone.tap("queen of clubs", "K", "clubs")
    phone.sees("You and Player 2 split the pot")
    phone.tap("New hand")
    phone.sees("Next: your two cards")


def test_one_photo_gives_the_hole_and_the_board_and_the_player_can_change_the_hole(phone):
    phone.choose_game("Hold'em")
    phone.upload(paths.SAMPLES / "holdem.jpg")
    phone.sees("$1–10 bet: $9")
    phone.sees_cards("8S 4H 9S TS QS JH JS")
    expect(phone.page.locator(".holdem-board .lit")).to_have_count(4)
    phone.board.wait_for_show()
    assert phone.board.record.lit[:4] == [0, 2, 3, 4]

    phone.tap("Change my two", "8 of spades", "4 of hearts", "Done")
    phone.sees_cards("JH JS 9S TS QS 8S 4H")
    phone.board.press(1)
    phone.sees("You folded")
