"""Lessons: what is stored, what is refused, and what the board then reads."""

import builtins
import errno

import pytest

from picopoker.errors import InputError
from tests.support.pictures import FIXTURES, LABELS, names, read, teach

FULL_DECK = FIXTURES / "released/full.deck"


def take_course(reader, deck=""):
    for number in (1, 2, 3):
        teach(reader, f"{deck}lesson{number}", together=number > 1, insist=True)


def reads_rightly(reader, name):
    return names(read(reader, name)) == LABELS[name].cards


@pytest.mark.slow
def test_decks_are_kept_apart_and_outlive_a_restart(reader, restart):
    assert not reads_rightly(reader, "greek/hand3")
    for deck in ("greek/", "russian/", ""):
        take_course(reader, deck)
    reader = restart()
    assert (reader.taught, reader.lessons, reader.course_step) == (39, 9, 3)
    for name in ("greek/hand3", "russian/hand1", "hand1", "hand2", "royal-flush"):
        assert names(read(reader, name)) == LABELS[name].cards


@pytest.mark.parametrize(
    ("file", "counts"), [("french/version-1.deck", (13, 3)), ("released/full.deck", (60, 11))]
)
def test_a_released_deck_opens_whole_and_reads(restart, deck, file, counts):
    deck.write_bytes((FIXTURES / file).read_bytes())
    reader = restart()
    assert (reader.taught, reader.lessons, reader.course_step, reader.warning) == (*counts, 3, None)
    for name in ("hand2", "eight-held"):
        result = read(reader, name)
        assert (names(result), result["sure"]) == (LABELS[name].cards, True)
    assert deck.read_bytes() == (FIXTURES / file).read_bytes()


def test_a_correction_of_the_same_photo_replaces_the_mistake(reader):
    teach(reader, "hand1", "QH KS JD AC 7H")
    assert names(read(reader, "hand2")) == ["KC", "KH", "QD", "AH", "JS"]
    assert teach(reader, "hand1") == {"taught": 5}
    result = read(reader, "hand2")
    assert (names(result), result["sure"], reader.lessons) == (LABELS["hand2"].cards, True, 1)


def test_a_correction_from_another_photo_overrules_the_mistake_until_it_is_undone(reader):
    teach(reader, "hand1", "QH KS JD AC 7H")
    teach(reader, "hand2")
    result = read(reader, "lesson3")
    assert (names(result), result["sure"]) == (LABELS["lesson3"].cards, True)
    reader.undo_teaching()
    assert names(read(reader, "lesson3")) == ["TH", "JC", "KD", "QS"]


def test_lessons_given_together_never_overrule_each_other(reader):
    teach(reader, "hand1", "QH KS JD AC 7H")
    teach(reader, "hand2", together=True)
    assert not read(reader, "lesson3")["sure"]


def test_a_repeated_lesson_is_stored_once(reader, deck):
    teach(reader, "lesson1")
    teach(reader, "lesson2")
    stored = deck.read_bytes()
    assert (teach(reader, "lesson2"), deck.read_bytes()) == ({"taught": 9}, stored)
    assert (teach(reader, "lesson1"), reader.lessons, reader.course_step) == ({"taught": 9}, 2, 1)


def test_undo_takes_back_one_lesson_at_a_time(reader, deck):
    teach(reader, "greek/lesson1", insist=True)
    first = deck.read_bytes()
    teach(reader, "greek/lesson3", insist=True)
    reader.undo_teaching()
    assert (deck.read_bytes(), reader.taught, reader.lessons) == (first, 5, 1)
    _, king, ace, *_ = names(read(reader, "greek/hand1"))
    assert (king == "KC", ace) == (False, "AH")
    reader.undo_teaching()
    assert not deck.exists()
    with pytest.raises(InputError, match="nothing to undo"):
        reader.undo_teaching()


def test_a_lesson_by_place_needs_neither_every_card_nor_their_order(reader):
    places = [card["at"] for card in read(reader, "greek/hand1")["cards"]]
    result = teach(reader, "greek/hand1", "AH 9D KC", at=[places[2], [5, 5, 100], places[1]], insist=True)
    assert result == {"taught": 2, "learnt": [0, 2]}
    assert names(read(reader, "greek/hand2"))[2:] == ["AC", "2H", "KS"]


@pytest.mark.parametrize(
    ("cards", "options", "code", "cause"),
    [
        ("6H 8D 7C 9S", {}, "lesson_disagrees", "card 2 should be 8D but looks like 7C"),
        ("6H 7C 8H 9S", {}, "lesson_disagrees", "card 3 should be 8H but looks like 8D"),
        ("6H 7C 8D", {"insist": True}, "lesson_count", "should show 3 cards .* but 4 were found"),
        ("6H", {"at": [[5, 5, 100]]}, "lesson_count", "none of those cards"),
        ("6H 7C 8D 9X", {}, "bad_card", '"9X" is not a card'),
        ("", {}, "bad_input", "1 to 9 cards"),
        ("6H" * 10, {}, "bad_input", "1 to 9 cards"),
        *(("6H", {"at": at}, "bad_input", "for each card") for at in (7, [], [7], [[1, 2]], [[1, 2, "3"]])),
    ],
)
def test_a_wrong_lesson_is_noticed_and_nothing_is_stored(reader, deck, cards, options, code, cause):
    with pytest.raises(InputError, match=cause) as refused:
        teach(reader, "lesson2", cards, **options)
    assert (refused.value.code, deck.exists()) == (code, False)


@pytest.mark.slow
def test_a_full_deck_takes_lessons_and_forgets_nothing_that_it_could_read(restart, deck):
    deck.write_bytes(FULL_DECK.read_bytes())
    reader = restart()
    take_course(reader, "greek/")
    take_course(reader, "russian/")
    assert (reader.taught, reader.course_step) == (60, 3)
    for name in ("greek/hand3", "russian/hand1", "hand2"):
        assert names(read(reader, name)) == LABELS[name].cards
    reader.undo_teaching()
    assert (reader.taught, reader.course_step) == (56, 2)


def test_a_full_disk_leaves_the_deck_as_it_was(reader, deck, monkeypatch):
    teach(reader, "lesson1")
    before, real_open = deck.read_bytes(), open

    def full(_):
        raise OSError(errno.ENOSPC, "full")

    def open_on_a_full_disk(path, mode="r", *rest, **options):
        file = real_open(path, mode, *rest, **options)
        if mode == "wb":
            file.write = full
        return file

    monkeypatch.setattr(builtins, "open", open_on_a_full_disk)
    with pytest.raises(OSError, match="full"):
        teach(reader, "lesson2")
    assert (deck.read_bytes(), list(deck.parent.iterdir()), reader.taught) == (before, [deck], 5)


def test_a_damaged_deck_is_ignored_and_kept_until_it_is_forgotten(reader, restart, deck):
    teach(reader, "lesson1")
    deck.write_bytes(deck.read_bytes()[:-9])
    reader = restart()
    assert "damaged" in reader.warning
    assert names(read(reader, "one")) == ["7C"]
    with pytest.raises(InputError, match="forget it"):
        teach(reader, "lesson2")
    reader.forget_teaching()
    assert (reader.warning, deck.exists()) == (None, False)


def test_a_lesson_is_used_even_if_the_heap_ran_out_just_after_it_was_stored(reader, monkeypatch):
    def no_room():
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(reader, "_study_deck", no_room)
        with pytest.raises(MemoryError):
            teach(reader, "hand1", "QH KS JD AC 7H")
    assert names(read(reader, "hand2")) == ["KC", "KH", "QD", "AH", "JS"]
    assert reader.taught == 5
