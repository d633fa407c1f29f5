"""Fails if accuracy on the reference photos falls below what docs/accuracy.md reports."""

import csv
from collections import Counter, defaultdict

import pytest

from picopoker_host import photos
from picopoker_host.camera import Camera, open_photo

pytestmark = pytest.mark.slow

HELD_OUT = ("Chrashtan", "johnfaben")
# The cards, hands and unasked hands behind the documented percentages.
FLOORS = {
    "laid out": (800, 150, 146),
    "overlapped": (163, 45, 39),
    "single": (131, 131, 131),
    "negative": (0, 8, 0),
    "hard_photos": (599, 84, 64),
    "missed_photos": (232, 21, 19),
    "held out": (83, 8, 7),
    "hard negative": (0, 13, 0),
}


def groups_of(folder, row):
    if folder != "photos":
        if row["kind"] == "negative":
            return ["hard negative"]
        return [folder, "held out"] if row["file"].startswith(HELD_OUT) else [folder]
    if row["kind"] == "scene":
        return ["laid out" if row["layout"] in ("separate", "touching") else "overlapped"]
    return [row["kind"]]


@pytest.fixture(scope="module")
def grades(shared):
    reader, tallies = photos.open_reader(), defaultdict(Counter)
    for folder in ("photos", "hard_photos", "missed_photos"):
        for row in csv.DictReader((shared / folder / "labels.csv").read_text("utf-8").splitlines()):
            result = photos.read(reader, Camera(open_photo(shared / folder / row["file"])))
            true, read = Counter(row["cards"].split()), Counter(card["card"] for card in result["cards"])
            exact, sure = int(true == read), int(result["sure"])
            for group in groups_of(folder, row):
                tallies[group].update(
                    cards=(true & read).total(), hands=exact, unasked=exact * sure, silent=sure * (1 - exact)
                )
    return tallies


@pytest.mark.parametrize("group", FLOORS)
def test_the_shipped_pack(grades, group):
    cards, hands, unasked = FLOORS[group]
    tally = grades[group]
    assert tally["cards"] >= cards
    assert tally["hands"] >= hands
    assert tally["unasked"] >= unasked
    assert tally["silent"] == 0
