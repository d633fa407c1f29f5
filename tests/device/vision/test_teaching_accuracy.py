"""What three lessons do for decks that the pack cannot read."""

import pytest

from tests.support.pictures import FIXTURES
from tests.support.strange import grade, taught_reader


@pytest.mark.parametrize(("deck", "untaught", "taught"), [("russian", 1, 3), ("greek", 0, 4)])
def test_a_deck_that_cannot_be_read_is_read_once_taught(deck, untaught, taught):
    with taught_reader() as reader:
        before = grade(reader, FIXTURES / deck)
    with taught_reader(FIXTURES / deck) as reader:
        after = grade(reader, FIXTURES / deck)
    assert before["right"] <= untaught
    assert after["right"] >= taught
    assert after["unasked"] >= 3
    assert (after["hands"], after["silent"]) == (4, 0)
