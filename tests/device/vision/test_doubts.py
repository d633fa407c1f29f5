"""Overlapping cards: what is explained away, and what must bring a question."""

import pytest

from picopoker.vision import doubts
from picopoker.vision.card import CLEAR, COVERED, SPANNED, UNSETTLED
from picopoker_host import photos
from picopoker_host.camera import Camera
from tests.support.pictures import LABELS, names, picture, read

EXPLAINED = {
    "a cascade's gap that is bare paper": "wide-cascades",
    "a very legible index with a narrow margin": "narrow-margin",
    "artwork that is unlike its neighbours' indices": "false-index",
    "a covered card's strip that passes for a small card": "strip",
    "a card that peeps from behind one that seems alone": "peeping",
}
LOST = {"an index that was read and then crowded out": "glimpsed", "a trace in a gap": "trace-in-a-gap"}


@pytest.mark.parametrize("kind", EXPLAINED)
def test_read_without_asking(reader, kind):
    result = read(reader, EXPLAINED[kind])
    assert (sorted(names(result)), result["sure"]) == (sorted(LABELS[EXPLAINED[kind]].cards), True)


@pytest.mark.parametrize("kind", LOST)
def test_a_lost_card_is_pointed_at(reader, kind):
    result = read(reader, LOST[kind])
    assert sorted(names(result)) == sorted(LABELS[LOST[kind]].cards) or (
        result["unexplained"] and not result["sure"]
    )


def test_a_card_made_of_anothers_rank_upside_down_is_doubted(reader):
    camera = Camera(picture("wide-cascades"))
    job = reader.read(camera.width, camera.height)
    search = reader.search
    photos.run_job(job, camera)
    cards, corners = search.cards, search.corners
    assert doubts.unexplained(search) == []
    real = cards.with_flag(COVERED)[0]
    false = corners.add(*corners.moved(real, 0, -40), -corners.down_x[real], -corners.down_y[real])
    corners.centre_x[false], corners.centre_y[false] = corners.moved(false, 100, 140)
    cards.form([false], CLEAR | COVERED | SPANNED)
    cards.kind[false] = UNSETTLED
    assert (corners, false) in doubts.unexplained(search)
