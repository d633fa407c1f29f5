"""Fails if accuracy on the reference photos falls below what docs/accuracy.md reports."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from picopoker_host.cli import main

# The least cards, hands and unasked hands, and the most silent errors.
FLOORS = {
    "laid out": (798, 148, 140, 0),
    "overlapped": (163, 45, 36, 0),
    "single": (131, 131, 131, 0),
    "negative": (0, 7, 0, 0),
}


def grade(shared, *options):
    command = [sys.executable, shared / "grade_photos", shared / "photos", "--json", *options]
    done = subprocess.run(
        [*command, "--command", Path(sys.executable).with_name("picopoker")], capture_output=True, check=True
    )
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def grades(shared):
    return grade(shared)


@pytest.mark.parametrize("group", FLOORS)
def test_the_shipped_pack(grades, group):
    cards, hands, unasked, silent = FLOORS[group]
    tally = grades[group]
    assert tally["cards"] >= cards
    assert tally["hands"] >= hands
    assert tally["unasked"] >= unasked
    assert tally["silent"] <= silent


def test_a_taught_deck(shared, tmp_path):
    deck = tmp_path / "serif.deck"
    assert main(["teach", str(shared / "photos/teach_serif_deck.csv"), "--out", str(deck)]) == 0
    tally = grade(shared, "--pack", deck, "--source", "predrag")["laid out"]
    assert (tally["photos"], tally["silent"]) == (32, 0)
    assert tally["cards"] >= 0.99 * tally["true_cards"]
