"""Lessons: what is stored, what is refused, and what the board then reads."""

import builtins
import errno

import pytest

from picopoker.errors import InputError
from picopoker.teaching.deck.squeeze import SQUEEZED_BYTES, expand, squeeze
from tests.support.pictures import FIXTURES, LABELS, names, read, teach

FULL_DECK = FIXTURES / "released/full.deck"


def take_course(reader, deck="", photo="lesson"):
    """Right lessons need no insisting."""
    for number in (1, 2, 3):
        teach(reader, f"{deck}{photo}{number}", together=number > 1)


def standing(reader):
    return reader.taught, reader.lessons, reader.deck_facts(), read(reader, "greek/hand1")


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
    assert names(read(reader, "hand1")) == ["QH", "KS", "JD", "AC", "7H"]
    assert teach(reader, "hand1") == {"taught": 5}
    result = read(reader, "hand2")
    assert (names(result), result["sure"], reader.lessons) == (LABELS["hand2"].cards, True, 1)


@pytest.mark.parametrize("together", [False, True])
def test_two_names_for_like_glyphs_bring_a_question(reader, together):
    teach(reader, "hand1", "QH KS JD AC 7H")
    teach(reader, "hand2", together=together)
    _, _, queen, king = read(reader, "lesson3")["cards"]
    assert (queen["sure"], king["sure"]) == (False, False)
    assert (set(queen["options"][:2]), set(king["options"][:2])) == ({"QD", "KD"}, {"QS", "KS"})


def test_a_course_that_is_taken_again_replaces_the_old_one_whole_until_that_is_undone(reader):
    teach(reader, "greek/lesson1"), teach(reader, "greek/lesson2", together=True)
    teach(reader, "slips/swap3", LABELS["greek/lesson3"].cards, together=True, insist=True)
    mistaken = standing(reader)
    take_course(reader, "slips/", "new")
    result = read(reader, "greek/hand1")
    assert (names(result), reader.taught, reader.lessons) == (LABELS["greek/hand1"].cards, 13, 3)
    for _ in range(3):
        reader.undo_teaching()
    assert standing(reader) == mistaken


def test_starting_again_drops_the_photo_that_was_wrong(reader):
    teach(reader, "greek/hand1", LABELS["greek/lesson1"].cards, insist=True)
    take_course(reader, "greek/")
    assert reader.taught == 13
    for name in ("greek/hand1", "slips/hand1b"):
        assert reads_rightly(reader, name)


def test_a_photo_that_is_taught_again_counts_once_and_undo_leaves_the_first(reader, deck):
    teach(reader, "greek/lesson1"), teach(reader, "greek/lesson2", together=True)
    before, stored = standing(reader), deck.read_bytes()
    teach(reader, "greek/lesson2", together=True)
    assert standing(reader) == before
    reader.undo_teaching()
    assert deck.read_bytes() == stored
    teach(reader, "greek/lesson1", "AS 2H 3C 4D 6S", insist=True)
    reader.undo_teaching()
    assert deck.read_bytes() == stored


def test_a_lesson_that_is_sent_again_with_its_token_changes_nothing(reader, deck):
    for _ in range(2):
        teach(reader, "lesson1", once="a")
    reader.undo_teaching()
    assert not deck.exists()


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
        ("6H 7C 8D", {"insist": True}, "lesson_count", "should show 3 cards .* but the board found 4"),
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
    assert len(deck.read_bytes()) <= 22 * 4088  # blocks of flash


@pytest.mark.slow
def test_a_course_on_a_full_deck_is_undone_photo_by_photo(restart, deck):
    deck.write_bytes(FULL_DECK.read_bytes())
    reader, earlier = restart(), []
    for number in (1, 2, 3):
        earlier.append(standing(reader))
        teach(reader, f"greek/lesson{number}", together=number > 1)
    while earlier:
        reader.undo_teaching()
        assert standing(reader) == earlier.pop()


def test_a_picture_loses_under_a_thirtieth_of_its_range_when_it_is_squeezed():
    patch = (FIXTURES / "french/version-1.deck").read_bytes()[16 : 16 + 2304]
    squeezed, back = bytearray(SQUEEZED_BYTES), bytearray(len(patch))
    squeeze(patch, squeezed), expand(squeezed, back)
    for places in ((0, 1, 2, 3), (4,), (5,)):
        pairs = [(patch[at], back[at]) for at in range(len(patch)) if at % 6 in places]
        span = max(pairs)[0] - min(pairs)[0]
        assert max(abs(old - new) for old, new in pairs) <= span / 30 + 1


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
    def no_room(_):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(reader, "_study_deck", no_room)
        with pytest.raises(MemoryError):
            teach(reader, "hand1", "QH KS JD AC 7H")
    assert names(read(reader, "hand1")) == ["QH", "KS", "JD", "AC", "7H"]
    assert reader.taught == 5
