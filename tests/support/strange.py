"""Teaches and grades a folder that `tests.fixtures.strange_decks` rendered."""

import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from picopoker import ARENA_BYTES
from picopoker.errors import InputError
from picopoker.sight import Sight
from picopoker_host import labels, paths, photos
from picopoker_host.camera import Camera, open_photo


def _photos(folder, kind):
    for label in labels.read(folder / "labels.csv"):
        if label.photo.name.startswith(kind):
            yield Camera(open_photo(label.photo)), label.cards


def lessons_given(reader, folder):
    """Gives them one by one, as the page does. Yields whether the player had to insist."""
    for step, (camera, cards) in enumerate(_photos(folder, "lesson")):
        for insists in (False, True):
            options = {"together": step > 0, "insist": insists}
            try:
                photos.run_job(reader.teach(camera.width, camera.height, cards, options), camera)
                break
            except InputError as refusal:
                if refusal.code != "lesson_disagrees":
                    raise
        yield insists


@contextmanager
def taught_reader(*folders):
    """A reader that has had the lessons in these folders, as the page gives them."""
    with tempfile.TemporaryDirectory() as storage:
        reader = Sight(bytearray(ARENA_BYTES), str(paths.PACK), str(Path(storage, "taught.deck")))
        for folder in folders:
            list(lessons_given(reader, folder))
        yield reader


def grade(reader, folder):
    """Totals; and under the folder's name and its number, whether each hand was silently wrong."""
    total = Counter()
    for number, (camera, cards) in enumerate(_photos(folder, "hand")):
        result = photos.read(reader, camera)
        names, sure = [card["card"] for card in result["cards"]], result["sure"]
        right = names == cards
        total.update(
            hands=1, right=right, unasked=right and sure, silent=sure and not right, cards=len(cards)
        )
        total[folder.name, number] = sure and not right
        total["right cards"] += (Counter(names) & Counter(cards)).total()
    return total
