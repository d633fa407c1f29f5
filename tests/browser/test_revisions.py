"""A move is played once, and only in the game that the player saw: lost answers, other phones, buttons."""

import pytest
from playwright.sync_api import expect

from picopoker_host.paths import SAMPLES
from tests.browser.phone import Run, reading

pytestmark = pytest.mark.slow


@pytest.fixture
def run(phone):
    return Run(phone)


def test_one_lost_answer_is_not_even_noticed(phone, run):
    phone.lose(times=1)
    phone.enter_cards("KS KH")
    phone.sees("Correct hand")
    assert len(phone.plays()) == 2
    assert run.standing() == (60, 3, 3)


@pytest.mark.parametrize("arrives", [True, False], ids=["answer", "request"])
@pytest.mark.parametrize("reloads", [False, True], ids=["", "reload"])
def test_a_hand_that_is_sent_again_is_played_once(phone, run, arrives, reloads):
    phone.lose(arrives=arrives)
    phone.enter_cards("KS KH")
    phone.sees("Cannot reach the board")
    if reloads:
        phone.reload()
    if not (arrives and reloads):
        phone.confirm()
    phone.sees("Correct hand")
    assert run.standing() == (60, 3, 3)


def test_a_hand_that_is_changed_after_a_lost_answer_is_not_played_as_well(phone, run):
    phone.lose()
    phone.enter_cards("KS KH")
    phone.sees("Cannot reach the board")
    phone.field.fill("QS QH 2C")
    phone.confirm()
    phone.sees("already had these cards, as you first sent them")
    phone.sees("Correct hand")
    assert run.standing() == (60, 3, 3)


def test_in_classic_the_changed_hand_is_scored(phone):
    phone.lose()
    phone.enter_cards("KS KH")
    phone.sees("Cannot reach the board")
    phone.field.fill("AS")
    phone.confirm()
    phone.sees_total(19)


def test_a_correction_closes_when_another_phone_has_played(phone, run):
    phone.enter_cards("KS KH")
    phone.tap("Correct hand")
    phone.field.fill("AS AH")
    run.play_elsewhere("2C")
    phone.page.locator(".confirm").dblclick()
    phone.sees("those cards were not sent")
    expect(phone.field).to_have_count(0)
    assert run.standing() == (67, 2, 3)


def test_a_hand_waits_for_a_second_tap_when_another_phone_has_played(phone, run):
    phone.type_cards("KS KH")
    run.play_elsewhere("2C")
    phone.confirm()
    phone.sees("Your cards are still here")
    assert run.standing() == (7, 3, 3)
    phone.confirm()
    phone.sees("Correct hand")
    assert run.standing() == (67, 2, 3)


def test_leafing_on_the_board_does_not_spoil_a_hand(phone, run):
    phone.type_cards("KS KH")
    before = phone.board.screens()
    phone.board.press(1)
    phone.confirm()
    phone.sees("Correct hand")
    assert before != phone.board.screens()
    assert run.standing() == (60, 3, 3)


def test_the_same_photo_twice_names_every_repeated_card(phone, run):
    phone.script_reader(reading("KH QD 5S 5C QH"))
    phone.upload()
    phone.sees("Correct hand")
    phone.upload()
    for card in ["K♥", "Q♦", "5♠", "5♣", "Q♥"]:
        expect(phone.page.get_by_role("dialog")).to_contain_text(card)
    assert run.standing() == (100, 3, 3)
    phone.tap("My deck has two of each: go on")
    phone.wait_until(lambda: run.standing() == (200, 2, 3))


def test_a_reload_keeps_a_correction(phone, run):
    phone.enter_cards("KS KH")
    phone.tap("Correct hand")
    phone.field.fill("AS AH")
    phone.reload()
    phone.sees_cards("AS AH")
    phone.confirm()
    phone.sees("Correct hand")
    assert run.standing() == (64, 3, 3)


def test_a_reload_keeps_the_cards_for_a_hint(phone, run):
    phone.tap("Hint")
    phone.type_cards("2S 9S 4S JS 8S 7D 7H AC")
    phone.reload()
    phone.sees_cards("2S 9S 4S JS 8S 7D 7H AC")
    phone.confirm()
    phone.sees("272")
    assert run.standing() == (0, 4, 3)


def test_a_photo_is_not_played_into_a_round_that_moved_while_it_was_read(phone, run):
    phone.script_reader(reading("KS KH"))
    held = phone.hold("/photo/1")
    phone.upload()
    phone.sees("Reading")
    run.play_elsewhere("2C")
    held.release()
    phone.sees("Your cards are still here")
    assert run.standing() == (7, 3, 3)


def aim(phone):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Camera")
    phone.script_reader(reading("KS KH"))
    return lambda: chooser.value.set_files(SAMPLES / "two-pair.jpg")


def test_a_photo_is_not_played_into_a_round_that_moved_while_the_camera_was_open(phone, run):
    shoot = aim(phone)
    run.play_elsewhere("2C")
    phone.sees("Correct hand")
    shoot()
    phone.sees("Your cards are still here")
    assert run.standing() == (7, 3, 3)


def test_a_photo_is_not_played_into_a_game_that_was_chosen_while_the_camera_was_open(phone):
    shoot = aim(phone)
    before = phone.board.post("/game", {"game": "balatro"})
    expect(phone.button("Balatro")).to_have_attribute("aria-pressed", "true")
    shoot()
    phone.sees("changed to another game")
    assert phone.board.get("/state")["revision"] == before["revision"]
