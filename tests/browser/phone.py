"""A player's thumb on the page, and a stand-in for the board's reader."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

THUMBNAIL = [0, 0, 2560, 0, 0, 2560, 64, 48]


def encode(image, kind="PNG", **options):
    stored = io.BytesIO()
    image.save(stored, kind, **options)
    return stored.getvalue()


TABLE = encode(Image.new("RGB", (640, 480), "darkgreen"))


def reading(cards, *, doubts=None, rows=None, advice=()):
    """A result as the board gives it. `doubts` maps a position to its doubt and its likeliest readings."""
    described = []
    for position, card in enumerate(cards.split()):
        doubt, options = (doubts or {}).get(position, (None, ""))
        left, top = 20 + position % 5 * 122, 40 + position // 5 * 220
        outline = [[left, top], [left + 110, top], [left + 110, top + 160], [left, top + 160]]
        described.append(
            {"card": card, "sure": not doubt, "doubt": doubt, "options": options.split(), "outline": outline}
        )
    sure = bool(described) and not doubts and "missed" not in advice
    return {"cards": described, "rows": rows or [len(described)], "sure": sure, "advice": list(advice)}


class Phone:
    def __init__(self, page, board):
        self.page, self.board = page, board
        self.requests = []
        page.on("request", lambda request: self.requests.append(request))

    def open(self):
        self.page.goto(self.board.url)
        self.page.locator("main > *:not(noscript)").first.wait_for()

    def button(self, name):
        """The button of that name, on the open sheet if there is one."""
        sheets = self.page.locator("dialog[open]")
        return (sheets.last if sheets.count() else self.page).get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def press(self, target):
        """Tap without waiting out the page's guard against double taps."""
        target.evaluate("() => document.body.classList.remove('settling')")
        target.tap()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def sees_cards(self, cards):
        faces = self.page.locator("main .hand:not(.small) .card")
        expect(faces).to_have_count(len(cards.split()))
        for position, card in enumerate(cards.split()):
            expect(faces.nth(position)).to_have_attribute("data-card", card)

    def sees_total(self, total):
        expect(self.page.locator(".total")).to_have_text(f"{total:,}")

    def set_pace(self, percent):
        self.board.post("/show", {"pace": percent})

    def choose_game(self, title):
        tab = self.page.get_by_role("navigation").get_by_role("button", name=title)
        tab.tap()
        expect(tab).to_have_attribute("aria-pressed", "true")

    def enter_cards(self, text):
        self.tap("Pick cards")
        self.page.get_by_label("Type the cards").fill(text)
        self.press(self.page.locator(".confirm"))

    def upload(self, photo=TABLE, source="Gallery"):
        """Choose a file, given as a path or as its bytes."""
        with self.page.expect_file_chooser() as chooser:
            self.tap(source)
        if isinstance(photo, bytes):
            photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
        chooser.value.set_files(photo)

    def script_reader(self, result, wanted=(THUMBNAIL,)):
        """Answer photos in the board's place, for results that no photo can be relied on to give."""

        def answer(route):
            first = route.request.url.endswith("/photo")
            route.fulfill(
                json={"id": 1, "wanted": list(wanted)} if first else {"wanted": [], "result": result}
            )

        self.page.route(re.compile(r"/photo(/\d+)?$"), answer)

    def sent(self, path):
        """The requests made so far to a path, given as a pattern."""
        return [request for request in self.requests if re.fullmatch(self.board.url + path, request.url)]

    def plays(self):
        return [request.post_data_json for request in self.sent("/act")]

    def screenshot(self, path):
        self.page.screenshot(path=path, animations="disabled")
