"""Overlapping cards: what is explained away, and what must bring a question."""

import pytest

from tests.support.pictures import LABELS, names, read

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
