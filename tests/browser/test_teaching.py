"""Teaching through the page, with a deck lettered 1, V, D and R that the shipped pack cannot read."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import encode
from tests.support import ROOT

FRENCH = ROOT / "tests/fixtures/french"
HANDS = {"hand1.jpg": "KH QS JD AC 7H", "hand2.jpg": "QC QH KD AH JS"}


def lessons(phone):
    return phone.board.get("/state")["lessons"]


def assert_not_read(phone):
    phone.upload(FRENCH / "hand1.jpg")
    phone.sees("marked card")


def test_a_foreign_deck_is_read_once_taught_and_not_once_forgotten(phone):
    assert_not_read(phone)
    phone.tap("Back", "Settings", "Teach it your deck")
    for number in (1, 2, 3):
        phone.sees(f"Photo {number} of 3")
        phone.upload(FRENCH / f"lesson{number}.jpg")
    phone.sees("Your deck is learnt")
    phone.tap("Play")
    phone.board.restart()
    phone.open()
    for (photo, cards), total in zip(HANDS.items(), (19, 68), strict=True):
        phone.upload(FRENCH / photo)
        phone.sees_total(total)
        phone.sees_cards(cards)
    phone.tap("Settings", "Forget all", "Cancel")
    phone.sees("learnt from 3 photos")
    phone.tap("Forget all", "Forget")
    phone.sees("If the board misreads")
    phone.tap("Close")
    assert_not_read(phone)


def test_wrong_cards_and_order_are_noticed_and_a_photo_can_be_undone(phone):
    phone.tap("Settings", "Teach it your deck")
    phone.upload(FRENCH / "lesson2.jpg")
    phone.sees("should show 5 cards")
    phone.upload(FRENCH / "lesson1.jpg")
    phone.sees("Photo 2 of 3")
    with Image.open(FRENCH / "lesson2.jpg") as photo:
        phone.upload(encode(photo.rotate(180), "JPEG", quality=95))
    phone.sees("should be 6♥ but looks like 9♠")
    assert lessons(phone) == 1
    phone.open()
    phone.sees("Photo 2 of 3")
    phone.tap("Undo the last photo")
    phone.sees("Photo 1 of 3")
    assert lessons(phone) == 0


def test_it_learns_from_corrections_when_asked(phone):
    assert_not_read(phone)
    suits = {"H": "hearts", "S": "spades", "D": "diamonds", "C": "clubs"}
    for position, (rank, suit) in enumerate(HANDS["hand1.jpg"].split()):
        phone.press(phone.page.locator(".editing .card").nth(position))
        phone.tap(rank, suits[suit], "Done")
    phone.tap("Score")
    expect(phone.button("Learn")).to_be_visible()
    assert lessons(phone) == 0
    phone.tap("Learn")
    phone.sees("Learnt.")
    phone.upload(FRENCH / "hand2.jpg")
    phone.sees_total(68)
    phone.tap("Settings", "Undo the last photo")
    phone.sees("If the board misreads")
    assert lessons(phone) == 0


def test_a_damaged_deck_can_be_forgotten(phone):
    (phone.board.folder / "taught.deck").write_bytes(b"no deck")
    phone.board.restart()
    phone.open()
    phone.sees("The board says")
    phone.tap("Settings", "Forget all", "Forget")
    expect(phone.page.get_by_text("The board says")).to_have_count(0)
    assert not (phone.board.folder / "taught.deck").exists()
