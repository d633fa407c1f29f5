"""The project's own sample pictures, as tables."""

import functools

from picopoker_host import labels, paths, photos
from picopoker_host.films.table import Photo, find_cards
from picopoker_host.photo_files import open_photo


@functools.cache
def sample_cards() -> dict[str, list[str]]:
    return {label.photo.stem: label.cards for label in labels.read(paths.SAMPLES / "labels.csv")}


@functools.cache
def sample_photo(name: str) -> Photo:
    picture = open_photo(paths.SAMPLES / f"{name}.jpg")
    return find_cards(picture, photos.open_reader(), len(sample_cards()[name]))
