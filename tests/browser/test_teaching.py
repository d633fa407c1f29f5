"""Teaching through the page, with decks whose letters the shipped pack cannot read."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import encode, reading
from tests.support.board import Photo, wait_for
from tests.support.pictures import FIXTURES, LABELS

SUITS = {"H": "hearts", "S": "spades", "D": "diamonds", "C": "clubs"}
slow = pytest.mark.slow


def photo(name):
    return LABELS[name].photo


def stored(phone):
    state = phone.board.get("/state")
    return state["taught"], state["lessons"]


def teach(board, *names):
    for name in names:
        board.read(Photo(photo(name)), teach=LABELS[name].cards, insist=True)


def take_course(phone, deck):
    for number in (1, 2, 3):
        phone.sees(f"Photo {number} of 3")
        phone.upload(photo(f"{deck}lesson{number}"))
    phone.sees("Your deck is learnt")


def correct(phone, path, cards):
    """Send a photo, and score it as these cards, whether or not the board was sure of others."""
    phone.upload(path)
    phone.page.locator(".editing, main .total").first.wait_for()
    if not phone.page.locator(".editing").count():
        phone.tap("Correct this hand")
    for position, (rank, suit) in enumerate(cards.split()):
        phone.press(phone.page.locator(".editing .card").nth(position))
        phone.tap(rank.replace("T", "10"), SUITS[suit], "Done")
    phone.press(phone.page.locator(".confirm"))
    phone.sees_cards(cards)


def learn(phone):
    phone.tap("Learn")
    expect(phone.page.locator("body")).to_contain_text(re.compile("Learnt|Is it really"))
    if phone.button("Learn it").count():
        phone.tap("Learn it")
    phone.sees("Learnt.")


def is_last_upload(response):
    return response.json().get("result") is not None


@slow
def test_a_jack_that_was_right_stays_so_once_its_deck_is_taught(phone):
    phone.tap("Settings", "Teach it your deck")
    take_course(phone, "russian/")
    phone.tap("Play")
    phone.upload(photo("russian/hand3"))
    phone.sees_cards("4D 3D AH JC QC")


@slow
def test_two_decks_are_both_read_once_taught_and_not_once_forgotten(phone):
    phone.tap("Settings", "Teach it your deck")
    take_course(phone, "russian/")
    phone.tap("Teach another deck")
    phone.sees("It has learnt 13 cards from 3 photos. This course replaces any of the same deck")
    take_course(phone, "")
    phone.tap("Play")
    phone.board.restart()
    phone.open()
    for name in ("russian/hand1", "hand2"):
        phone.upload(photo(name))
        phone.sees_cards(" ".join(LABELS[name].cards))
    phone.sees_total(68)
    phone.tap("Settings", "Forget all", "Cancel")
    phone.sees("learnt 26 cards from 6 photos")
    phone.tap("Forget all", "Forget")
    phone.sees("If the board misreads")
    phone.tap("Close")
    phone.upload(photo("russian/hand1"))
    phone.sees("is hard to read")


def test_wrong_cards_and_order_are_noticed(phone):
    phone.tap("Settings", "Teach it your deck")
    phone.upload(photo("lesson2"))
    phone.sees("should show 5 cards (A♠ 2♥ 3♣ 4♦ 5♠), but the board found 4")
    phone.upload(photo("lesson1"))
    phone.sees("Photo 2 of 3")
    with Image.open(photo("lesson2")) as upright:
        phone.upload(encode(upright.rotate(180), "JPEG", quality=95))
    phone.sees("should be 6♥ but looks like 9♠")
    assert stored(phone) == (5, 1)


@slow
def test_the_step_follows_the_board(phone, new_phone):
    teach(phone.board, "lesson1", "lesson2")
    phone.tap("Settings", "Teach it your deck")
    phone.sees("Photo 3 of 3")
    other = new_phone()
    other.tap("Settings", "Undo the last photo")
    phone.sees("Photo 2 of 3")
    phone.reload()
    phone.sees("Photo 2 of 3")
    phone.upload(photo("lesson2"))
    phone.sees("Photo 3 of 3")
    other.sees("9 cards from 2 photos")
    phone.page.route("**/state", lambda route: route.abort(), times=2)
    with phone.page.expect_file_chooser() as camera:
        phone.tap("Gallery")
    other.tap("Forget all", "Forget")
    other.sees("If the board misreads")
    camera.value.set_files(photo("lesson3"))
    phone.sees("It has learnt 4 cards from 1 photo.")
    phone.sees("Photo 1 of 3")


@slow
@pytest.mark.parametrize("way", [["Settings"], ["Settings", "Teach it your deck"]])
@pytest.mark.parametrize("gap_ms", [0, 150])
def test_a_double_tap_undoes_one_lesson(phone, way, gap_ms):
    teach(phone.board, "lesson1", "lesson2")
    phone.tap(*way)
    phone.sees("9 cards from 2 photos")
    expect(phone.page.locator("body.settling")).to_have_count(0)
    # The page's clock stands still, so that a busy machine cannot stretch the gap into two single taps.
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 60)
    box = phone.button("Undo the last photo").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    if gap_ms:
        phone.sees("5 cards from 1 photo")
        phone.page.clock.run_for(gap_ms)
        box = phone.button("Undo the last photo").bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    phone.sees("5 cards from 1 photo")
    assert (len(phone.sent("/teach")), stored(phone)) == (1, (5, 1))


@slow
def test_an_undo_never_takes_a_lesson_that_this_phone_has_not_seen(phone):
    teach(phone.board, "lesson1")
    phone.tap("Settings")
    phone.sees("5 cards from 1 photo")

    def another_phone_gets_in_first(route):
        teach(phone.board, "lesson2")
        route.continue_()

    phone.page.route("**/teach", another_phone_gets_in_first, times=1)
    phone.tap("Undo the last photo")
    phone.sees("nothing was taken back")
    phone.sees("9 cards from 2 photos")


@slow
def test_a_lesson_whose_last_answer_is_lost_is_stored_once(phone):
    lost = []

    def lose_the_result(route):
        response = route.fetch()
        if is_last_upload(response) and not lost:
            lost.append(route.abort("connectionreset"))
        else:
            route.fulfill(response=response)

    phone.page.route(re.compile(r"/photo/\d+$"), lose_the_result)
    phone.tap("Settings", "Teach it your deck")
    phone.upload(photo("lesson1"))
    phone.sees("Photo 2 of 3")
    assert (len(lost), len(phone.sent("/photo")), stored(phone)) == (1, 2, (5, 1))


@slow
@pytest.mark.parametrize(
    ("late", "word", "left"),
    [(False, "The lesson was stopped", (0, 0)), (True, "already been learnt", (5, 1))],
)
def test_back_during_a_lesson_says_what_became_of_it(phone, late, word, left):
    held = []

    def hold_an_answer(route):
        if held:
            route.continue_()
        elif is_last_upload(response := route.fetch()) == late:
            held.append(lambda: route.fulfill(response=response))
        else:
            route.fulfill(response=response)

    phone.page.route(re.compile(r"/photo/\d+$"), hold_an_answer)
    phone.tap("Settings", "Teach it your deck")
    phone.upload(photo("lesson1"))
    wait_for(lambda: phone.page.wait_for_timeout(20) or held)
    phone.back()
    held[0]()
    phone.sees(word)
    assert stored(phone) == left
    if late:
        phone.tap("Undo that")
        phone.sees_no(word)
        assert stored(phone) == (0, 0)


@slow
def test_a_second_correction_replaces_the_first_and_a_repeat_adds_nothing(phone):
    correct(phone, photo("hand1"), "QH KS JD AC 7H")
    assert stored(phone) == (0, 0)
    learn(phone)
    correct(phone, photo("hand1"), "KH QS JD AC 7H")
    learn(phone)
    assert stored(phone) == (5, 1)
    phone.tap("Correct this hand")
    phone.press(phone.page.locator(".confirm"))
    learn(phone)
    assert stored(phone) == (5, 1)
    phone.upload(photo("hand2"))
    phone.sees_total(68)


@slow
def test_a_card_that_plainly_is_another_is_learnt_only_on_second_thoughts(phone):
    correct(phone, photo("one"), "2C")
    phone.tap("Learn")
    phone.sees("That card looks like 7♣. Is it really 2♣?")
    phone.tap("Cancel")
    assert stored(phone) == (0, 0)


@slow
def test_a_correction_is_learnt_though_another_card_was_removed(phone):
    correct(phone, photo("lesson2"), "6H 7C 8D 5S")
    phone.tap("Correct this hand")
    phone.press(phone.page.locator(".editing .card").first)
    phone.tap("Remove")
    phone.press(phone.page.locator(".confirm"))
    phone.sees_cards("7C 8D 5S")
    learn(phone)
    assert stored(phone) == (3, 1)


@slow
def test_learning_is_not_offered_for_a_card_with_no_corner_in_sight(phone):
    phone.script_reader(reading("KH ??", doubts={1: ("unread", "")}))
    phone.upload()
    phone.press(phone.page.locator(".editing .card").nth(1))
    phone.tap("2", "clubs", "Done", "Score")
    phone.sees_cards("KH 2C")
    expect(phone.button("Learn")).to_have_count(0)


@slow
def test_a_full_deck_takes_a_lesson(phone):
    (phone.board.folder / "taught.deck").write_bytes((FIXTURES / "released/full.deck").read_bytes())
    phone.board.restart()
    phone.open()
    phone.tap("Settings", "Teach it your deck")
    take_course(phone, "russian/")
    phone.sees("It has learnt 60 cards")


@slow
def test_a_damaged_deck_can_be_forgotten(phone):
    (phone.board.folder / "taught.deck").write_bytes(b"no deck")
    phone.board.restart()
    phone.open()
    phone.sees("The board says")
    phone.tap("Settings", "Forget all", "Forget")
    expect(phone.page.get_by_text("The board says")).to_have_count(0)
    assert not (phone.board.folder / "taught.deck").exists()
