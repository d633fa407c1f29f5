"""Seeded photos of cards on tables, with the truth about every card and index in them."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from picopoker_host.camera import Pixels
from picopoker_host.training import layouts, lens, rooms, strangers, textures
from picopoker_host.training.decks import HEIGHT, Card, Deck
from picopoker_host.training.glyphs import JOKER, OTHER_LETTERS, RANKS, STRANGE_LETTERS, STRANGE_SUIT, Glyphs
from picopoker_host.training.layouts import LAYOUTS, Place

Points = NDArray[np.float64]
# How often each is dealt: English, French, German, Dutch and Nordic decks, any known letter, unknown ones.
# Ranks that are easily confused come up more often.
_ALPHABETS = {
    RANKS + "358QQ": 66,
    "23456789T" + "VDR1" * 3: 12,
    "789T" + "BDKA" * 2: 4,
    "789T" + "BVHA" * 2: 5,
}
_ALPHABETS |= {"789TBK" + "NDE" * 2: 5, RANKS + OTHER_LETTERS: 7, "23456789T" + STRANGE_LETTERS: 7}


@dataclass
class Index:
    """A corner's rank and suit. `down` spans both, and `across` is as long on the card, to their right."""

    centre: Points
    across: Points
    down: Points
    right_corner: bool
    visible: float = 0  # the share of it that nothing covers
    dazzled: bool = False  # whether glare has washed it out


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
    owners: Pixels  # for each pixel, the number of the card that shows there, from 1
    dark: bool = False  # a black deck


def _project(matrix: Points, points: object) -> Points:
    return np.asarray(cv2.perspectiveTransform(np.array([points], np.float64), matrix)[0], np.float64)


def _move(x: float, y: float, angle: float = 0, zoom: float = 1) -> Points:
    cos, sin = zoom * math.cos(angle), zoom * math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _lay(
    rng: Random,
    photo: Pixels,
    owners: Pixels,
    number: int,
    card: Card,
    matrix: Points,
    shadow: Place,
    harshness: float,
    rim: int,
) -> Placed:
    """`rim` is the brightness of the card's cut edge, or 0 if that does not show."""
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
        if rim:
            cv2.polylines(photo, [(16 * corners).astype(np.int32)], True, (rim,) * 3, 1, cv2.LINE_AA, 4)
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


def _dazzle(rng: Random, photo: Pixels, placed: list[Placed]) -> None:
    """Wash out the corners of one card with spots of glare."""
    one = rng.choice(placed)
    for index in rng.sample(one.indices, min(len(one.indices), rng.choice((1, 4, 4)))):
        radius = float(np.hypot(*index.down)) * rng.uniform(0.6, 1.1)
        lens.glint(rng, photo, index.centre, radius)
        for other in (other for card in placed for other in card.indices):
            other.dazzled |= bool(np.hypot(*(other.centre - index.centre)) < 1.2 * radius)


def photograph(
    rng: Random,
    tables: list[Pixels],
    cards: list[Card],
    places: list[Place],
    size: tuple[int, int],
    harshness: float,
    held: bool = False,
    clutter: Glyphs | None = None,
    seated: bool = False,
    in_room: bool = False,
) -> Scene:
    """At a harshness of 0 the phone is level and the light is even; at 1, anything goes.

    A `seated` player sees the table at a slant, and among many chips. A shot `in_room` is mostly from afar.
    """
    u = rng.uniform
    spread = np.array(places)[:, :2]
    extent = np.ptp(spread, axis=0) + 1.25
    card_height = min(size / extent) * (0.9 + harshness * (rng.choice((u(0.8, 1.35), u(0.5, 1.1))) - 0.9))
    card_height = min(card_height, size[1] * 0.9)
    tilt, bearing = 1.15 * rng.random() ** 2 * harshness, u(0, math.tau)
    if seated:
        tilt, bearing, card_height = u(0.4, 1.1), rng.gauss(0, 0.15), card_height * u(1, 1.4)
    if in_room:
        card_height = min(card_height, size[0] / rng.choice((u(2, 8), u(7, 17), u(7, 17))))
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / size[0] * u(0.5, 1), 1]])
    view = (
        _move(size[0] / 2, size[1] / 2, bearing)
        @ lean
        @ _move(0, 0, rng.gauss(0, 0.2) * harshness - bearing, card_height)
    )
    view = view @ _move(*-(spread.min(0) + spread.max(0)) / 2)
    photo, owners = _table(rng, tables, size), np.zeros(size[::-1], np.uint8)
    if in_room and clutter:
        box = (spread.min(0) + spread.max(0) + extent * [(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
        rooms.furnish(rng, clutter, tables, photo, _project(view, box))
    shadow = (rng.gauss(0, card_height / 110), rng.gauss(0, card_height / 110), u(0.04, 0.6))
    rim, placed = rng.choice((0, 0, 0, 0, rng.randint(90, 255))) if clutter else 0, []
    while clutter and rng.random() < (0.45 if in_room else 0.2):
        strangers.paper(rng, clutter, photo, card_height)
    for number, (card, place) in enumerate(zip(cards, places, strict=True), 1):
        matrix = view @ _move(*place, 1 / HEIGHT) @ _move(-card.picture.shape[1] / 2, -HEIGHT / 2)
        placed.append(_lay(rng, photo, owners, number, card, matrix, shadow, harshness, rim))
    if held:
        x, y = placed[-1].corners[3]
        strangers.fingers(rng, photo, owners, card_height * rng.choice((1, 1, 1.6)), x, y, 1)
    if clutter and rng.random() < 0.06:
        _dazzle(rng, photo, placed)
    while clutter and rng.random() < (0.7 if seated else 0.22):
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
    return Scene(lens.expose(rng, lens.light(rng, photo, harshness), harshness), placed, owners)


def random_scene(
    seed: int, glyphs: Glyphs, tables: list[Pixels], size: tuple[int, int] = (640, 480), in_room: bool = False
) -> Scene:
    """A scene `in_room` has small cards, more backs, and much around them."""
    rng = Random(seed)
    deck = Deck(rng, glyphs)
    layout = rng.choices(list(LAYOUTS), [often for often, _ in LAYOUTS.values()])[0]
    letters = rng.choices(list(_ALPHABETS), list(_ALPHABETS.values()))[0]
    if rng.random() < 0.05:  # cards of a rank are often held together
        letters = rng.choice(letters)
    back, other_game, count = deck.back(tables), rng.random() < 0.06, rng.choice(LAYOUTS[layout][1])
    if in_room:
        layout = rng.choice((layout, layout, "scattered", "tableau", "showdown"))
        count = rng.choice(LAYOUTS[layout][1])
    if rng.random() < (0.65 if in_room else 0.35):
        back = deck.filigree_back()
    if layout == "tableau":
        places, face_down = layouts.tableau(rng, count, deck)
    else:
        places, share = layouts.lay_out(rng, layout, count, deck), rng.choice((0, 0, 0.1, 0.2))
        face_down = [rng.random() < share + 0.15 * in_room for _ in places]

    def face() -> Card:
        if other_game:
            return deck.numbered() if seed % 3 == 0 else deck.face(rng.choice(letters), STRANGE_SUIT)
        return deck.face(JOKER if rng.random() < 0.025 else rng.choice(letters), rng.randrange(4))

    cards = [back if is_down else face() for is_down in face_down]
    held = layout == "fan" and rng.random() < 0.5
    seated = rng.random() < (0.8 if layout == "showdown" else 0.04)
    scene = photograph(rng, tables, cards, places, size, 1, held, glyphs, seated, in_room)
    scene.dark = deck.dark
    return scene


def make_tables(glyphs: Glyphs, count: int, first_seed: int = 0) -> list[Pixels]:
    suits = [symbol for symbols in glyphs.suits[-40:] for symbol in symbols]  # as on a poker table's cloth
    return [
        textures.table(Random(seed), glyphs.doodles + suits * 3 * (seed % 3 == 0))
        for seed in range(first_seed, first_seed + count)
    ]
