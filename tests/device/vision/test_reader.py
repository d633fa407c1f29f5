import random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from picopoker.errors import InputError
from picopoker.vision.locate import View
from picopoker.vision.match import PATCH_BYTES
from picopoker_host import photos
from picopoker_host.camera import Camera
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


def from_afar(reader, name, share):
    """The photo on a larger table, where a card's height is that share of the long side."""
    cards = picture(name)
    zoom = share * 2048 / read(reader, cards)["cards"][0]["at"][2]
    table = Image.new("RGB", (2048, 1536), cards.getpixel((5, 5)))
    table.paste(cards.resize((round(cards.width * zoom), round(cards.height * zoom))), (500, 400))
    return read(reader, table)


@pytest.mark.parametrize("name", ["two-pair", "holdem"])
def test_cards_a_twelfth_of_the_photo_tall_are_read_without_asking(reader, name):
    result = from_afar(reader, name, 1 / 12)
    assert (names(result), result["sure"]) == (LABELS[name].cards, True)


@pytest.mark.parametrize("parts", [18, 24])
def test_smaller_cards_are_too_far(reader, parts):
    result = from_afar(reader, "two-pair", 1 / parts)
    assert ("far" in result["advice"], result["sure"]) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["two-pair", "holdem", "straight-in-a-fan"])
@pytest.mark.parametrize("radius", [7, 10, 14])
def test_a_blurred_photo_is_called_blurred(reader, name, radius):
    result = read(reader, picture(name).filter(ImageFilter.GaussianBlur(radius)))
    assert ("blurred" in result["advice"], result["sure"]) == (True, False)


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


def bytes_sent(reader, name, expected=()):
    camera = Camera(picture(name))
    with mock.patch.object(camera, "cut", wraps=camera.cut) as cut:
        result = photos.read(reader, camera, expected=expected)
    assert names(result) == LABELS[name].cards
    return sum(width * height * 3 // 2 for call in cut.call_args_list for *_, width, height in call.args[0])


def test_a_count_that_the_game_does_not_expect_brings_a_closer_look(reader):
    usual = bytes_sent(reader, "two-pair")
    assert bytes_sent(reader, "two-pair", [3, 5]) == usual
    assert bytes_sent(reader, "two-pair", [6]) > usual + 4 * PATCH_BYTES
