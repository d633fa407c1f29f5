"""Seeded photos of cards on tables, with the truth about every card and index in them."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels
from picopoker_host.training import lens, strangers, textures
from picopoker_host.training.decks import HEIGHT, Card, Deck
from picopoker_host.training.glyphs import JOKER, OTHER_LETTERS, RANKS, STRANGE_SUIT, Glyphs

Points = NDArray[np.float64]
Place = tuple[float, float, float]  # a card's centre, in card heights, and its angle
LAYOUTS = ("rows", "scattered", "heap", "fan", "cascades", "spread")
# How often each is dealt: English, French, German, Dutch and Nordic decks, and any letter at all.
# Ranks that are easily confused come up more often.
_ALPHABETS = {
    RANKS + "358QQ": 66,
    "23456789T" + "VDR1" * 3: 12,
    "789T" + "BDKA" * 2: 4,
    "789T" + "BVHA" * 2: 5,
}
_ALPHABETS |= {"789TBK" + "NDE" * 2: 5, RANKS + OTHER_LETTERS: 8}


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
    dark: bool = False  # a black deck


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


def _overlapping(rng: Random, count: int, deck: Deck, downwards: bool) -> list[Place]:
    """Runs of cards that each hide most of the one before: downwards as in patience, or sideways."""
    u, run, wobble = rng.uniform, rng.randint(2, 5 if downwards else 9), rng.uniform(0, 0.06)
    index_end = (deck.top + deck.rank_height + deck.gap + deck.suit_height) if downwards else deck.frame_x
    apart = (deck.width / HEIGHT if downwards else 1) + u(0, 0.25)
    places, along = [], 0.0
    for n in range(count):
        along = along + index_end / HEIGHT * rng.choice((u(0.8, 1.15), u(1, 1.8))) if n % run else u(0, 0.2)
        aside = n // run * apart + rng.gauss(0, wobble * (0.5 if downwards else 1.5))
        places.append(
            (aside, along, rng.gauss(0, wobble)) if downwards else (along, aside, rng.gauss(0, wobble))
        )
    return places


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
        showing = deck.frame_x / HEIGHT + rng.choice((u(-0.025, 0.02), u(0, 0.25) * rng.random()))
        return fan(rng, count, max(radius, count * showing / 2.6 - 0.3), showing)
    if layout in ("cascades", "spread"):
        return _overlapping(rng, count, deck, layout == "cascades")
    places: list[Place] = []
    apart, reach = (u(0.95, 1.25) if layout == "scattered" else u(0.3, 0.7)), 0.3
    while len(places) < count:
        x, y, reach = u(-reach, reach) * 1.3, u(-reach, reach), reach + 0.01
        if all(math.hypot(x - other[0], y - other[1]) > apart for other in places):
            places.append((x, y, u(0, math.tau)))
    return places


def _lay(
    rng: Random,
    photo: Pixels,
    owners: Pixels,
    number: int,
    card: Card,
    matrix: Points,
    shadow: Place,
    harshness: float,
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
        gain, veil = rng.uniform(0.95, 1.02), 0.0
        if rng.random() < 0.07 * harshness:  # this card alone catches the light, or lies in shadow
            gain = rng.uniform(0.25, 0.7)
            veil = rng.choice((0, 250 * (1 - gain)))
        face = cv2.convertScaleAbs(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), alpha=gain, beta=veil)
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
    clutter: Glyphs | None = None,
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
        placed.append(_lay(rng, photo, owners, number, card, matrix, shadow, harshness))
    if held:
        x, y = placed[-1].corners[3]
        strangers.fingers(rng, photo, owners, card_height, x, y, 1)
    while clutter and rng.random() < 0.22:
        if rng.random() < 0.8:
            strangers.pile(rng, clutter, photo, owners, card_height)
        else:
            strangers.fingers(rng, photo, owners, card_height, u(0, size[0]), rng.choice((0, size[1])), 4)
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
    deck, layout = Deck(rng, glyphs), rng.choices(LAYOUTS, (7, 4, 2, 4, 3, 2))[0]
    letters = rng.choices(list(_ALPHABETS), list(_ALPHABETS.values()))[0]
    back, face_down = deck.back(tables), rng.choice((0, 0, 0.1, 0.4 if layout == "cascades" else 0.15))
    other_game = rng.random() < 0.06

    def deal() -> Card:
        if rng.random() < face_down:
            return back
        if other_game:
            return deck.numbered() if seed % 3 == 0 else deck.face(rng.choice(letters), STRANGE_SUIT)
        return deck.face(JOKER if rng.random() < 0.025 else rng.choice(letters), rng.randrange(4))

    counts = (3, 5, 5, 7, 8, 10, 13) if layout in LAYOUTS[3:] else (1, 2, 3, 4, 5, 5, 5, 6, 7, 8, 9, 12)
    cards = [deal() for _ in range(rng.choice(counts))]
    places = lay_out(rng, layout, len(cards), deck)
    scene = photograph(rng, tables, cards, places, size, 1, layout == "fan" and rng.random() < 0.5, glyphs)
    scene.dark = deck.dark
    return scene


def make_tables(glyphs: Glyphs, count: int, first_seed: int = 0) -> list[Pixels]:
    suits = [symbol for symbols in glyphs.suits[-40:] for symbol in symbols]  # as on a poker table's cloth
    return [
        textures.table(Random(seed), glyphs.doodles + suits * 3 * (seed % 3 == 0))
        for seed in range(first_seed, first_seed + count)
    ]
