"""What a reading can bring: progress, a table of 25, foreign letters, jokers, and places left unexplained."""

import re

import pytest
from playwright.sync_api import expect

from picopoker_host.paths import SAMPLES
from tests.browser.phone import TABLE_OF_25, THUMBNAIL, outline_at, reading
from tests.support import ROOT

pytestmark = pytest.mark.slow
SCENES = ROOT / "tests/fixtures/scenes"


def test_progress_counts_the_cards_and_never_goes_back(phone):
    routes = []
    phone.page.route(re.compile(r"/photo(/\d+)?$"), lambda route: routes.append(route))
    phone.upload()
    for found, percent, words, shown in [
        (0, 10, "Finding the cards", 10),
        (12, 50, "12 cards so far", 50),
        (0, 10, "closer look", 50),
        (25, 95, "25 cards so far", 95),
    ]:
        phone.wait_until(lambda: routes)
        routes.pop().fulfill(
            json={"id": 1, "wanted": [THUMBNAIL], "progress": {"found": found, "percent": percent}}
        )
        phone.sees(words)
        expect(phone.page.get_by_role("progressbar")).to_have_js_property("value", shown)


def test_one_of_25_cards_is_corrected_and_played(phone):
    phone.script_reader(reading(TABLE_OF_25, rows=[5] * 5, doubts={17: ("unsure", "5H 5D")}))
    phone.upload()
    phone.sees("25 cards: which do you play?")
    phone.tap("queen of spades", "queen of hearts", "Correct a card", "2 of spades", "Q", "clubs", "Done")
    phone.tap("queen of clubs", "Score")
    phone.sees_total(198)
    assert [(play["cards"], play["rows"]) for play in phone.plays()] == [(["QC", "QS", "QH"], [1, 1, 1])]


def test_the_board_reads_25_cards_and_names_its_limit_past_them(phone):
    phone.upload(SCENES / "full-table.jpg")
    phone.sees("25 cards: which do you play?")
    phone.upload(SCENES / "one-too-many.jpg")
    phone.sees("up to 25 cards")
    phone.sees_no("No cards found")


@pytest.mark.parametrize(
    ("answer", "letters", "total"), [("Jack (French)", "french", 64), ("Queen (Dutch)", "dutch", 68)]
)
def test_one_answer_settles_every_v_and_the_board_remembers(phone, answer, letters, total):
    doubts = {0: ("letters", "JH QH"), 2: ("letters", "JS QS")}
    phone.script_reader(reading("JH 4C JS", doubts=doubts, advice=["letters"], letters=["french", "dutch"]))
    phone.upload()
    expect(phone.button("Score")).to_be_disabled()
    phone.tap(answer, "Score")
    phone.sees_total(total)
    assert phone.board.get("/state")["letters"] == letters
    phone.tap("Settings", "Ask again")
    phone.sees_no("Ask again")
    assert phone.board.get("/state")["letters"] is None


def test_the_board_asks_about_a_lone_v_only_once(phone):
    phone.upload(SCENES / "lone-v.jpg")
    phone.tap("Queen (Dutch)", "Score")
    phone.sees_total(17)
    phone.enter_cards("AS")
    phone.sees_total(19)
    phone.upload(SCENES / "lone-v.jpg")
    phone.sees_total(17)


def test_a_joker_is_named_and_left_out(phone):
    phone.script_reader(reading("KH KD", jokers=[outline_at(2)]))
    phone.upload()
    phone.sees_total(72)
    phone.sees("A joker was left out")
    phone.tap("Correct this hand")
    expect(phone.page.locator(".mark")).to_have_text(["K♥", "K♦", "Joker"])


def test_the_warning_of_an_unread_card_goes_once_that_is_named_or_added(phone):
    missed = {"advice": ["missed"], "unexplained": [[300, 350, 50]]}
    for result, taps in [
        (reading("KH ??", doubts={1: ("unread", "")}, **missed), ["Name it", "K", "clubs", "Done"]),
        (reading("KH", **missed), ["Add a card", "K", "clubs"]),
    ]:
        phone.script_reader(result)
        phone.upload()
        phone.sees("went unread")
        expect(phone.page.locator(".mark.aside")).to_have_text("Card?")
        phone.tap(*taps)
        phone.sees_no("went unread")
        expect(phone.page.locator(".mark.aside")).to_have_count(0)
        phone.tap("Score")
        phone.sees_total(72)


@pytest.mark.parametrize("leave", ["back", "reload"])
def test_a_photo_that_is_left_is_freed_on_the_board(phone, leave):
    # Not for the board to give up by itself.
    phone.board.run("app.photos.give_up_if_silent = lambda: None")
    held = phone.hold(r"/photo/\d+")
    phone.upload(SAMPLES / "two-pair.jpg")
    phone.wait_until(lambda: held.routes)
    assert phone.board.run(expression="app.play.lock.is_taken()")
    if leave == "back":
        phone.back()
        held.release()
    else:
        phone.reload()
    phone.wait_until(lambda: not phone.board.run(expression="app.play.lock.is_taken()"))
    assert not phone.plays()


def test_a_round_whose_answer_is_lost_starts_the_photo_over(phone):
    phone.lose(r"/photo/\d+", times=1)
    phone.upload(SAMPLES / "two-pair.jpg")
    phone.sees_total(108)
    assert len(phone.sent("/photo")) == 2


def test_settings_split_the_last_photos_time(phone):
    def answer(route):
        first = route.request.url.endswith("/photo")
        phone.page.wait_for_timeout(700)
        ending = {"wanted": [], "result": reading("AS")}
        route.fulfill(json={"id": 1, "ms": 250} | ({"wanted": [THUMBNAIL]} if first else ending))

    phone.page.route(re.compile(r"/photo(/\d+)?$"), answer)
    phone.upload()
    phone.sees_total(19)
    phone.tap("Settings")
    phone.sees("5 KB sent")
    shown = phone.page.get_by_role("dialog").inner_text()
    total, *parts = map(float, re.findall(r"(\d+\.\d\d) s", shown))
    on_phone, network, board = parts
    assert board == 0.5
    assert network >= 0.9
    assert 0 < on_phone == pytest.approx(total - network - board, abs=0.02)
