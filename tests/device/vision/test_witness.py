"""The map of card face: no card vanishes, even if nothing else saw it."""

import math

import pytest
from PIL import ImageDraw

from picopoker.vision import doubts, witness
from picopoker.vision.card import BELIEVED
from picopoker.vision.locate import View
from picopoker_host import photos
from picopoker_host.camera import Camera
from tests.support.pictures import LABELS, names, picture, read


def points_at(result, card):
    x, y, height = card["at"]
    asked = result["unexplained"] + [other["at"] for other in result["cards"] if not other["sure"]]
    return any(math.dist((x, y), place[:2]) < 0.6 * height for place in asked)


def dazzled(reader, place):
    """`two-pair` with white discs over one card's corners, and that card as it was read without them."""
    photo = picture("two-pair")
    card = read(reader, photo)["cards"][place]
    x, y, height = card["at"]
    for corner_x, corner_y in card["outline"]:
        centre = x + 0.8 * (corner_x - x), y + 0.75 * (corner_y - y)
        ImageDraw.Draw(photo).circle(centre, 0.15 * height, "white")
    return photo, card


@pytest.mark.parametrize("place", range(5))
def test_a_card_whose_corners_are_in_glare_is_asked_about(reader, place):
    photo, card = dazzled(reader, place)
    result = read(reader, photo)
    assert not result["sure"]
    assert points_at(result, card)


@pytest.mark.parametrize("place", range(5))
def test_its_face_alone_is_enough_for_that(reader, place, monkeypatch):
    photo, card = dazzled(reader, place)
    peaks = View.peaks

    def elsewhere(view, *arguments):
        for pose, facts in peaks(view, *arguments):
            if abs(pose[0] / 8 - card["at"][0]) > 0.4 * card["at"][2]:
                yield pose, facts

    monkeypatch.setattr(View, "peaks", elsewhere)
    result = read(reader, photo)
    assert names(result) == [name for name in LABELS["two-pair"].cards if name != card["card"]]
    assert "missed" in result["advice"]
    assert points_at(result, card)


@pytest.mark.parametrize("name", ["two-pair", "holdem"])
def test_each_card_accounts_for_its_own_face_and_no_other(reader, name):
    camera = Camera(picture(name))
    job, search = reader.read(camera.width, camera.height), reader.search
    photos.run_job(job, camera)
    cards = search.cards
    assert doubts.gaps(search, True) == []
    for card in cards.rows(BELIEVED):
        kind, cards.kind[card] = cards.kind[card], 0
        _, x, y, _ = max(witness.unaccounted(search.views, cards, 1))
        assert max(cards.beyond(card, x, y)) < 0
        cards.kind[card] = kind


def test_a_reading_is_not_sure_if_the_witness_saw_no_face_where_cards_were_read(reader, monkeypatch):
    monkeypatch.setattr(witness, "_map_faces", lambda *_: 0)
    result = read(reader, "two-pair")
    assert (names(result), result["advice"]) == (LABELS["two-pair"].cards, ["missed"])
