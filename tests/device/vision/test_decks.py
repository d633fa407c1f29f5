"""Other people's cards, and other people's cameras."""

import pytest
from PIL import Image, ImageOps

from picopoker_host.camera import Camera, open_photo
from tests.support.pictures import LABELS, names, picture, read


@pytest.mark.parametrize("name", ["hand1", "german", "dutch", "black", "four-colour"])
def test_other_decks_are_read_untaught_and_unasked(reader, name):
    result = read(reader, name)
    assert (names(result), result["sure"], result["letters"]) == (LABELS[name].cards, True, [])


def test_nordic_letters(reader):
    assert names(read(reader, "nordic")) == LABELS["nordic"].cards


@pytest.mark.parametrize("letters", [None, "english", "german"])
def test_a_v_that_nothing_settles_is_a_question(reader, letters):
    result = read(reader, "lone-v", letters)
    assert (result["sure"], result["advice"], result["letters"]) == (False, ["letters"], ["french", "dutch"])
    assert (result["cards"][0]["doubt"], result["cards"][0]["options"]) == ("letters", ["JS", "QS"])


@pytest.mark.parametrize(("letters", "card"), [("french", "JS"), ("dutch", "QS")])
def test_the_player_settles_a_v(reader, letters, card):
    result = read(reader, "lone-v", letters)
    assert (names(result), result["sure"]) == ([card, "7H", "4C"], True)


@pytest.mark.parametrize(("name", "letters"), [("dutch", "french"), ("hand1", "dutch")])
def test_the_photo_overrules_what_was_chosen_for_another_deck(reader, name, letters):
    assert names(read(reader, name, letters)) == LABELS[name].cards


def test_an_a_does_not_say_what_a_v_is(reader):
    result = read(reader, "slips/vA")
    assert (result["sure"], result["cards"][0]["doubt"]) == (False, "letters")
    assert names(read(reader, "slips/vA", "french")) == ["JH", "AD", "8H"]


def test_a_joker_is_named_and_left_out(reader):
    result = read(reader, "joker")
    assert (names(result), len(result["jokers"]), result["sure"]) == (["KH", "4D", "9C"], 1, True)


def test_another_games_card_is_left_out_and_mentioned(reader):
    result = read(reader, "stranger")
    assert (names(result), result["sure"]) == (["KH", "4D", "9C"], False)
    assert "stranger" in result["advice"]


@pytest.mark.parametrize("deck", ["greek", "russian"])
@pytest.mark.parametrize("hand", range(1, 5))
def test_a_hand_in_unknown_lettering_is_right_or_asked_about(reader, deck, hand):
    result = read(reader, f"{deck}/hand{hand}")
    assert not result["sure"] or names(result) == LABELS[f"{deck}/hand{hand}"].cards


def test_a_blackletter_jack_is_no_sure_three(reader, shared):
    result = read(reader, open_photo(shared / "missed_photos/tongjintao/scene_many_17.jpg"))
    assert len(result["cards"]) == 12
    assert not [card for card in result["cards"] if card["sure"] and card["card"][0] not in "JQK"]


def test_a_grey_photo_is_read_by_shape(reader):
    assert (
        names(read(reader, picture("full-house").convert("L").convert("RGB"))) == LABELS["full-house"].cards
    )


@pytest.mark.parametrize("name", ["holdem", "black"])
def test_a_mirrored_photo_is_read_as_the_cards_lie_and_outlined_as_they_show(reader, name):
    result = read(reader, ImageOps.mirror(picture(name)))
    assert (names(result), result["mirrored"]) == (LABELS[name].cards, True)
    first, second = result["cards"][:2]
    assert first["at"][0] < second["at"][0]
    assert first["outline"][0][0] > second["outline"][0][0]


def test_a_card_under_a_spot_of_glare_does_not_vanish(reader):
    photo = picture("two-pair")
    xs, ys = zip(*read(reader, photo)["cards"][2]["outline"], strict=True)
    box = min(xs), min(ys), max(xs), max(ys)
    card = photo.crop(box)
    photo.paste(Image.blend(card, Image.new("RGB", card.size, "white"), 0.85), box)
    result = read(reader, photo)
    assert names(result) == LABELS["two-pair"].cards or not result["sure"]


def test_progress_counts_the_cards_and_never_falls(reader):
    camera, seen = Camera(picture("nine")), []
    job = reader.read(camera.width, camera.height)
    while job.wanted:
        seen.append(job.progress["percent"])
        body = memoryview(camera.cut(job.wanted))
        while job.buffer is not None:
            job.buffer[:], body = body[: len(job.buffer)], body[len(job.buffer) :]
            job.advance()
        job.next_round()
    assert seen == sorted(seen)
    assert 0 == seen[0] < seen[-1] < 100
    assert job.progress["found"] == 9
