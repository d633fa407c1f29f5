"""A player's thumb on the page, and a stand-in for the board's reader."""

import io
import os
import re
import time

from PIL import Image
from playwright.sync_api import expect

from tests.support.board import PATIENCE

# How long to wait for anything. A few seconds in the variable make a failing test quick to work on.
PATIENCE_MS = 1000 * float(os.environ.get("BROWSER_PATIENCE", PATIENCE))
TABLE_OF_25 = " ".join([rank + suit for suit in "SH" for rank in "A23456789TJQK"][:25])
THUMBNAIL = [0, 0, 2560, 0, 0, 2560, 64, 48]


def encode(image, kind="PNG", **options):
    stored = io.BytesIO()
    image.save(stored, kind, **options)
    return stored.getvalue()


TABLE = encode(Image.new("RGB", (640, 480), "darkgreen"))


def outline_at(position, count=5):
    """Where a card lies on TABLE, among `count` in rows of five."""
    pitch = min(220, 450 // -(-count // 5))
    left, top, height = 20 + position % 5 * 122, 20 + position // 5 * pitch, pitch * 3 // 4
    right = left + height * 2 // 3
    return [[left, top], [right, top], [right, top + height], [left, top + height]]


def reading(cards, *, doubts=None, rows=None, advice=(), **more):
    """A result as the board gives it. `doubts` maps a position to its doubt and its likeliest readings."""
    described = []
    for position, card in enumerate(cards.split()):
        doubt, options = (doubts or {}).get(position, (None, ""))
        outline = outline_at(position, len(cards.split()))
        (left, top), _, (right, bottom), _ = outline
        place = {"outline": outline, "at": [(left + right) // 2, (top + bottom) // 2, bottom - top]}
        described.append(
            {"card": card, "sure": not doubt, "doubt": doubt, "options": options.split()} | place
        )
    sure = bool(described) and not doubts and "missed" not in advice
    return {"cards": described, "rows": rows or [len(described)], "sure": sure, "advice": list(advice)} | more


_LAYOUT_FAULTS = """() => {
    const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    const shown = (selector) => [...top.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const faults = (fault, selector, has) =>
        shown(selector).filter(has).map((part) => `${fault}: ${part.textContent || part.className}`);
    const isInside = (part, left, right) => {
        const box = part.getBoundingClientRect();
        return box.left >= left - 1 && box.right <= right + 1;
    };
    const spills = (part) => {
        const text = document.createRange();
        text.selectNodeContents(part);
        const { left, right } = part.getBoundingClientRect();
        return part.textContent && !isInside(text, left, right);
    };
    const isOff = (part) => !isInside(part, 0, document.documentElement.clientWidth);
    return [
        ...faults("off the screen", "button, figure, .card, .panel, p", isOff),
        ...faults("too small to tap", "button", (part) => Math.min(part.offsetWidth, part.offsetHeight) < 32),
        ...faults("label spills", "button:not(.bare), .stat > *, .tally b", spills),
    ];
}"""
_IS_UNCOVERED = """(part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(middle, y)));
}"""

# When a layer closes, the page steps back in the browser's history. That takes a moment, and cancels any
# other navigation that starts meanwhile. No thumb is so quick, but a test is, so it waits for the step.
_WATCH_HISTORY_STEPS = """{
    const go = history.go.bind(history);
    history.go = (steps) => {
        window.historyStep = new Promise((done) => addEventListener("popstate", () => done()));
        go(steps);
    };
}"""
_END_HISTORY_STEPS = """() => {
    history.go = () => {};
    return window.historyStep;
}"""
_PRESS_BACK = """async () => {
    const timersRun = () => new Promise((done) => setTimeout(done));
    let step;
    do {
        step = window.historyStep;
        await step;
        await timersRun(); // one of them may start another step
    } while (step !== window.historyStep);
    await new Promise((done) => (addEventListener("popstate", done), history.back()));
    await timersRun();
}"""


class Held:
    """Requests that are on their way, until they are released."""

    def __init__(self, phone, address):
        self._phone, self.routes = phone, []
        phone.page.route(address, lambda route: self.routes.append(route), times=1)

    def release(self):
        self._phone.wait_until(lambda: self.routes)
        self.routes.pop().fallback()


class Run:
    """The first round of a Balatro run, where the order of hands matters as it does not in Classic."""

    def __init__(self, phone):
        self._board = phone.board
        self._board.post("/game", {"game": "balatro"})
        self._board.post("/act", {"action": "new", "seed": "pico 7"})
        # A preview is a move too, and would come between a test's steps at no fixed time.
        self._board.post("/act", {"action": "helps", "preview": False})
        phone.reload()

    def play_elsewhere(self, cards):
        self._board.post("/act", {"action": "play", "cards": cards})

    def standing(self):
        view = self._board.get("/state")["view"]
        return view["score"], view["hands"], view["discards"]


class Phone:
    def __init__(self, page, board):
        self.page, self.board = page, board
        self.requests = []
        self.field = page.get_by_label("Type the cards")
        page.on("request", lambda request: self.requests.append(request))
        page.add_init_script(_WATCH_HISTORY_STEPS)

    def open(self):
        self.page.evaluate(_END_HISTORY_STEPS)
        self.page.goto(self.board.url)
        self.page.locator("main > *:not(noscript)").first.wait_for()

    def reload(self):
        self.page.evaluate(_END_HISTORY_STEPS)
        self.page.reload()
        self.page.locator("main > *:not(noscript)").first.wait_for()

    def back(self):
        """The phone's own Back."""
        self.page.evaluate(_PRESS_BACK)

    def catch_up(self):
        """Make the page ask for news now, as it does when the player returns to it."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def set_hidden(self, hidden):
        """As when the phone is locked, or unlocked."""
        define = "(value) => void Object.defineProperty(document, 'hidden', { value, configurable: true })"
        self.page.evaluate(define, hidden)
        self.catch_up()

    def button(self, name):
        """The button of that name, on the open sheet if there is one."""
        top = self.page.locator("dialog[open], body:not(:has(dialog[open]))").last
        return top.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def press(self, target):
        """Tap without waiting out the page's guard against double taps."""
        target.evaluate("() => document.body.classList.remove('settling')")
        target.tap()

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def sees_no(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True, ignore_case=True)

    def sees_cards(self, cards):
        faces = self.page.locator("main .hand:not(.small) .card")
        expect(faces).to_have_count(len(cards.split()))
        for position, card in enumerate(cards.split()):
            expect(faces.nth(position)).to_have_attribute("data-card", card)

    def sees_total(self, total):
        expect(self.page.locator(".total")).to_have_text(f"{total:,}")

    def sees_whole(self, part):
        """On the screen without scrolling, and not behind the dock."""
        self.wait_until(lambda: part.evaluate(_IS_UNCOVERED))

    def check_layout(self):
        assert self.page.evaluate(_LAYOUT_FAULTS) == []
        assert "- button\n" not in self.page.locator("body").aria_snapshot() + "\n"

    def wait_until(self, condition):
        """Unlike a sleep, this lets the page's events and routes be handled."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            self.page.wait_for_timeout(30)

    def set_pace(self, percent):
        self.board.post("/show", {"pace": percent})

    def choose_game(self, title):
        tab = self.page.get_by_role("navigation").get_by_role("button", name=title)
        tab.tap()
        expect(tab).to_have_attribute("aria-pressed", "true")

    def type_cards(self, text):
        self.tap("Pick cards")
        self.field.fill(text)

    def confirm(self):
        self.press(self.page.locator(".confirm"))

    def enter_cards(self, text):
        self.type_cards(text)
        self.confirm()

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

    def lose(self, path="/act", *, arrives=True, times=2):
        """Lose the answers to a request, or the request itself. The page tries each request twice."""

        def drop(route):
            if arrives:
                route.fetch()
            route.abort("connectionreset")

        self.page.route(re.compile(re.escape(self.board.url) + path + "$"), drop, times=times)

    def hold(self, path):
        return Held(self, re.compile(re.escape(self.board.url) + path + "$"))

    def sent(self, path):
        """The requests made so far to a path, given as a pattern."""
        return [request for request in self.requests if re.fullmatch(self.board.url + path, request.url)]

    def plays(self):
        return [request.post_data_json for request in self.sent("/act")]

    def screenshot(self, path):
        self.page.screenshot(path=path, animations="disabled")
