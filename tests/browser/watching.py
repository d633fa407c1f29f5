"""Pictures of a table, and a phone that watches it."""

import functools

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from picopoker_host import paths
from tests.browser.phone import encode

SIZE = 1200, 800
CLOTH, SKIN = (135, 88, 50), (224, 172, 140)
# Where each card lies in the sample that they are cut from.
_BOXES = {
    "AH": (162, 68, 364, 364),
    "KH": (386, 68, 592, 366),
    "7H": (614, 116, 810, 408),
    "7C": (828, 92, 1036, 382),
    "3H": (154, 424, 356, 726),
    "JH": (380, 426, 584, 736),
    "2D": (606, 432, 816, 738),
    "QS": (836, 416, 1034, 718),
}
_MARGIN, _ACROSS, _DOWN = 50, 222, 360


@functools.cache
def table(*rows):
    """Rows of cards, as in "AH KH". "--" leaves a place empty."""
    picture = Image.new("RGB", SIZE, CLOTH)
    with Image.open(paths.SAMPLES / "eight-held.jpg") as sample:
        for row, cards in enumerate(rows):
            for place, card in enumerate(cards.split()):
                if card != "--":
                    picture.paste(
                        sample.crop(_BOXES[card]), (_MARGIN + place * _ACROSS, _MARGIN + row * _DOWN)
                    )
    return picture


def with_arm(picture, x):
    picture = picture.copy()
    ImageDraw.Draw(picture).rounded_rectangle((x, 150, x + 180, 900), 80, SKIN)
    return picture


def filmed(picture, seed=0, *, noise=6, shake=2, gain=1.0):
    """As a cheap camera gives it, in JPEG."""
    dice = np.random.default_rng(seed)
    pixels = np.roll(np.asarray(picture, np.float32), dice.integers(-shake, shake + 1, 2), (0, 1))
    pixels = pixels * gain * dice.uniform(0.97, 1.03) + dice.normal(0, noise, (*pixels.shape[:2], 1))
    return encode(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), "JPEG", quality=80)


def lay(camera, *rows):
    camera.show(encode(table(*rows), "JPEG", quality=90))


def watch_through(phone, camera):
    phone.board.post("/camera", {"url": camera.url})
    phone.reload()
    phone.tap("Watch")


def sees_marks(phone, labels):
    """The names on the live picture."""
    expect(phone.page.locator("#watching .mark")).to_have_text(labels.split())


def sees_picture(phone, shown=True):
    expect(phone.page.locator("canvas")).to_have_count(int(shown))


def reports(phone):
    return [request.post_data_json for request in phone.sent("/watch")]


def wait_for_reports(phone, count=2):
    """Heartbeats, as a measure of time in which the page has been at work."""
    enough = len(reports(phone)) + count
    phone.wait_until(lambda: len(reports(phone)) >= enough)


def shows(board):
    """Goes up with each hand that is scored."""
    return board.get("/state")["show"]["id"]
