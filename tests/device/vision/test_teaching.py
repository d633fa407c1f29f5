import builtins
import errno

import pytest

from picopoker.errors import InputError
from tests.support.pictures import FIXTURES, LABELS, names, read, teach


def test_a_deck_with_other_letters_is_read_once_taught_and_after_a_restart(reader, restart):
    assert names(read(reader, "hand1")) == ["??", "??", "??", "??", "7H"]
    assert [teach(reader, f"lesson{number}")["taught"] for number in (1, 2, 3)] == [5, 9, 13]
    for name, taught in (("hand1", reader), ("hand2", restart()), ("royal-flush", reader)):
        result = read(taught, name)
        assert (names(result), result["sure"]) == (LABELS[name].cards, True)


def test_a_deck_stored_in_version_1_opens(restart, deck):
    deck.write_bytes((FIXTURES / "french/version-1.deck").read_bytes())
    reader = restart()
    assert (reader.taught, reader.lessons, names(read(reader, "hand2"))) == (13, 3, LABELS["hand2"].cards)


def test_a_correction_teaches_too(reader):
    teach(reader, "hand1")
    assert names(read(reader, "hand2")) == LABELS["hand2"].cards


def test_undo_takes_back_one_lesson_at_a_time(reader, deck):
    teach(reader, "lesson1")
    first = deck.read_bytes()
    teach(reader, "lesson3")
    reader.undo_teaching()
    assert (deck.read_bytes(), reader.taught, reader.lessons) == (first, 5, 1)
    assert names(read(reader, "hand1"))[:4] == ["??", "??", "??", "AC"]
    reader.undo_teaching()
    assert not deck.exists()
    with pytest.raises(InputError, match="nothing to undo"):
        reader.undo_teaching()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (["6H", "8D", "7C", "9S"], "card 2 should be 8D but looks like 7C"),
        (["6H", "7C", "8H", "9S"], "card 3 should be 8H but looks like 8D"),
        (["6H", "7C", "8D"], "should show 3 cards .* but 4 were found"),
        (["6H", "7C", "8D", "9X"], "written like"),
        ([], "1 to 9 cards"),
        ("6H", "1 to 9 cards"),
    ],
)
def test_a_wrong_lesson_is_noticed_and_nothing_is_stored(reader, deck, cards, cause):
    with pytest.raises(InputError, match=cause):
        teach(reader, "lesson2", cards)
    assert not deck.exists()


def test_a_full_deck_refuses_before_any_upload(reader):
    for _ in range(6):
        teach(reader, "nine")
    with pytest.raises(InputError, match="at most 60"):
        reader.teach(640, 480, LABELS["nine"].cards)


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
