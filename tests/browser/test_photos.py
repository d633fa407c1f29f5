"""Whole photos, from the file chooser to the board's reader, displays, LEDs and buzzer."""

import csv
import itertools
import json
import os
import re

import pytest
from playwright.sync_api import expect

from picopoker_host import cli
from picopoker_host.paths import SAMPLES

EVERY = 1 if os.environ.get("ALL_PHOTOS") else 40


def assert_scored_and_shown(phone, photo, cards, hand, places, running, total):
    phone.set_pace(20)
    phone.board.forget()
    phone.upload(photo, "Camera")
    phone.sees_cards(cards)
    phone.sees(hand)
    phone.sees_total(total)
    expect(phone.page.locator("figure polygon")).to_have_count(5)
    phone.board.wait_for_show()
    record = phone.board.record
    assert record.lit == places
    assert len(record.beeps) == len(places)
    sums = [line.lstrip("#") for lines in record.texts["right"] for line in lines if " x " in line]
    assert list(dict.fromkeys(sums)) == running
    left, right = phone.board.screens()
    assert hand.upper() in " ".join(line.lstrip("#") for line in left)
    assert f"#{total}" in right


def test_a_sample_photo_is_scored_and_shown(phone):
    running = ["20 x 2", "32 x 2", "37 x 2", "42 x 2", "54 x 2"]
    photo = SAMPLES / "two-pair.jpg"
    assert_scored_and_shown(phone, photo, "KH QD 5S 5C QH", "two pair", [1, 2, 3, 4], running, 108)
    expect(phone.page.locator(".mark")).to_have_text(["K♥", "Q♦", "5♠", "5♣", "Q♥"])


@pytest.mark.slow
def test_a_real_photo_is_scored_and_shown(phone, shared_photos):
    running = ["20 x 2", "34 x 2", "39 x 2", "44 x 2", "58 x 2"]
    photo = shared_photos / "predrag-njegovanovic/scene_100.jpg"
    assert_scored_and_shown(phone, photo, "AD 7D 5H 5D AS", "two pair", [0, 2, 3, 4], running, 116)


@pytest.mark.slow
def test_the_labels_of_a_fan_do_not_hide_each_other(phone):
    phone.upload(SAMPLES / "straight-in-a-fan.jpg")
    expect(phone.page.locator(".mark")).to_have_count(5)
    boxes = phone.page.locator(".mark").evaluate_all("all => all.map((mark) => mark.getBoundingClientRect())")
    for one, other in itertools.combinations(boxes, 2):
        assert (
            abs(one["x"] - other["x"]) > 0.9 * one["width"]
            or abs(one["y"] - other["y"]) > 0.9 * one["height"]
        )


@pytest.mark.slow
def test_the_page_and_the_read_command_agree(phone, shared_photos, capsys):
    """On a spread of the photos, or with ALL_PHOTOS=1 on every one."""
    with (shared_photos / "labels.csv").open() as labels:
        photos = [str(shared_photos / row["file"]) for row in csv.DictReader(labels)][::EVERY]
    assert cli.main(["read", "--json", *photos]) == 0
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(answers) == len(photos) > 0
    differing = []
    for answer in answers:
        with phone.page.expect_response(
            lambda response: re.search(r"/photo/\d+$", response.url) and "result" in response.json()
        ) as last:
            phone.upload(answer["file"])
        result = last.value.json()["result"]
        if (result["cards"], result["sure"]) != (answer["details"], answer["sure"]):
            differing.append((answer["file"], answer["cards"], [card["card"] for card in result["cards"]]))
        phone.sees_cards(" ".join(answer["cards"]))
    assert not differing


def test_a_photo_that_was_left_is_freed_before_the_next_one_begins(phone):
    held = phone.hold(r"/photo/\d+")
    phone.upload(SAMPLES / "straight-in-a-fan.jpg")
    phone.wait_until(lambda: held.routes)
    phone.back()
    phone.upload(SAMPLES / "two-pair.jpg")
    phone.page.locator(".scanning svg").wait_for()
    held.release()
    phone.sees_total(108)
    assert [request.method for request in phone.sent(r"/photo.*")[:4]] == ["POST", "POST", "DELETE", "POST"]
