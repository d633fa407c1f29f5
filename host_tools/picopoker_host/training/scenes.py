"""Seeded photos of cards on tables, with the truth about every card and index in them."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels
from picopoker_host.training import lens, textures
from picopoker_host.training.decks import HEIGHT, Card, Deck
from picopoker_host.training.glyphs import OTHER_LETTERS, RANKS, Glyphs

Points = NDArray[np.float64]
Place = tuple[float, float, float]  # a card's centre, in card heights, and its angle
LAYOUTS = ("rows", "scattered", "heap", "fan")


@dataclass
class Index:
    """A corner's rank and suit. `down` spans both, and `across` is as long on the card, to their right."""

    centre: Points
    across: Points
    down: Points
    right_corner: bool
    visible: float = 0


@dataclass
class Placed:
    card: Card
    corners: Points
    centre: Points
    indices: list[Index]
    centre_visible: bool = False


@dataclass
class Scene:
    photo: Pixels
    cards: list[Placed]


def _project(matrix: Points, points: object) -> Points:
    return np.asarray(cv2.perspectiveTransform(np.array([points], np.float64), matrix)[0], np.float64)


def _move(x: float, y: float, angle: float = 0, zoom: float = 1) -> Points:
    cos, sin = zoom * math.cos(angle), zoom * math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def fan(rng: Random, count: int, radius: float, showing: float) -> list[Place]:
    """`showing` is how much of each card's width shows at its index."""
    step = showing / (radius + 0.3)
    angles = [(n - count / 2 + rng.uniform(-0.12, 0.12)) * step for n in range(count)]
    return [(radius * math.sin(angle), -radius * math.cos(angle), angle) for angle in angles]


def lay_out(rng: Random, layout: str, count: int, deck: Deck) -> list[Place]:
    u, width = rng.uniform, deck.width / HEIGHT
    if layout == "rows":
        pitch, wobble, columns = (
            width + rng.choice((u(0, 0.06), u(0.03, 0.35))),
            u(0, 0.07),
            rng.randint(3, 5),
        )
        return [
            (
                n % columns * pitch + rng.gauss(0, 0.015),
                n // columns * (0.35 + pitch) + rng.gauss(0, wobble),
                rng.gauss(0, wobble),
            )
            for n in range(count)
        ]
    if layout == "fan":
        radius = rng.choice((u(0.3, 0.8), u(0.8, 4)))
        return fan(rng, count, radius, deck.frame_x / HEIGHT + u(0, 0.25) * rng.random())
    places: list[Place] = []
    apart, reach = (u(0.95, 1.25) if layout == "scattered" else u(0.3, 0.7)), 0.3
    while len(places) < count:
        x, y, reach = u(-reach, reach) * 1.3, u(-reach, reach), reach + 0.01
        if all(math.hypot(x - other[0], y - other[1]) > apart for other in places):
            places.append((x, y, u(0, math.tau)))
    return places


def _lay(
    rng: Random, photo: Pixels, owners: Pixels, number: int, card: Card, matrix: Points, shadow: Place
) -> Placed:
    height, width = card.picture.shape[:2]
    corners = _project(matrix, [(0, 0), (width, 0), (width, height), (0, height)])
    left, top = np.maximum(corners.min(0) - 8, 0).astype(int)
    right, bottom = np.minimum(corners.max(0) + 8, photo.shape[1::-1]).astype(int)
    if right > left and bottom > top:
        picture, shrink = card.picture, np.linalg.norm(corners[0] - corners[3]) / height
        if shrink < 0.8:
            picture = np.asarray(cv2.GaussianBlur(picture, (5, 5), 0.36 / shrink), np.uint8)
        pixel_centres = _move(-left - 0.5, -top - 0.5) @ matrix @ _move(0.5, 0.5)
        warped = cv2.warpPerspective(picture, pixel_centres, (right - left, bottom - top))
        outline = cv2.extractChannel(warped, 3)
        cover = outline * np.float32(1 / 255)
        cast = cv2.blur(cv2.warpAffine(cover, _move(*shadow[:2])[:2], cover.shape[::-1]), (3, 3))
        area = photo[top:bottom, left:right]
        under = cv2.multiply(area, cv2.cvtColor(1 - cast * shadow[2], cv2.COLOR_GRAY2RGB), dtype=cv2.CV_8U)
        face = cv2.convertScaleAbs(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), alpha=rng.uniform(0.95, 1.02))
        area[:] = cv2.blendLinear(face, under, cover, 1 - cover)
        owners[top:bottom, left:right][outline > 128] = number
    indices = []
    for x, y in card.indices:
        half = card.index_size[1] / 2 * (1 if y < height / 2 else -1)
        centre, before, after, above, below = _project(
            matrix, [(x, y), (x - half, y), (x + half, y), (x, y - half), (x, y + half)]
        )
        indices.append(Index(centre, after - before, below - above, (x < width / 2) != (y < height / 2)))
    return Placed(card, corners, _project(matrix, [(width / 2, height / 2)])[0], indices)


def _share_owned(owners: Pixels, number: int, points: Points) -> float:
    x, y = np.floor(points).astype(int).T
    inside = (x >= 0) & (y >= 0) & (x < owners.shape[1]) & (y < owners.shape[0])
    return float((owners[y[inside], x[inside]] == number).sum() / len(points))


def _clutter(rng: Random, photo: Pixels, owners: Pixels, card_height: float, thumb: Points | None) -> None:
    """A chip or a thumb, which may cover cards."""
    if thumb is None:
        x, y, radius = (
            rng.randrange(photo.shape[1]),
            rng.randrange(photo.shape[0]),
            round(card_height * rng.uniform(0.12, 0.25)),
        )
        axes, angle, colour = (radius, radius), 0.0, textures.any_colour(rng)
    else:
        x, y, tone = round(thumb[0]), round(thumb[1]), rng.uniform(90, 235)
        axes, angle = (round(card_height * 0.4), round(card_height * 0.14)), rng.uniform(0, 180)
        colour = (tone, tone * rng.uniform(0.68, 0.8), tone * rng.uniform(0.55, 0.68))
    for ring in range(8):  # darker towards the rim, as a rounded thing is
        shrunk = (
            axes[0] * (24 - ring) // 24,
            axes[1] * (12 - ring) // 12 if thumb is not None else axes[1] * (24 - ring) // 24,
        )
        cv2.ellipse(
            photo,
            (x, y),
            shrunk,
            angle,
            0,
            360,
            [part * (0.72 + 0.04 * ring) for part in colour],
            -1,
            cv2.LINE_AA,
        )
    cv2.ellipse(owners, (x, y), axes, angle, 0, 360, (0,), -1)
    if thumb is None:
        for start in range(0, 360, 60):
            inner = round(axes[0] * 0.8)
            cv2.ellipse(
                photo,
                (x, y),
                (inner, inner),
                0,
                start,
                start + 22,
                (235, 235, 235),
                1 + inner // 4,
                cv2.LINE_AA,
            )


def _table(rng: Random, tables: list[Pixels], size: tuple[int, int]) -> Pixels:
    def surface() -> Pixels:
        turn = _move(0, 0, rng.uniform(0, math.tau), size[0] / 640 * rng.uniform(0.8, 2.2))[:2]
        return np.asarray(
            cv2.warpAffine(rng.choice(tables), turn, size, borderMode=cv2.BORDER_REFLECT), np.uint8
        )

    photo = surface()
    while rng.random() < 0.3:  # the table's edge, or a sheet of paper
        box = (
            (rng.uniform(0, size[0]), rng.uniform(0, size[1])),
            (size[0] * rng.uniform(0.1, 1), size[1] * rng.uniform(0.2, 2)),
        )
        mask = np.zeros(size[::-1], np.uint8)
        cv2.fillConvexPoly(mask, cv2.boxPoints((*box, rng.uniform(0, 180))).astype(np.int32), (1,))
        cv2.copyTo(surface(), mask, photo)
    return photo


def photograph(
    rng: Random,
    tables: list[Pixels],
    cards: list[Card],
    places: list[Place],
    size: tuple[int, int],
    harshness: float,
    held: bool = False,
) -> Scene:
    """At a harshness of 0 the phone is level and the light is even; at 1, anything goes."""
    u = rng.uniform
    spread = np.array(places)[:, :2]
    extent = np.ptp(spread, axis=0) + 1.25
    card_height = min(size / extent) * (0.9 + harshness * (rng.choice((u(0.8, 1.2), u(0.5, 1.1))) - 0.9))
    card_height = min(card_height, size[1] * 0.8)
    tilt, bearing = 1.15 * rng.random() ** 2 * harshness, u(0, math.tau)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / size[0] * u(0.5, 1), 1]])
    view = (
        _move(size[0] / 2, size[1] / 2, bearing)
        @ lean
        @ _move(0, 0, rng.gauss(0, 0.2) * harshness - bearing, card_height)
    )
    view = view @ _move(*-(spread.min(0) + spread.max(0)) / 2)
    photo, owners = _table(rng, tables, size), np.zeros(size[::-1], np.uint8)
    shadow = (rng.gauss(0, card_height / 110), rng.gauss(0, card_height / 110), u(0.08, 0.6))
    placed = []
    for number, (card, place) in enumerate(zip(cards, places, strict=True), 1):
        matrix = view @ _move(*place, 1 / HEIGHT) @ _move(-card.picture.shape[1] / 2, -HEIGHT / 2)
        placed.append(_lay(rng, photo, owners, number, card, matrix, shadow))
    if held:
        _clutter(rng, photo, owners, card_height, placed[-1].corners[3])
    while rng.random() < 0.2 * harshness:
        _clutter(rng, photo, owners, card_height, None)
    probes = np.array([(x, y) for x in (-0.4, 0, 0.4) for y in (-0.45, -0.25, 0, 0.25, 0.45)])
    for number, one in enumerate(placed, 1):
        one.centre_visible = _share_owned(owners, number, one.centre + (one.corners - one.centre) * 0.4) > 0.6
        for index in one.indices:
            axes = np.array([index.across * one.card.index_size[0] / one.card.index_size[1], index.down])
            index.visible = _share_owned(owners, number, index.centre + probes @ axes)
    return Scene(lens.expose(rng, lens.light(rng, photo, harshness), harshness), placed)


def random_scene(
    seed: int, glyphs: Glyphs, tables: list[Pixels], size: tuple[int, int] = (640, 480)
) -> Scene:
    rng = Random(seed)
    deck, layout = Deck(rng, glyphs), rng.choices(LAYOUTS, (4, 2, 2, 2))[0]
    cards = [
        deck.back(tables)
        if rng.random() < 0.08
        else deck.face(rng.choice(OTHER_LETTERS if rng.random() < 0.06 else RANKS), rng.randrange(4))
        for _ in range(rng.choice((1, 2, 3, 4, 4, 5, 5, 5, 6, 7, 7, 9)))
    ]
    places = lay_out(rng, layout, len(cards), deck)
    return photograph(rng, tables, cards, places, size, 1, held=layout == "fan" and rng.random() < 0.5)


def make_tables(glyphs: Glyphs, count: int, first_seed: int = 0) -> list[Pixels]:
    return [textures.table(Random(seed), glyphs.doodles) for seed in range(first_seed, first_seed + count)]
