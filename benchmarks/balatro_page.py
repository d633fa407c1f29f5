"""A bot plays a whole run through the page, on emulated firmware, from the choice of deck to its end.

python -m benchmarks.balatro_page --uf2 FILE, with the `pack` extra installed. Every hand is a rendered
photo, and every move a tap. The bot first wins a run on CPython, and each move must end as it did there.
"""

import argparse
import copy
import itertools
import shutil
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from PIL import Image
from playwright.sync_api import Locator, Response, expect, sync_playwright

from picopoker_host.training import glyphs, samples

# isort: split
from picopoker.games.balatro.game import Game
from tests.browser.conftest import SCREEN
from tests.browser.phone import Phone, encode
from tests.fixtures.strange_decks import SOURCES
from tests.support.balatro import finish
from tests.support.balatro_player import Player, unpack
from tests.support.simulator import simulator

View = dict[str, Any]

CHOICES = {"deck": "Red Deck", "stake": "White Stake"}
COMPARED = ("phase", "blind", "score", "money", "held", "jokers", "consumables", "offers", "levels")
ADVICE_EVERY = 8  # turns, since emulating it is slow
PATIENCE_MS = 120_000
PRINTING = 107  # the seed of the deck that is photographed
MOST_PHOTOS = 4  # of one hand
MOST_TRIES = 3  # of a move that the board refuses


def rehearse(first_seed: int) -> list[tuple[str, View, View]]:
    """The next run that the bot wins: each move's action and arguments, and the view after it."""
    game, moves = Game(None), []

    def act(action: str, **arguments: object) -> View:
        finish(game.act(action, dict(arguments)))
        view = game.view()
        moves.append((action, *copy.deepcopy((arguments, view))))
        return view

    for number in itertools.count(first_seed):
        moves.clear()
        if Player(act).play_run(f"B{number}", **CHOICES)["phase"] == "won":
            break
    return moves


class Thumb:
    """Makes the bot's moves on the page."""

    def __init__(self, phone: Phone) -> None:
        self.phone, self.page = phone, phone.page
        self.view: View = {}
        self.counts: Counter[str] = Counter()
        self._shapes = glyphs.load(SOURCES)

    def act(self, action: str, **arguments: Any) -> View:
        cards = arguments.get("cards") or []
        if action in ("hold", "hint", "advice"):
            self._show(cards)
            self.counts["turns"] += 1
            action = action if self.counts["turns"] % ADVICE_EVERY == 1 else "hold"
        elif cards:
            self._choose(cards)
        if action != "hold":
            self._send(action, lambda: self._find_button(action, arguments))
        if action == "play":
            view = self.view
            print(f"blind {view['blind']}: {view['last']['hand']}, {view['score']:,}", flush=True)
        return self.view

    def _find_button(self, action: str, arguments: View) -> Locator:
        """Opens the sheet that it is on, if any."""
        phone, page, slot = self.phone, self.page, arguments.get("slot", 0)
        if action == "new":
            phone.tap("New run", "Full game", arguments["deck"], arguments["stake"])
            page.get_by_label("Seed").press_sequentially(arguments["seed"])
        elif action in ("buy", "take"):
            things = self.view["offers" if action == "buy" else "choices"]
            row = page.locator(".bal-offer").nth(sum(map(bool, things[:slot])))
            return row.get_by_role("button").last
        elif action in ("use", "sell", "move"):
            is_joker = action != "use" and "kind" not in arguments
            page.locator(".bal-shop" if self.view["phase"] in ("shop", "pack") else ".dock").wait_for()
            phone.press(
                page.locator(".bal-shelf button").nth(slot + len(self.view["jokers"]) * (not is_joker))
            )
        selectors = {
            "new": "dialog .primary",
            "use": "dialog .primary",
            "sell": "dialog .danger",
            "move": f"[aria-label='Place {arguments.get('to', 0) + 1}']",
            "next_blind": ".dock .primary:not(.source)",
            "skip": ".dock button:has-text('Skip')",
            "discard": ".dock .danger",
        }
        return page.locator(selectors.get(action, f"main button:has-text('{action}'):not(.bare)")).last

    def _send(self, action: str, find_button: Callable[[], Locator]) -> None:
        def answers(response: Response) -> bool:
            return response.url.endswith("/act") and f'"action":"{action}"' in str(response.request.post_data)

        for _ in range(MOST_TRIES):
            button = find_button()
            with self.page.expect_response(answers) as response:
                self.phone.press(button)
            answer = response.value.json()
            expect(self.page.locator("[aria-busy]")).to_have_count(0)
            if "view" in answer:
                self.view = answer["view"]
                self.counts[action] += 1
                return
            self.counts[f"{action} refused: {answer['code']}"] += 1
            print(action, "refused:", answer, flush=True)
            if self.page.locator("dialog").count():
                self.phone.tap("Close")
        raise SystemExit(f"{action} was refused {MOST_TRIES} times")

    def _choose(self, cards: list[str]) -> None:
        hand = self.page.get_by_role("group", name="Your hand")
        hand.get_by_role("button").first.wait_for()
        chosen = hand.get_by_role("button", pressed=True)
        if self.view["action"] in ("hint", "advice") and cards == self._suggested():
            expect(chosen).to_have_count(len(cards))
            return
        while chosen.count():
            self.phone.press(chosen.first)
        for card in cards:
            self.phone.press(hand.locator(f"button:has([data-card='{card}'])"))

    def _suggested(self) -> list[str]:
        advice = self.view["advice"]
        return list(advice["discard"] if advice and advice["discard"] else self.view["hint"]["cards"])

    def _photo(self, cards: list[str]) -> bytes:
        half = len(cards) if len(cards) <= 5 else -(-len(cards) // 2)
        rows = " / ".join(" ".join(row) for row in (cards[:half], cards[half:]) if row)
        self.counts["photos"] += 1
        sample = samples.Sample("", rows, self.counts["photos"], deck_seed=PRINTING)
        return bytes(encode(Image.fromarray(samples.render(sample, self._shapes)), "JPEG", quality=80))

    def _show(self, hand: list[str]) -> None:
        """First only the new cards. If the board is unsure or wrong, the whole hand again."""
        page, cards = self.page, hand[len(unpack(self.view["held"])) :]
        for _ in range(MOST_PHOTOS):
            if unpack(self.view["held"]) == hand:
                return
            if page.locator(".bal-tapping").count():
                self.phone.tap("Edit")
            self.phone.upload(self._photo(cards))
            page.locator("body.scene").wait_for()
            page.locator("body:not(.scene) .bal-tapping, .confirm, dialog, .scene .notice").first.wait_for()
            self.view, cards = page.evaluate("fetch('/state').then((reply) => reply.json())")["view"], hand
            if page.locator("body.scene").count():
                self.counts["photos that were asked about"] += 1
                print("asked:", page.locator("main").inner_text().replace("\n", " ")[:200], flush=True)
                while page.locator("body.scene").count():
                    self.phone.back()
            elif unpack(self.view["held"]) != hand:
                self.counts["photos that were misread"] += 1
        raise SystemExit(f"{MOST_PHOTOS} photos of {' '.join(hand)} were not read")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uf2", type=Path, help="without it, the simulated board runs on CPython")
    parser.add_argument("--picture", type=Path, help="where to keep a picture of the last screen")
    parser.add_argument("--seed", type=int, default=0, help="the first one to try")
    options = parser.parse_args()
    moves = rehearse(options.seed)
    firmware = ("--uf2", options.uf2) if options.uf2 else ()
    started = time.monotonic()
    with simulator(*firmware) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(**SCREEN, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        errors: list[object] = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        thumb = Thumb(Phone(page, SimpleNamespace(url=f"http://{address}")))
        try:
            thumb.phone.open()
            thumb.phone.choose_game("Balatro")
            thumb.phone.tap("Settings")
            page.locator("dialog").wait_for()
            thumb.phone.tap("Instant", "Close")
            for action, arguments, rehearsed in moves:
                view = thumb.act(action, **arguments)
                if faults := errors + [key for key in COMPARED if view[key] != rehearsed[key]]:
                    raise SystemExit(f"after {action}, these are not as on CPython: {faults}")
            thumb.phone.sees("You win!")
        finally:
            print(f"seed {thumb.view.get('seed')}, {time.monotonic() - started:.0f} s:", dict(thumb.counts))
            if options.picture:
                page.screenshot(path=options.picture)
    print(f"won, as on CPython, with a best hand of {view['best_hand']:,}")


if __name__ == "__main__":
    main()
