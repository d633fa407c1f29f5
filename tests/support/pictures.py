"""The project's rendered photos, by name."""

from picopoker_host import labels, paths, photos
from picopoker_host.camera import Camera, open_photo
from tests.support import ROOT

FIXTURES = ROOT / "tests/fixtures"
LABELS = {
    label.photo.stem: label
    for folder in (paths.SAMPLES, FIXTURES / "scenes", FIXTURES / "french")
    for label in labels.read(folder / "labels.csv")
} | {
    f"{deck}/{label.photo.stem}": label
    for deck in ("russian", "greek", "slips")
    for label in labels.read(FIXTURES / deck / "labels.csv")
}


def picture(name):
    return open_photo(LABELS[name].photo)


def read(reader, photo, letters=None):
    return photos.read(reader, Camera(picture(photo) if isinstance(photo, str) else photo), letters)


def names(result):
    return [card["card"] for card in result["cards"]]


def teach(reader, name, cards=None, **options):
    camera = Camera(picture(name))
    job = reader.teach(camera.width, camera.height, LABELS[name].cards if cards is None else cards, options)
    return photos.run_job(job, camera)
