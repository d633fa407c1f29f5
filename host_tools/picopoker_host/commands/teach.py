"""Learn a deck from labelled photos. The result is for `read --pack` and for `deck put`."""

import argparse
import shutil
import tempfile
from pathlib import Path

from tqdm import tqdm

from picopoker import ARENA_BYTES
from picopoker.cards import RANKS, SUITS
from picopoker.errors import InputError
from picopoker.sight import Sight
from picopoker.teaching.deck.pictures import MOST_GLYPHS
from picopoker_host import labels, paths, photos
from picopoker_host.camera import Camera, open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labels",
        type=Path,
        metavar="LABELS.csv",
        help="columns: file (relative to the CSV) and cards (in reading order)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--insist", action="store_true", help="trust a label even if its card looks like another"
    )


def run(args: argparse.Namespace) -> int:
    lessons = labels.read(args.labels)
    named = [card for lesson in lessons for card in lesson.cards]
    if len(named) > MOST_GLYPHS:
        raise InputError(
            f"{args.labels} names {len(named)} cards, and a taught deck holds at most {MOST_GLYPHS}:"
            " leave some photos out, since one card of each rank and suit is enough"
        )
    if args.out.resolve() in {
        path.resolve() for path in (args.labels, *(lesson.photo for lesson in lessons))
    }:
        raise InputError(f"--out {args.out} would overwrite one of the inputs")
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder, "taught.deck")
        reader = Sight(bytearray(ARENA_BYTES), str(paths.PACK), str(deck))
        options = {"together": True, "insist": args.insist}
        for lesson in tqdm(lessons, unit="photo", leave=False, delay=1, disable=None):
            try:
                camera = Camera(open_photo(lesson.photo))
                photos.run_job(reader.teach(camera.width, camera.height, lesson.cards, options), camera)
            except InputError as error:
                place = f"{args.labels} line {lesson.line} ({lesson.photo.name})"
                remedy = ", or pass --insist if they are right" if error.code == "lesson_disagrees" else ""
                raise InputError(f"{place}: {error}{remedy}") from None
        try:
            args.out.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(deck, args.out)
        except OSError as error:
            raise InputError(f"cannot write {args.out}: {error.strerror}") from None
    print(f"Taught {reader.taught} cards from {reader.lessons} photos: {args.out}")
    if untaught := [sign for sign in RANKS + SUITS if sign not in "".join(named)]:
        print(f"No example of {' '.join(untaught)}: the shipped pack reads those.")
    return 0
