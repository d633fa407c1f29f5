"""Records the README's animation from the simulator: python -m docs.images.record [--out FILE]"""

import argparse
import base64
import io
import os
import shutil
from bisect import bisect
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from picopoker_host.client import Client
from tests.support.board import wait_for
from tests.support.simulator import simulator

# The first blind is beaten and a joker is bought, so that the count has one to show.
OPENING = (
    {"action": "new", "seed": "DEMO"},
    {"action": "play", "cards": "AH KH QH JH TH"},
    {"action": "buy", "slot": 0},
    {"action": "next_blind"},
)
ONLY_THE_DEVICES = """
    main > :not(.breadboard, #table) { display: none !important }
    #table { display: block; margin: 28px 0 0 }
    body { background: #1b1e23 }
"""
WINDOW = (1200, 800)
WIDTH = 960
FRAME_MS = 80
PREVIEW_MS, PRESS_MS, END_MS = 1800, 250, 1200
PATIENCE_MS = 60_000
QUALITY = 70

Shot = tuple[float, bytes]


def play(page: Page, address: str) -> list[Shot]:
    shots: list[Shot] = []
    screencast = page.context.new_cdp_session(page)

    def keep(shot: dict[str, Any]) -> None:
        shots.append((1000 * shot["metadata"]["timestamp"], base64.b64decode(shot["data"])))
        screencast.send("Page.screencastFrameAck", {"sessionId": shot["sessionId"]})

    def is_counting() -> bool:
        return bool(page.request.get(f"http://{address}/state").json()["showing"])

    page.goto(f"http://{address}/sim")
    offer = page.frame_locator("iframe").locator("#watching")
    wait_for(lambda: not is_counting())
    page.get_by_role("button", name="Watch a film").click()
    page.add_style_tag(content=ONLY_THE_DEVICES)
    expect(offer.locator("canvas")).to_be_visible()
    screencast.on("Page.screencastFrame", keep)
    screencast.send("Page.startScreencast", {"format": "jpeg", "quality": 95})
    expect(offer).to_contain_text("two pair", ignore_case=True)
    page.wait_for_timeout(PREVIEW_MS)
    page.get_by_role("button", name="Right button").click(delay=PRESS_MS)
    wait_for(is_counting)
    while is_counting():
        page.wait_for_timeout(PRESS_MS)
    page.wait_for_timeout(END_MS)
    screencast.send("Page.stopScreencast")
    return sorted(shots)


def write(shots: list[Shot], path: Path) -> None:
    """Chromium gives a shot whenever the window changes, so they are sampled evenly."""
    times, size = [ms for ms, _ in shots], (WIDTH, WIDTH * WINDOW[1] // WINDOW[0])
    places = [bisect(times, times[0] + ms) - 1 for ms in range(0, int(times[-1] - times[0]), FRAME_MS)]
    frames = [
        Image.open(io.BytesIO(shots[place][1])).resize(size, Image.Resampling.LANCZOS) for place in places
    ]
    durations = [FRAME_MS] * (len(frames) - 1) + [END_MS]
    options = {"quality": QUALITY, "minimize_size": True}
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0, **options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("watching.webp"))
    out = parser.parse_args().out
    expect.set_options(timeout=PATIENCE_MS)
    with simulator() as address, Client(address) as board, sync_playwright() as playwright:
        board.post("/game", {"game": "balatro"})
        for move in OPENING:
            board.post("/act", move)
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        with playwright.chromium.launch(executable_path=chromium) as browser:
            shots = play(browser.new_page(viewport={"width": WINDOW[0], "height": WINDOW[1]}), address)
    write(shots, out)
    print(f"{out}: {out.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
