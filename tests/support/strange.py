"""Teaches and grades a folder that `tests.fixtures.strange_decks` rendered."""

import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from picopoker import ARENA_BYTES
from picopoker.sight import Sight
from picopoker_host import labels, paths, photos
from picopoker_host.camera import Camera, open_photo


def _photos(folder, kind):
    for label in labels.read(folder / "labels.csv"):
        if label.photo.name.startswith(kind):
            yield Camera(open_photo(label.photo)), label.cards


@contextmanager
def taught_reader(*folders):
    """A reader that has had the lessons in these folders, as the page gives them."""
    with tempfile.TemporaryDirectory() as storage:
        reader = Sight(bytearray(ARENA_BYTES), str(paths.PACK), str(Path(storage, "taught.deck")))
        for folder in folders:
            for step, (camera, cards) in enumerate(_photos(folder, "lesson")):
                options = {"together": step > 0, "insist": True}
                photos.run_job(reader.teach(camera.width, camera.height, cards, options), camera)
        yield reader


def grade(reader, folder):
    total = Counter()
    for camera, cards in _photos(folder, "hand"):
        result = photos.read(reader, camera)
        names, sure = [card["card"] for card in result["cards"]], result["sure"]
        right = names == cards
        total.update(
            hands=1, right=right, unasked=right and sure, silent=sure and not right, cards=len(cards)
        )
        total["right cards"] += (Counter(names) & Counter(cards)).total()
    return total
