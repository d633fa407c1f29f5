"""Draw each stage of reading a photo: the views, what was found in them, the patches and the result."""

import argparse
import copy
import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from picopoker.vision import witness
from picopoker.vision.card import SUITS, Cards
from picopoker.vision.pack import CLASSES
from picopoker.vision.search import Search
from picopoker.vision.table import Spots
from picopoker_host import drawing, photos
from picopoker_host.camera import Camera, open_photo

_WIDTH = 14 * 68


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", type=Path)
    parser.add_argument("--out", type=Path, required=True, metavar="PICTURE")
    parser.add_argument(
        "--pack", type=Path, metavar="FILE", help="a taught deck to add, or another pack to use"
    )


def _picture(camera: Camera, patch: list[int], zoom: int) -> Image.Image:
    pixels = Image.fromarray(camera.sample(patch).round().astype(np.uint8))
    return pixels.resize((pixels.width * zoom, pixels.height * zoom), Image.Resampling.NEAREST)


def _draw_view(camera: Camera, patch: list[int], search: Search) -> Image.Image:
    """Lines run down the indices, rings mark card centres, and dots card face. Numbers are log-odds."""
    zoom = max(1, min(4, _WIDTH // patch[6]))
    picture = _picture(camera, patch, zoom)
    pen = ImageDraw.Draw(picture)

    leads, marks, view = search.leads, search.marks, search.views[-1]
    for number, face in enumerate(view.faces):
        if face & witness.WEIGHT:
            row, column = divmod(number, view.columns)
            colour = "orange" if face & witness.OVERLAID else "magenta"
            pen.circle(((8 * column + 7) * zoom, (8 * row + 7) * zoom), face & witness.WEIGHT, colour)

    def place(spots: Spots, row: int, along: float = 0) -> tuple[float, float]:
        x, y, down_x, down_y = spots.pose(row)
        left = 32 * search.width - patch[0] if search.mirrored else patch[0]
        scale = zoom / patch[5]
        return (32 * (x + along * down_x) - left) * scale, (32 * (y + along * down_y) - patch[1]) * scale

    for lead in leads.rows():
        colour = drawing.SURE if leads.heat[lead] >= 0 else drawing.DOUBTFUL
        pen.line((place(leads, lead, -0.5), place(leads, lead, 0.5)), colour, 2)
        pen.circle(place(leads, lead, 0.5), 3, "white")
        drawing.label(picture, place(leads, lead, -0.8), f"{leads.heat[lead] / 16:.1f}", "white", 12)
    for mark in marks.rows():
        pen.circle(place(marks, mark), 16, outline="cyan", width=2)
        drawing.label(picture, place(marks, mark), f"{marks.heat[mark] / 16:.1f}", "cyan", 12)
    return picture


def _draw_patches(
    camera: Camera, patches: list[list[int]], corners: list[int], search: Search
) -> Image.Image:
    """Under each patch: its reading and that reading's lead, then the log-odds that it is legible."""
    picture = Image.new("RGB", (_WIDTH, 132))
    alone = Cards(copy.deepcopy(search.corners), search.matcher.pack["thresholds"])
    for number, (patch, corner) in enumerate(zip(patches, corners, strict=False)):
        picture.paste(_picture(camera, patch, 2), (68 * number, 0))
        card = alone.form([corner])
        colour = drawing.SURE if alone.legible[card] >= 0 else drawing.DOUBTFUL
        reading = f"{CLASSES[alone.letter[card]]}{SUITS[alone.suit[card]]} {alone.margin[card] / 16:.1f}"
        drawing.label(picture, (68 * number + 32, 106), reading, colour, 13)
        drawing.label(picture, (68 * number + 32, 122), f"{alone.legible[card] / 16:.1f}", colour, 13)
    return picture


def run(args: argparse.Namespace) -> int:
    camera, reader = Camera(open_photo(args.photo)), photos.open_reader(args.pack)
    job = reader.read(camera.width, camera.height)
    stages: list[tuple[str, Image.Image]] = []
    search = reader.search
    assert search
    while job.wanted:
        stage, wanted, corners, body = (
            job.stage,
            job.wanted,
            search.wanted,
            io.BytesIO(camera.cut(job.wanted)),
        )
        title = f"Round {len(stages) + 1}: {stage}, {job.wanted_bytes:,} bytes"
        while job.buffer is not None:
            body.readinto(job.buffer)
            job.advance()
        drawn = (
            _draw_view(camera, wanted[0], search)
            if stage == "locate"
            else _draw_patches(camera, wanted, corners, search)
        )
        stages.append((title, drawn))
        job.next_round()
    annotated = drawing.annotate(camera.photo, job.result)
    annotated.thumbnail((_WIDTH, 640))
    stages.append(
        (
            f"Result: {'sure' if job.result['sure'] else 'not sure'} {', '.join(job.result['advice'])}",
            annotated,
        )
    )
    sheet, top = Image.new("RGB", (_WIDTH, sum(picture.height + 30 for _, picture in stages))), 0
    for title, picture in stages:
        drawing.label(sheet, (4, top + 16), title, "white", 16, "lm")
        sheet.paste(picture, (0, top + 30))
        top += picture.height + 30
    drawing.save(sheet, args.out)
    return 0
