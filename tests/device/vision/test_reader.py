import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from picopoker.errors import InputError
from picopoker.vision.locate import View
from picopoker.vision.match import Matcher
from picopoker.vision.search import Search
from tests.support.pictures import LABELS, names, picture, read

MOST_BYTES = 900_000
ROWS = {"two-pair": [5], "holdem": [5, 2], "eight-held": [4, 4], "nine": [5, 4], "one": [1]}
ROWS["full-table"] = [7, 6, 6, 6]


@pytest.mark.parametrize("name", ROWS)
def test_laid_out_cards_are_read_in_order_without_asking(reader, name):
    result = read(reader, name)
    assert (names(result), result["rows"]) == (LABELS[name].cards, ROWS[name])
    assert result["sure"]
    assert result["advice"] == []


@pytest.mark.parametrize("name", ["straight-in-a-fan", "fan", "tight-fan", "thirteen-in-a-fan", "patience"])
def test_a_fan_or_a_tableau_is_one_row(reader, name):
    result = read(reader, name)
    assert (names(result), result["rows"]) == (LABELS[name].cards, [len(LABELS[name].cards)])


@pytest.mark.parametrize("name", ["scattered", "harsh"])
def test_harder_tables(reader, name):
    assert sorted(names(read(reader, name))) == sorted(LABELS[name].cards)


@pytest.mark.parametrize("angle", [20, 90, 135, 180])
def test_any_rotation(reader, angle):
    turned = picture("two-pair").rotate(angle, Image.Resampling.BICUBIC, expand=True)
    assert sorted(names(read(reader, turned))) == sorted(LABELS["two-pair"].cards)


def test_the_same_card_twice_is_listed_twice_and_doubted(reader):
    result = read(reader, "twice")
    assert [(card["card"], card["doubt"]) for card in result["cards"]] == [
        ("KH", "twice"),
        ("4S", None),
        ("KH", "twice"),
    ]
    assert not result["sure"]


def test_one_card_too_many_is_refused(reader):
    result = read(reader, "one-too-many")
    assert (result["cards"], result["sure"], result["advice"]) == ([], False, ["too many"])


def test_a_card_with_its_indices_covered_is_seen_but_unread(reader):
    photo = picture("two-pair")
    xs, ys = zip(*read(reader, photo)["cards"][2]["outline"], strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    for x, y in ((left, top), (right, bottom)):
        ImageDraw.Draw(photo).circle((x, y), (bottom - top) * 0.25, "#b07a58")
    result = read(reader, photo)
    assert (names(result), result["sure"]) == (["KH", "QD", "??", "5C", "QH"], False)


def test_a_card_cut_off_by_the_frame_is_read_or_mentioned(reader):
    photo = picture("two-pair")
    xs = [x for x, _ in read(reader, photo)["cards"][4]["outline"]]
    for share in (0.3, 0.6, 0.8):
        result = read(reader, photo.crop((0, 0, min(xs) + share * (max(xs) - min(xs)), photo.height)))
        assert names(result) == LABELS["two-pair"].cards or not result["sure"]


SPOILED = {
    "dark": lambda photo: ImageEnhance.Brightness(photo).enhance(0.04),
    "far": lambda photo: photo.reduce(7),
    "blurred": lambda photo: photo.filter(ImageFilter.GaussianBlur(5)),
    "glare": lambda photo: Image.blend(
        photo.filter(ImageFilter.GaussianBlur(2)), Image.new("RGB", photo.size, "white"), 0.93
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("flaw", SPOILED)
def test_advice_names_the_flaw(reader, flaw):
    result = read(reader, SPOILED[flaw](picture("two-pair")))
    assert not result["sure"]
    assert flaw in result["advice"]


FAINT = {
    "dim": lambda photo: ImageEnhance.Brightness(photo).enhance(0.13),
    "hazy": lambda photo: Image.blend(photo, Image.new("RGB", photo.size, "white"), 0.85),
}


@pytest.mark.slow
@pytest.mark.parametrize("light", FAINT)
@pytest.mark.parametrize("name", ["two-pair", "eight-held"])
def test_a_faint_photo_is_read_whole(reader, name, light):
    assert names(read(reader, FAINT[light](picture(name)))) == LABELS[name].cards


def test_cards_too_small_for_the_first_view_are_read_but_not_vouched_for(reader):
    cards = picture("two-pair")
    table = Image.new("RGB", (2048, 1536), cards.getpixel((5, 5)))
    table.paste(cards.resize((cards.width // 2, cards.height // 2)), (700, 500))
    result = read(reader, table)
    assert (names(result), result["advice"]) == (LABELS["two-pair"].cards, ["far"])


def test_a_doubtful_card_comes_with_the_likeliest_readings(reader):
    cards = read(reader, picture("full-house").filter(ImageFilter.GaussianBlur(4)))["cards"]
    doubtful = [card for card in cards if card["doubt"] == "unsure"]
    assert doubtful
    assert all(card["options"][0] == card["card"] and len(set(card["options"])) == 3 for card in doubtful)


@pytest.mark.parametrize("size", [(32, 32), (640, 480), (2048, 32), (32, 2048)])
def test_a_bare_table_has_no_cards(reader, size):
    result = read(reader, Image.new("RGB", size, "#2a7a4a"))
    assert (result["cards"], result["sure"], result["advice"]) == ([], False, ["no cards"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_uploads_end_within_the_budget_and_are_not_believed(reader, seed):
    job, rng, uploaded = reader.read(1600, 1200), random.Random(seed), 0
    while job.wanted:
        promised, uploaded = uploaded + job.wanted_bytes, uploaded
        while job.buffer is not None:
            uploaded += len(job.buffer)
            job.buffer[:] = rng.randbytes(len(job.buffer))
            job.advance()
        assert uploaded == promised
        job.next_round()
    assert uploaded <= MOST_BYTES
    assert not job.result["sure"]


@pytest.mark.parametrize("side", [31, 2049, -5, 640.0, "640", None, True])
def test_absurd_sizes_are_refused(reader, side):
    with pytest.raises(InputError, match="32 to 2048"):
        reader.read(640, side)


@given(st.integers(64, 16384), st.integers(64, 16384))
def test_a_view_of_any_shape_covers_its_box_and_fits_the_arena(width, height):
    view = View(0, 0, width, height)
    assert (view.columns + 1) * (view.rows + 2) < 503
    assert view.columns <= 50
    assert view.columns * view.pitch >= width
    assert view.rows * view.pitch >= height


def looks_of(reader, name, monkeypatch):
    """The reading, how many patches were sent, and how many of them were read."""
    counts, project, asking = Counter(), Matcher.project, Search._asking

    def counted_project(matcher, count, take):
        counts["read"] += count
        return project(matcher, count, take)

    def counted_asking(search, patches):
        counts["sent"] += sum(patch[6:] == [32, 48] for patch in patches)
        return asking(search, patches)

    with monkeypatch.context() as patched:
        patched.setattr(Matcher, "project", counted_project)
        patched.setattr(Search, "_asking", counted_asking)
        return names(read(reader, name)), counts["sent"], counts["read"]


def test_the_second_corners_of_plain_cards_are_sent_but_not_read(reader, monkeypatch):
    cards, sent, were_read = looks_of(reader, "two-pair", monkeypatch)
    assert cards == LABELS["two-pair"].cards
    assert were_read < 2 * len(cards) <= sent


def test_every_corner_that_is_sent_of_a_fan_is_read(reader, monkeypatch):
    _, sent, were_read = looks_of(reader, "straight-in-a-fan", monkeypatch)
    assert were_read == sent


def test_a_crowd_takes_fewer_patches_than_if_no_lead_were_held_back(reader, monkeypatch):
    cards, sent, _ = looks_of(reader, "full-table", monkeypatch)
    monkeypatch.setattr(Search, "thorough", True)
    same_cards, sent_thoroughly, _ = looks_of(reader, "full-table", monkeypatch)
    assert cards == same_cards
    assert sent < sent_thoroughly
