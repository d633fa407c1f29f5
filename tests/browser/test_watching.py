"""Each game under a camera, which is a mock on loopback."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser.balatro import sit, standing
from tests.browser.phone import encode
from tests.browser.watching import (
    filmed,
    lay,
    reports,
    sees_marks,
    sees_picture,
    shows,
    table,
    wait_for_reports,
    watch_through,
    with_arm,
)
from tests.support.balatro import Table

pytestmark = pytest.mark.slow
PAIR, PAIR_MARKS, PAIR_TOTAL = "AH KH 7H 7C 3H", "A♥ K♥ 7♥ 7♣ 3♥", 48
SEVERAL_SNAPSHOTS_MS = 500


def pass_an_arm(phone, camera, cards):
    """It returns once the table has been read again."""
    frames = [encode(with_arm(table(cards), x), "JPEG") for x in range(0, 1000, 200)]
    film = itertools.chain(frames, itertools.repeat(encode(table(cards), "JPEG", quality=90)))
    before = len(phone.sent("/photo"))
    camera.snapshot = lambda: next(film)
    phone.wait_until(lambda: len(phone.sent("/photo")) > before)
    wait_for_reports(phone, 1)


def test_classic_scores_a_hand_once_with_no_move_from_the_page(phone, network_camera):
    lay(network_camera)
    watch_through(phone, network_camera)
    phone.sees("No cards in view")
    phone.sees_no("take a photo")
    lay(network_camera, PAIR)
    phone.sees_total(PAIR_TOTAL)
    sees_marks(phone, PAIR_MARKS)
    scored = shows(phone.board)
    pass_an_arm(phone, network_camera, PAIR)
    phone.reload()
    sees_marks(phone, PAIR_MARKS)
    assert shows(phone.board) == scored
    assert not phone.plays()

    phone.tap("Stop")
    sees_picture(phone, False)
    phone.wait_until(lambda: phone.board.get("/state")["watch"] is None)
    asked = len(network_camera.requests)
    phone.page.wait_for_timeout(SEVERAL_SNAPSHOTS_MS)
    assert len(network_camera.requests) <= asked + 1  # the one that was due
    phone.reload()
    phone.tap("Settings", "Close")
    expect(phone.button("Watch")).to_be_visible()


def test_a_still_table_uploads_nothing(phone, network_camera):
    gains = [1, 1, 1, 1, 1.2, 0.8]
    film = itertools.cycle([filmed(table(PAIR), seed, gain=gain) for seed, gain in enumerate(gains)])
    network_camera.snapshot = lambda: next(film)
    watch_through(phone, network_camera)
    phone.sees_total(PAIR_TOTAL)
    wait_for_reports(phone, 1)
    uploads, frames, picture = len(phone.sent("/photo.*")), len(network_camera.requests), reports(phone)[-1]
    wait_for_reports(phone, 4)
    assert len(network_camera.requests) > frames + len(gains)
    assert (len(phone.sent("/photo.*")), reports(phone)[-1]) == (uploads, picture)


def test_motion_abandons_a_frame_and_takes_the_outlines_away(phone, network_camera):
    lay(network_camera, "-- -- 7C", "")
    watch_through(phone, network_camera)
    sees_marks(phone, "7♣")
    phone.sees_total(12)
    held = phone.hold(r"/photo/\d+")
    lay(network_camera, PAIR)
    phone.wait_until(lambda: held.routes)
    sees_marks(phone, "")
    waving = itertools.cycle([encode(with_arm(table(PAIR), x), "JPEG") for x in (0, 500)])
    network_camera.snapshot = lambda: next(waving)
    asked = len(network_camera.requests)
    phone.wait_until(lambda: len(network_camera.requests) > asked + 2)
    with phone.page.expect_request(lambda request: request.method == "DELETE"):
        held.release()
    phone.sees("Something keeps moving")
    phone.sees_total(12)
    lay(network_camera, "AH KH 3H JH QS")
    phone.sees_total(19)
    phone.sees_no("Something keeps moving")


def test_a_watched_hand_never_gets_an_earlier_photo(phone, network_camera):
    phone.upload(encode(table(PAIR)))
    phone.sees_total(PAIR_TOTAL)
    expect(phone.page.locator("main figure")).to_have_count(1)
    lay(network_camera, "QS JH 2D 3H AH")
    watch_through(phone, network_camera)
    phone.sees_total(19)
    lay(network_camera, "", PAIR)
    phone.sees_total(PAIR_TOTAL)
    phone.tap("Stop")
    expect(phone.page.locator("#watching")).to_be_hidden()
    phone.reload()
    phone.sees_total(PAIR_TOTAL)
    expect(phone.page.locator("figure")).to_have_count(0)


def test_no_frame_is_sent_under_a_scene_but_the_heartbeat_goes_on(phone, network_camera):
    lay(network_camera, PAIR)
    watch_through(phone, network_camera)
    phone.sees_total(PAIR_TOTAL)
    phone.type_cards("2S")
    uploads = len(phone.sent("/photo"))
    lay(network_camera, "", "QS JH 2D")
    wait_for_reports(phone, 3)
    assert len(phone.sent("/photo")) == uploads
    phone.back()
    phone.sees_total(17)


def test_an_unsure_reading_can_be_corrected_in_the_editor(phone, network_camera):
    """The same card twice is a doubt. The reading for the editor is then sure, and still is not played."""
    lay(network_camera, "AH KH 7H 7H 3H")
    watch_through(phone, network_camera)
    expect(phone.button("Correct")).to_be_visible()
    assert len(phone.sent("/photo")) > 1
    phone.page.route("**/photo/*", sure_of_everything)
    phone.tap("Correct")
    phone.sees_cards("AH KH 7H 7H 3H")
    expect(phone.button("Retake")).to_be_visible()
    assert not phone.plays()


def sure_of_everything(route):
    answer = route.fetch().json()
    if "result" in answer:
        answer["result"]["sure"] = True
        for card in answer["result"]["cards"]:
            card.update(sure=True, doubt=None)
    route.fulfill(json=answer)


def test_balatro_previews_and_the_boards_button_plays(phone, network_camera):
    sit(phone, Table())
    lay(network_camera, "7H 7C JH", "AH KH 3H 2D QS")
    watch_through(phone, network_camera)
    phone.sees("7♥ 7♣ J♥: pair, 48")
    phone.sees_no("Show all 8 cards")
    assert standing(phone, "score", "hands") == [0, 4]
    phone.board.press(1)
    expect(phone.page.locator(".bal-score")).to_have_text("48")
    expect(phone.button("Play")).to_have_count(0)
    assert standing(phone, "score", "hands") == [48, 3]
    assert not phone.plays()


def test_a_phone_opposite_the_player_turns_the_picture(phone, network_camera):
    sit(phone, Table())
    network_camera.show(encode(table("7H 7C JH 2D", "AH KH 3H QS").rotate(180), "JPEG", quality=90))
    watch_through(phone, network_camera)
    phone.sees("Q♠ 3♥ K♥ A♥: high card")
    phone.tap("Turn the picture")
    phone.sees("7♥ 7♣ J♥ 2♦: pair")


def test_a_second_phone_answers_the_offer_and_takes_over(phone, new_phone, network_camera):
    sit(phone, Table())
    lay(network_camera, "7H 7C")
    watch_through(phone, network_camera)
    second = new_phone()
    second.sees("7♥ 7♣: pair")
    sees_picture(second, False)
    discards = standing(phone, "discards")[0]
    second.tap("Discard")
    phone.wait_until(lambda: standing(phone, "discards") == [discards - 1])

    second.tap("Watch")
    second.sees("Another phone is watching")
    second.sees("Picture hidden")
    assert not second.sent("/photo")
    phone.tap("Stop")
    lay(network_camera, "", "AH KH")
    sees_marks(second, "A♥ K♥")
    second.sees_no("Another phone")


def call_unless_the_flop_is_due(board):
    """Says whether it is."""
    view = board.get("/state")["view"]
    if view["keys"][0] == "call":
        board.post("/act", {"action": "call"})
    return view["wants"] == "board"


def test_holdem_hides_the_boards_cards_and_deals_a_flop(phone, network_camera):
    board, answers = phone.board, []
    board.post("/game", {"game": "holdem"})
    seating = {"players": ["Ann", "Pico"], "stacks": 100, "blinds": [1, 2], "own": "Pico", "easy": True}
    board.post("/act", {"action": "table", **seating})
    phone.page.add_init_script("""new MutationObserver(() => {
        window.hadPicture ||= Boolean(document.querySelector("canvas, figure"));
    }).observe(document, { childList: true, subtree: true })""")
    lay(network_camera, "QS JH")
    watch_through(phone, network_camera)
    phone.page.on("requestfinished", lambda request: board.url in request.url and answers.append(request))
    phone.sees("The board has its cards")
    wait_for_reports(phone)
    assert phone.page.evaluate("hadPicture") is False
    kept = phone.page.evaluate(
        "document.body.querySelector('script').remove(), JSON.stringify(sessionStorage)"
    )
    texts = [kept, phone.page.content(), *[request.response().text() for request in list(answers)]]
    assert any('"result"' in text for text in texts)
    assert not [text for text in texts if re.search(r"\b(QS|JH)\b|Q♠|J♥|queen of|data:image/jpeg", text)]

    lay(network_camera)
    sees_picture(phone)
    phone.wait_until(lambda: call_unless_the_flop_is_due(board))
    lay(network_camera, "AH 7C 2D")
    phone.sees_cards("AH 7C 2D")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 331)])
def test_watching_fits_a_small_screen(new_phone, network_camera, width, height):
    phone = new_phone(viewport={"width": width, "height": height})
    sit(phone, Table())
    phone.sees_whole(phone.button("Watch"))
    tabs = [tab.bounding_box()["y"] for tab in phone.page.locator("nav button").all()]
    assert len(set(tabs)) == 1
    lay(network_camera, "7H 7C JH", "AH KH 3H 2D QS")
    watch_through(phone, network_camera)
    for part in (phone.button("Play"), phone.button("Stop"), phone.page.locator(".live figure")):
        phone.sees_whole(part)
    phone.check_layout()
