"""Name the cards in photos (JPEG, PNG or WebP), with the code that runs on the board."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm

from picopoker.errors import InputError
from picopoker.sight import Sight
from picopoker.vision import LETTERS
from picopoker_host import drawing, photos
from picopoker_host.camera import Camera, open_photo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", metavar="PHOTO")
    parser.add_argument(
        "--pack", type=Path, metavar="FILE", help="a taught deck to add, or another pack to use"
    )
    parser.add_argument(
        "--annotate",
        type=Path,
        metavar="FOLDER",
        help="save each photo there as NAME-read.jpg, its cards outlined",
    )
    parser.add_argument(
        "--letters",
        choices=LETTERS,
        help="the deck's language, for when the photo does not show what V means",
    )
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each photo")


def _unused_name(folder: Path, stem: str, used: set[Path]) -> Path:
    path, copy = folder / f"{stem}-read.jpg", 1
    while path in used:  # photos from different folders may share a name
        copy += 1
        path = folder / f"{stem}-read-{copy}.jpg"
    used.add(path)
    return path


def _answer(
    reader: Sight, file: str, letters: str | None, folder: Path | None, saved: set[Path]
) -> dict[str, Any]:
    camera = Camera(open_photo(Path(file)))
    try:
        result = photos.read(reader, camera, letters)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if folder:
        drawing.save(drawing.annotate(camera.photo, result), _unused_name(folder, Path(file).stem, saved))
    return {
        "file": file,
        **result,
        "cards": [card["card"] for card in result["cards"]],
        "details": result["cards"],
    }


def _in_words(answer: dict[str, Any]) -> str:
    notes = [
        f"card {number}: {card['doubt']}" + (f", {' or '.join(card['options'])}?" if card["options"] else "")
        for number, card in enumerate(answer["details"], 1)
        if card["doubt"]
    ]
    notes += ["a joker was left out"] * len(answer["jokers"])
    notes += [photos.ADVICE[code] for code in answer["advice"]]
    return " ".join([f"{answer['file']}:", *answer["cards"], *([f"({'; '.join(notes)})"] if notes else [])])


def run(args: argparse.Namespace) -> int:
    reader, status = photos.open_reader(args.pack), 0
    saved: set[Path] = set()
    for file in tqdm(args.photos, unit="photo", leave=False, delay=1, disable=None):
        try:
            answer = _answer(reader, file, args.letters, args.annotate, saved)
            tqdm.write(json.dumps(answer) if args.json else _in_words(answer))
        except InputError as error:
            status = 2
            tqdm.write(f"picopoker: {error}", sys.stderr)
            if args.json:
                tqdm.write(json.dumps({"file": file, "cards": [], "sure": False, "error": str(error)}))
    return status
