"""A whole run of Balatro, or an evening of six, watched by Chromium over HTTPS on emulated firmware.

python -m benchmarks.watched_games balatro|holdem FILE, with the `pack` extra installed. The board has 8 KB of
ballast. Chromium passes its own warning, and its camera shows rendered cards. A second phone does the
shopping and the raising. All else is done with the cards and the board's two buttons.
"""

import argparse
import base64
import random
import shutil
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.balatro_page import COMPARED, PRINTING, View, rehearse
from picopoker.screens import LEFT, RIGHT
from picopoker_host import uf2
from picopoker_host.training import glyphs, samples
from tests.browser.conftest import SCREEN
from tests.browser.phone import encode
from tests.fixtures.strange_decks import SOURCES
from tests.support import stack
from tests.support.balatro import DECK
from tests.support.balatro_player import unpack
from tests.support.firmware import FirmwareBoard, running_firmware

BALLAST_KB = 8
FRAME = (1280, 720)
FELT = (30, 90, 60)
PATIENCE_SECONDS = 600
LOOK_MS = 1000
MOST_LAYINGS = 4  # of one lot of cards, as a player moves those that cannot be read
PACE = 10
PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Ed", "Pico"]
HANDS = 8
_CAMERA = """
const table = Object.assign(document.createElement("canvas"), { width: %d, height: %d });
let picture;
setInterval(() => picture && table.getContext("2d").drawImage(picture, 0, 0), 500);
window.lay = async (url) => (picture = await createImageBitmap(await (await fetch(url)).blob()));
if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => table.captureStream();
"""


class Table:
    def __init__(self, board: FirmwareBoard, page: Page) -> None:
        self.board, self.page, self.counts = board, page, Counter[str]()
        self._shapes = glyphs.load(SOURCES)
        self.state: Any = board.phone.state()
        page.add_init_script(_CAMERA % FRAME)
        page.on("request", lambda request: self.counts.update(["frames"] * request.url.endswith("/photo")))
        page.on("response", lambda answer: self.counts.update([f"{answer.status}s"] * (answer.status >= 400)))

    def start_watching(self) -> None:
        page = self.page
        self.board.run(f"import __main__\n__main__.app.link.ports[1] = {self.board.secure_port}")
        page.goto(self.board.url)
        page.evaluate(f"location.assign('https://127.0.0.1:{self.board.secure_port}/#watch')")
        page.locator("#details-button").click()
        print("handshakes to the warning:", self.board.handshakes(), flush=True)
        page.locator("#proceed-link").click()
        page.get_by_role("button", name="Stop").wait_for()
        self.lay("")
        self.wait_for(lambda state: state["watch"])
        print("handshakes to the first report:", self.board.handshakes(), flush=True)

    def wait_for(self, condition: Callable[[Any], object]) -> None:
        end = time.monotonic() + PATIENCE_SECONDS
        while True:
            self.state = self.board.phone.state()
            if self.state["warnings"]:
                raise SystemExit(f"the board warns: {self.state['warnings']}")
            if not self.state["showing"] and condition(self.state):
                return
            if time.monotonic() > end:
                raise SystemExit(f"stuck at {self.state['watch']}: {self.page.locator('body').inner_text()}")
            self.page.wait_for_timeout(LOOK_MS)

    def lay(self, rows: str) -> None:
        self.counts["layings"] += 1
        sample = samples.Sample("", rows, self.counts["layings"], deck_seed=PRINTING, size=FRAME)
        picture = (
            Image.fromarray(samples.render(sample, self._shapes)) if rows else Image.new("RGB", FRAME, FELT)
        )
        jpeg = base64.b64encode(encode(picture, "JPEG", quality=85)).decode()
        self.page.evaluate("lay", f"data:image/jpeg;base64,{jpeg}")

    def _lay_and_wait(self, rows: str) -> None:
        def is_settled(state: Any) -> bool:
            return self.counts["frames"] > frames and state["watch"] and not state["watch"]["wanted"]

        frames = self.counts["frames"]
        self.lay(rows)
        for _ in range(2):  # the first state may be older than the frame
            self.wait_for(is_settled)

    def lay_until(self, rows: str, is_taken: Callable[[Any], object]) -> None:
        for _ in range(MOST_LAYINGS):
            self._lay_and_wait(rows)
            if is_taken(self.state):
                return
            self.counts["laid again"] += 1
            print("laid again:", rows, self.state["watch"], flush=True)
        raise SystemExit(f"{rows} was not taken")

    def press(self, button: int) -> None:
        revision = self.state["revision"]
        self.board.skip(LOOK_MS)  # or it would be taken for skipping the show
        self.board.press(button)
        self.counts["presses"] += 1
        self.wait_for(lambda state: state["revision"] != revision)

    def act(self, action: str, **arguments: object) -> None:
        self.counts[f"{action} on a phone"] += 1
        self.board.phone.act(action, **arguments)
        self.wait_for(lambda _: True)


def _play_or_discard(table: Table, action: str, cards: list[str], hand: list[str]) -> None:
    kept = [card for card in hand if card not in cards]
    rows = " / ".join(" ".join(row) for row in (cards, kept) if row)
    table.lay_until(
        rows, lambda state: state["watch"]["cards"] == cards + kept and state["watch"]["buttons"][RIGHT]
    )
    table.counts["questions"] += table.state["watch"]["asks"]
    table.press(RIGHT if action == "play" else LEFT)


def play_balatro(table: Table, seed: int) -> None:
    """Each move must end as it did when a bot won this run on CPython."""
    moves, hand = rehearse(seed), []
    for (action, arguments, rehearsed), following in zip(moves, [*moves[1:], ("",)], strict=True):
        if action in ("hold", "hint", "advice"):
            hand = unpack(rehearsed["held"])
            if following[0] not in ("play", "discard", "hint", "advice"):
                table.lay_until(" ".join(hand), lambda state: unpack(state["view"]["held"]) == hand)  # noqa: B023
            continue
        if action in ("play", "discard"):
            _play_or_discard(table, action, arguments["cards"], hand)
        else:
            table.lay("")
            table.act(action, **arguments)
        view: View = table.state["view"]
        if faults := [key for key in COMPARED if view[key] != rehearsed[key]]:
            raise SystemExit(f"after {action}, these are not as on CPython: {faults}")
        if action == "play":
            print(f"blind {view['blind']}: {view['last']['hand']}, {view['score']:,}", flush=True)
    print("the run ends as on CPython:", view["phase"])


def _show_down(table: Table, board: list[str], pairs: list[list[str]]) -> None:
    upper, lower = ([card for pair in part for card in pair] for part in (pairs[:3], pairs[3:]))
    rows = " / ".join(" ".join(row) for row in (upper, board, lower) if row)

    def is_proposed(state: Any) -> bool:
        found = state["view"].get("found", {"pairs": []})
        return sorted(map(sorted, found["pairs"])) == sorted(map(sorted, pairs))

    table.lay_until(rows, lambda state: is_proposed(state) or state["watch"]["buttons"][RIGHT] == "Yes")
    if not is_proposed(table.state):
        table.counts["questions"] += 1
        table.press(RIGHT)
    table.press(LEFT)


def _play_a_hand(table: Table, chance: random.Random) -> None:
    deck = chance.sample(DECK, len(DECK))
    board = deck[:5]
    if table.state["view"]["wants"] == "secret":
        table.lay_until(" ".join(deck[5:7]), lambda state: state["view"]["holding"])
        table.lay_until("", lambda state: not state["watch"]["hidden"])
    while (view := table.state["view"])["phase"] != "over":
        if view["thinking"]:
            table.wait_for(lambda state: not state["view"]["thinking"])
        elif view["wants"] == "board":
            dealt = board[: max(3, len(view["board"]) + 1)]
            table.lay_until(" ".join(dealt), lambda state: state["view"]["board"] == dealt)  # noqa: B023
        elif view["wants"] == "hands":
            people = [seat for seat in view["live"] if view["seats"][seat] != view["own"]]
            _show_down(table, view["board"], [deck[7 + 2 * seat :][:2] for seat in people])
        elif view["min_raise"] and not view["to_call"] and chance.random() < 0.15:
            table.act("raise", amount=view["min_raise"])
        else:
            table.press(RIGHT if view["to_call"] and chance.random() < 0.3 else LEFT)
    print(f"hand {view['number']}: {' '.join(view['board'])}, {view['chips']}", flush=True)
    if view["board"]:
        table.lay_until("", lambda state: state["watch"]["buttons"][LEFT] == "Next hand")
    table.press(LEFT)


def play_holdem(table: Table, seed: int) -> None:
    table.act("table", players=PLAYERS, stacks=1000, own=PLAYERS[-1])
    chance = random.Random(seed)
    for _ in range(HANDS):
        _play_a_hand(table, chance)
    table.act("end")


def main() -> None:
    games = {"balatro": play_balatro, "holdem": play_holdem}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games)
    parser.add_argument("uf2", type=Path)
    parser.add_argument("--seed", type=int, default=12)
    options = parser.parse_args()
    with running_firmware(options.uf2, ballast_kb=BALLAST_KB) as board, sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        ).new_page(**SCREEN)
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        board.phone.post("/game", game=options.game)
        board.phone.post("/show", pace=PACE)
        table = Table(board, page)
        try:
            table.start_watching()
            games[options.game](table, options.seed)
        finally:
            print(dict(table.counts), f"{board.handshakes()} handshakes", board.printed, sep="\n")
        stack.assert_within_budget(board, uf2.read(options.uf2))


if __name__ == "__main__":
    main()
