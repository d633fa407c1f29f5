"""What three lessons do for decks that the pack cannot read."""

import pytest

from tests.support.pictures import FIXTURES
from tests.support.strange import grade, taught_reader


@pytest.mark.parametrize(
    ("deck", "untaught", "taught", "unasked"), [("russian", 1, 4, 4), ("greek", 0, 3, 2)]
)
def test_a_deck_that_cannot_be_read_is_read_once_taught(deck, untaught, taught, unasked):
    with taught_reader() as reader:
        before = grade(reader, FIXTURES / deck)
    with taught_reader(FIXTURES / deck) as reader:
        after = grade(reader, FIXTURES / deck)
    assert before["right"] <= untaught
    assert after["right"] >= taught
    assert after["unasked"] >= unasked
    assert (after["hands"], after["silent"]) == (4, 0)
