"""What three lessons do for decks that the pack cannot read."""

import pytest

from tests.support.pictures import FIXTURES, LABELS, names, read, teach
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


HANDS = [name for name in LABELS if "hand" in name] + ["royal-flush", "german", "dutch", "nordic"]


def sure_and_wrong(reader, name):
    """The cards that are, and whether the whole hand is."""
    result = read(reader, name)
    wrong = {card["card"] for card in result["cards"] if card["sure"]} - set(LABELS[name].cards)
    return wrong | ({"the hand"} if result["sure"] and names(result) != LABELS[name].cards else set())


@pytest.fixture(scope="module")
def untaught():
    with taught_reader() as reader:
        return {name: sure_and_wrong(reader, name) for name in HANDS}


@pytest.mark.slow
@pytest.mark.parametrize("course", ["greek/lesson", "russian/lesson", "lesson", "slips/new"])
def test_no_lesson_makes_a_card_of_any_deck_sure_and_wrong(reader, untaught, course):
    for number in (1, 2, 3):
        teach(reader, f"{course}{number}", together=number > 1)
        found = {name: sure_and_wrong(reader, name) - untaught[name] for name in HANDS}
        assert {name: wrong for name, wrong in found.items() if wrong} == {}, number
