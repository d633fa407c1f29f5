"""The films show what their scripts say, so that what is measured on them means something."""

import io

import numpy as np
import pytest
from PIL import Image

from picopoker_host import photos
from picopoker_host.camera import Camera
from picopoker_host.films.film import Film, write_mjpeg
from picopoker_host.films.samples import sample_cards, sample_photo
from picopoker_host.films.table import find_cards, take_apart

JPEG_START = b"\xff\xd8\xff"


def read(frame):
    return [card["card"] for card in photos.read(photos.open_reader(), Camera(frame))["cards"]]


def test_cards_come_one_by_one_and_go():
    film, cards = Film(take_apart(sample_photo("two-pair"), degrees=5)), sample_cards()["two-pair"]
    moments = [film.length_ms]
    for cutout in film.table.cutouts:
        film.lay([cutout])
        moments.append(film.length_ms)
    film.take(film.table.cutouts)
    assert [read(film.frame(moments[count])) for count in (0, 2, 5)] == [[], cards[:2], cards]
    assert read(film.frame(film.length_ms)) == []


@pytest.mark.parametrize("name", ["two-pair", "straight-in-a-fan"])
def test_the_empty_table_has_no_trace_of_a_card(name):
    """Both tables are dark, and their cards white."""
    assert np.asarray(take_apart(sample_photo(name)).empty.convert("L")).max() < 110


def test_a_card_that_was_not_found_does_not_stay_on_the_table():
    photo = find_cards(sample_photo("two-pair").picture, photos.open_reader(), 6)
    table = take_apart(photo)
    assert len(table.empty.getcolors()) == len(table.cutouts) == 1


def test_a_seed_gives_the_same_frames_and_no_two_frames_are_alike():
    table = take_apart(sample_photo("two-pair"))
    frames = [Film(table, seed).frame(ms, 160).tobytes() for seed, ms in ((1, 0), (1, 0), (1, 66), (2, 0))]
    assert frames[0] == frames[1]
    assert len(set(frames)) == 3


def test_chromiums_file_has_30_frames_a_second(tmp_path):
    film = Film(take_apart(sample_photo("two-pair"), (320, 180)))
    film.wait(500)
    write_mjpeg([film, film], tmp_path / "film.mjpeg")
    frames = (tmp_path / "film.mjpeg").read_bytes().split(JPEG_START)[1:]
    assert len(frames) == 30
    assert Image.open(io.BytesIO(JPEG_START + frames[-1])).size == (320, 180)
