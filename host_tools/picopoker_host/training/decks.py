"""Made-up decks: each seed gives another typeface, layout, ink and artwork."""

from dataclasses import dataclass, field
from random import Random

import cv2
import numpy as np

from picopoker_host.camera import Pixels
from picopoker_host.training import textures
from picopoker_host.training.glyphs import JOKER, STRANGE_SUIT, Glyphs, restyle
from picopoker_host.training.textures import Colour, stamp

HEIGHT = 280
_SIDES_2, _SIDES_3 = [(x, y) for x in (-1, 1) for y in (-1, 1)], [(x, y) for x in (-1, 1) for y in (-1, 0, 1)]
_SIDES_4 = [(x, y) for x in (-1, 1) for y in (-1, -1 / 3, 1 / 3, 1)]
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": [*_SIDES_2],
    "5": [*_SIDES_2, (0, 0)],
    "6": [*_SIDES_3],
    "7": [*_SIDES_3, (0, -0.5)],
    "8": [*_SIDES_3, (0, -0.5), (0, 0.5)],
    "9": [*_SIDES_4, (0, 0)],
    "T": [*_SIDES_4, (0, -2 / 3), (0, 2 / 3)],
}


@dataclass
class Card:
    """A card's picture, whose fourth channel is its outline. A back has no letter and no indices."""

    picture: Pixels
    letter: str = ""
    suit: int = 0
    index_size: tuple[float, float] = (0, 0)
    indices: list[tuple[float, float]] = field(default_factory=list)


class Deck:
    def __init__(self, rng: Random, glyphs: Glyphs, plain: bool = False, on_black: bool = False) -> None:
        """A plain deck has none of the rarer features: odd inks, borders, sleeves or novelty artwork."""
        u = rng.uniform
        self.rng, self.glyphs, self.plain = rng, glyphs, plain
        self.width = round(HEIGHT * u(0.62, 0.74))
        self.typeface = rng.choice(glyphs.fonts) | (rng.choice(glyphs.drawn) if rng.random() < 0.55 else {})
        self.pips = rng.choice(glyphs.suits)
        self.index_pips = self.pips if plain or rng.random() < 0.6 else rng.choice(glyphs.suits)
        self.jumbo = self._rarely(0.12)
        self.rank_height = HEIGHT * (u(0.13, 0.22) if self.jumbo else rng.triangular(0.06, 0.15, 0.1))
        self.rank_width = min(self.rank_height * u(0.4, 0.88), self.width * (0.23 if self.jumbo else 0.15))
        self.suit_height = self.rank_height * (u(0.4, 1.15) if self._rarely(0.3) else u(0.55, 0.95))
        self.suit_width = min(self.suit_height * u(0.7, 1.05), self.rank_width * 1.35)
        self.gap, self.top = self.rank_height * u(0.05, 0.4), HEIGHT * u(0.025, 0.065)
        self.index_x = self.width * u(0.025, 0.065) + self.rank_width * 0.55
        self.ten_width = u(1, 1.4)
        self.four_indices = rng.random() < 0.35
        self.frame_x = self.index_x + self.rank_width * 0.55 + u(0, 7)
        self.frame_y = HEIGHT * (u(0.1, 0.22) if self.jumbo else u(0.06, 0.13))
        self.pip_height = HEIGHT * (u(0.09, 0.14) if self.jumbo else u(0.13, 0.2))
        self.pip_width = self.pip_height * u(0.76, 1)
        self.pip_x = max(self.width / 2 - self.frame_x - self.pip_width * u(0.35, 0.7), self.pip_width * 0.6)
        self.pip_y = HEIGHT * (u(0.2, 0.28) if self.jumbo else u(0.27, 0.34))
        white = u(225, 250)
        self.paper = (white, white - u(0, 6), white - u(-4, 22))
        dark = u(8, 55)
        fade = u(0, 50) * rng.random() ** 2
        black, red = (dark, dark, dark + u(0, 14)), (u(135, 245), u(5, 70) + fade, u(15, 80) + fade)
        self.inks: list[Colour] = [black, red, black, red]
        if self._rarely(0.09):
            self.inks[2:] = (
                (u(0, 50), u(100, 160), u(30, 90)),
                rng.choice(((20, u(50, 130), u(150, 220)),) * 3 + ((235, 130, 20),)),
            )
        self.dark = self._rarely(0.09) or on_black
        if self.dark:
            self.paper = (dark, dark + u(-5, 5), dark + u(-5, 10))
            black = rng.choice(((white,) * 3, (u(140, 220),) * 3, (u(200, 240), u(160, 200), u(60, 120))))
            gold, scarlet = (u(210, 250), u(140, 195), u(30, 100)), (u(190, 250), u(30, 80), u(30, 80))
            red = rng.choice((gold, gold, scarlet, scarlet, scarlet, black, (u(40, 120), u(130, 200), 230)))
            self.inks = [black, red, black, red]
        elif self._rarely(0.03):  # one ink for every suit
            self.inks = [rng.choice((black, red, (170, 130, 40), (30, 50, 140)))] * 4
        self.inks.append(rng.choice((black, red, (20, 120, 60), (30, 70, 170))))
        self.pips, self.index_pips = (
            [*pips, emblem]
            for emblem in [rng.choice(glyphs.emblems)]
            for pips in (self.pips, self.index_pips)
        )
        self.panel = (
            (250, u(225, 245), u(170, 215)) if self.jumbo and not self.dark and self._rarely(0.5) else None
        )
        self.crowded = self._rarely(0.15)  # the artwork runs right up to the index
        self.worn = self._rarely(0.12)
        self.restyled = self._rarely(0.5)
        self.full_bleed = self._rarely(0.07)  # the court figures reach the card's edge
        if self._rarely(0.1):  # the suit touches the rank
            self.gap = self.rank_height * u(-0.02, 0.05)
        self._artworks: list[Pixels] = []
        self.frame_ink = rng.choice((black, (40, 60, 150), (40, 60, 150), None))
        self.framed_figures = rng.random() < 0.7
        self.border = (
            rng.choice((black, black, (150, 150, 155), textures.any_colour(rng)))
            if self._rarely(0.09)
            else None
        )
        self.radius = round(u(6, 17))
        self.back_ink = rng.choice(((150, 25, 35), (30, 45, 120), (35, 35, 40), textures.any_colour(rng)))

    def _rarely(self, chance: float) -> bool:
        return self.rng.random() < chance and not self.plain

    def _cut_out(self, picture: Pixels) -> Pixels:
        outline, r, right, bottom = (
            np.zeros((HEIGHT, self.width), np.uint8),
            self.radius,
            self.width - 1,
            HEIGHT - 1,
        )
        outline[r:-r], outline[:, r:-r] = 255, 255
        for centre in ((r, r), (right - r, r), (r, bottom - r), (right - r, bottom - r)):
            cv2.circle(outline, centre, r, (255,), -1, cv2.LINE_AA)
        if self.border:
            cv2.rectangle(picture, (0, 0), (right, bottom), self.border, self.rng.randint(3, 14))
        if self.worn:
            grime = [part * self.rng.uniform(0.55, 0.85) for part in self.paper]
            cv2.rectangle(picture, (0, 0), (right, bottom), grime, self.rng.randint(1, 5))
            scuffs = textures.noise(self.rng, 50, 70, (self.width, HEIGHT)) > self.rng.uniform(1.3, 2.4)
            cv2.copyTo(self._blank(), scuffs.view(np.uint8), picture)
        return np.asarray(cv2.merge((picture, outline)), np.uint8)

    def _blank(self) -> Pixels:
        picture = np.empty((HEIGHT, self.width, 3), np.uint8)
        cv2.rectangle(picture, (0, 0), (self.width, HEIGHT), self.paper, -1)
        return picture

    def _frame(self, picture: Pixels) -> None:
        if self.frame_ink:
            x, y = round(self.frame_x if self.framed_figures else self.index_x), round(self.frame_y)
            cv2.rectangle(picture, (x, y), (self.width - 1 - x, HEIGHT - 1 - y), self.frame_ink, 1)

    def _figure(self, picture: Pixels) -> None:
        x, y = round(self.index_x if self.crowded else self.frame_x), round(self.frame_y)
        if self.full_bleed:
            x = y = 4
        area = picture[y : HEIGHT - y, x : self.width - x]
        if self.plain or len(self._artworks) < 2:  # they are slow to paint, so a deck shares a few
            self._artworks.append(self._artwork(area))
        art = self._artworks[-1] if self.plain else self.rng.choice(self._artworks)
        if self.dark:
            area[:] = cv2.add(area, cv2.multiply(255 - art, np.full_like(art, self.inks[1]), scale=1 / 200))
        else:
            area[:] = cv2.multiply(area, art, scale=1 / 255)
        self._frame(picture)

    def _artwork(self, area: Pixels) -> Pixels:
        rng = self.rng
        art = cv2.resize(rng.choice(self.glyphs.courts), area.shape[1::-1], interpolation=cv2.INTER_AREA)
        if not self.plain:
            # The artwork is printed in red, yellow, blue and black: give the blue and the rest other shades.
            mix = np.eye(3) + np.array([[rng.gauss(0, 0.2) for _ in range(3)] for _ in range(3)])
            if rng.random() < 0.6:
                mix += rng.uniform(0, 0.7) * np.array([[0, 0, 0], [0, 0, 0], [1, 0, 0]])
            art = 255 - cv2.transform(255 - art[:, :: rng.choice((1, -1))], mix)
            if rng.random() < 0.4:
                palette = [
                    textures.any_colour(rng),
                    (200, 40, 40),
                    (220, 180, 60),
                    (30, 30, 30),
                    (50, 110, 90),
                ]
                middle = art[art.shape[0] // 5 : -art.shape[0] // 5].copy()
                textures.scribble(rng, middle, rng.randint(10, 60), 16, palette)
                art[art.shape[0] // 5 : -art.shape[0] // 5] = middle
            if rng.random() < 0.25:
                art = self._painting(art)
        if not self.framed_figures:
            body = np.zeros(area.shape[:2], np.uint8)
            middle_x, middle_y = area.shape[1] // 2, area.shape[0] // 2
            cv2.ellipse(
                body,
                (middle_x, middle_y),
                (round(middle_x * rng.uniform(0.7, 1.1)), middle_y),
                0,
                0,
                360,
                (1,),
                -1,
            )
            art = 255 - (255 - art) * body[..., None]
        return np.asarray(art, np.uint8)

    def _painting(self, art: Pixels) -> Pixels:
        """Artwork of no particular tradition: washes of colour under line drawings."""
        rng, painting = self.rng, np.full_like(art, 255)
        washes = [
            textures.any_colour(rng),
            (210, 45, 45),
            (230, 190, 70),
            (40, 120, 110),
            (120, 170, 220),
            (255, 255, 255),
        ]
        textures.scribble(rng, painting, rng.choice((0, 40, 120, 120)), 28, washes)
        textures.doodle(
            rng,
            painting,
            self.glyphs.doodles,
            rng.randint(4, 25),
            110,
            [(25, 25, 25), (25, 25, 25), washes[0]],
        )
        return painting

    def _indices(self, picture: Pixels, letter: str, suit: int) -> Card:
        glyph = self.typeface[letter]
        if self.restyled:
            glyph = restyle(self.rng, glyph)
        usual = self.typeface["8"].shape
        rank_width = self.rank_width * min(
            glyph.shape[1] / usual[1], self.ten_width if letter in "TN" else 1.2
        )
        rank_height = self.rank_height * min(glyph.shape[0] / usual[0], 1.15)
        height = rank_height + self.gap + self.suit_height
        places = [self.index_x, self.width - self.index_x][: 1 + self.four_indices]
        for _ in range(2):
            for x in places:
                half = self.rank_width * 0.55
                cv2.rectangle(
                    picture,
                    (round(x - half), 0),
                    (round(x + half), round(self.top + height + 3)),
                    self.paper,
                    -1,
                )
                stamp(picture, glyph, self.inks[suit], x, self.top + rank_height / 2, rank_width, rank_height)
                suit_y = self.top + height - self.suit_height / 2
                stamp(
                    picture,
                    self.index_pips[suit],
                    self.inks[suit],
                    x,
                    suit_y,
                    self.suit_width,
                    self.suit_height,
                )
            picture = np.asarray(cv2.flip(picture, -1), np.uint8)
        y = self.top + height / 2
        centres = [(x, y) for x in places] + [(self.width - x, HEIGHT - y) for x in places]
        return Card(self._cut_out(picture), letter, suit, (self.rank_width, height), centres)

    def face(self, letter: str, suit: int) -> Card:
        rng, picture, pip, ink = self.rng, self._blank(), self.pips[suit], self.inks[suit]
        middle_x, middle_y = self.width / 2, HEIGHT / 2
        if letter == JOKER:
            return self._joker(suit)
        if self.panel:
            left, top = round(self.frame_x), round(self.frame_y)
            picture[top:-top, left:-left] = self.panel
        if letter in "A1E":
            zoom = rng.uniform(1.6, 2.6) if suit == 0 and rng.random() < 0.7 else rng.uniform(1, 1.3)
            stamp(picture, pip, ink, middle_x, middle_y, self.pip_width * zoom, self.pip_height * zoom)
            if zoom > 1.5 and not self.plain:
                ornament = picture[90:220, self.width // 4 : -self.width // 4].copy()
                textures.scribble(rng, ornament, rng.randint(0, 70), 9, [ink, self.paper, self.paper])
                textures.doodle(
                    rng, ornament, self.glyphs.doodles, rng.choice((0, 0, 8, 20)), 60, [ink, ink, self.paper]
                )
                picture[90:220, self.width // 4 : -self.width // 4] = ornament
        elif letter in _PIPS and not self._rarely(0.4 if suit == STRANGE_SUIT else 0.04):
            if self.jumbo:
                self._frame(picture)
            for across, down in _PIPS[letter]:
                place = middle_x + across * self.pip_x, middle_y + down * self.pip_y
                stamp(picture, pip[::-1] if down > 0 else pip, ink, *place, self.pip_width, self.pip_height)
        else:
            self._figure(picture)
            side = 1 if self.four_indices or rng.random() < 0.8 else -1
            x, y = (
                side * (middle_x - self.frame_x - self.pip_width * 0.5),
                middle_y - self.frame_y - self.pip_height * 0.55,
            )
            for turn in (1, -1):
                size = self.pip_width * 0.85, self.pip_height * 0.85
                stamp(picture, pip[::turn], ink, middle_x - turn * x, middle_y - turn * y, *size)
        return self._indices(picture, letter, suit)

    def _joker(self, suit: int) -> Card:
        """The word runs down the edge. Its index is the first three letters."""
        rng, picture = self.rng, self._blank()
        drawing = picture[30:-30, self.width // 5 : -self.width // 5].copy()
        palette = [self.inks[suit], self.inks[0], textures.any_colour(rng)]
        textures.doodle(rng, drawing, self.glyphs.doodles, rng.randint(2, 9), 150, palette)
        textures.scribble(rng, drawing, rng.randint(0, 25), 14, palette)
        picture[30:-30, self.width // 5 : -self.width // 5] = drawing
        step = HEIGHT * rng.uniform(0.05, 0.085)
        width = min(step * rng.uniform(0.7, 1.2), 2 * self.index_x - 4)
        word = [self.typeface[letter] for letter in f"J{JOKER}KER"]
        for _ in range(2):
            for number, glyph in enumerate(word):
                y = self.top + (number + 0.5) * step
                stamp(picture, glyph, self.inks[suit], self.index_x, y, width, step * 0.85)
            picture = np.asarray(cv2.flip(picture, -1), np.uint8)
        x, y = self.index_x, self.top + 1.5 * step
        return Card(
            self._cut_out(picture), JOKER, suit, (width, 3 * step), [(x, y), (self.width - x, HEIGHT - y)]
        )

    def numbered(self) -> Card:
        """A card of a game that has colours and numbers, and no suits."""
        rng, picture = self.rng, self._blank()
        colour, edge = textures.any_colour(rng), rng.choice((0, 8, 12))
        ground, ink = rng.choice(((colour, self.paper), (colour, self.paper), (self.paper, colour)))
        picture[edge : HEIGHT - edge, edge : self.width - edge] = ground
        glyph, middle = self.typeface[rng.choice("123456789T")], (self.width // 2, HEIGHT // 2)
        cv2.ellipse(picture, middle, (rng.randint(40, 70), 100), 25, 0, 360, ink, rng.choice((-1, 5)))
        stamp(picture, glyph, rng.choice((colour, self.inks[0])), *middle, 60, 95)
        for _ in range(2):
            x, y = edge + self.index_x, edge + self.top + self.rank_height / 2
            stamp(picture, glyph, ink, x, y, self.rank_width * 1.2, self.rank_height * 1.1)
            picture = np.asarray(cv2.flip(picture, -1), np.uint8)
        return Card(self._cut_out(picture))

    def _ornament(self, width: int, height: int) -> Pixels:
        """A back with a border of suits, or of rosettes, around one large sign."""
        rng, pattern = self.rng, np.full((height, width, 3), self.back_ink, np.uint8)
        signs = self.pips + rng.sample(self.glyphs.doodles, 2)
        side = rng.uniform(16, 40)
        across, down, turned = int(width / side / 1.1), int(height / side / 1.1), rng.random() < 0.5
        for row in range(down):
            for column in range(across) if row in (0, down - 1) else (0, across - 1):
                sign = signs[(row + column) % (4 + across % 3)]
                if turned:  # four to a rosette
                    sign = cv2.resize(sign, (16, 16))
                    sign = np.block([[np.rot90(sign, 1), sign], [np.rot90(sign, 2), np.rot90(sign, 3)]])
                place = (column + 0.5) * width / across, (row + 0.5) * height / down
                stamp(pattern, sign, self.paper, *place, side * 0.9, side * 0.9)
        ink = rng.choice((self.paper, self.inks[1]))
        stamp(pattern, rng.choice(signs), ink, width / 2, height / 2, width / 3, width / 3)
        return pattern

    def filigree_back(self) -> Card:
        """The back of most real decks: fine white scrollwork and medallions on one ink, in a white border."""
        rng, picture, edge = self.rng, self._blank(), self.rng.choice((0, 9, 11, 13, 16))
        width, height = self.width - 2 * edge, HEIGHT - 2 * edge
        ink = [part + rng.uniform(0, 45) for part in self.back_ink]
        quarter = np.full((height // 2, width // 2, 3), ink, np.uint8)
        inks = [self.paper, self.paper, self.back_ink]
        textures.doodle(rng, quarter, self.glyphs.doodles, rng.randint(4, 40), rng.uniform(20, 70), inks)
        for _ in range(rng.randint(0, 2)):
            centre, radius = (width // 2, rng.choice((height // 2, height // 4))), rng.randint(12, 45)
            cv2.circle(quarter, centre, radius, rng.choice(inks), rng.choice((-1, 2, 4)), cv2.LINE_AA)
        if inset := rng.choice((0, 4, 8, 16)):
            cv2.rectangle(quarter, (inset, inset), (width, height), self.paper, rng.randint(1, 3))
        rest = (0, height - height // 2), (0, width - width // 2), (0, 0)
        picture[edge : HEIGHT - edge, edge : self.width - edge] = np.pad(quarter, rest, "symmetric")
        return Card(self._cut_out(picture))

    def back(self, tables: list[Pixels]) -> Card:
        """A card lying face down, or something else of a card's shape."""
        rng, picture, edge = self.rng, self._blank(), self.rng.choice((0, 0, 8, 11, 14, 18))
        size = self.width - 2 * edge, HEIGHT - 2 * edge
        if rng.random() < 0.3:
            pattern = rng.choice(tables)[: size[1], : size[0]].copy()
            palette = [self.paper, self.back_ink, textures.any_colour(rng)]
            textures.scribble(rng, pattern, rng.randint(0, 12), 60, palette)
            textures.doodle(rng, pattern, self.glyphs.doodles, rng.randint(0, 5), 150, palette)
        elif rng.random() < 0.15:
            pattern = self._ornament(*size)
        else:
            tile = np.full((rng.randint(6, 90), rng.randint(6, 70), 3), self.back_ink, np.uint8)
            textures.scribble(
                rng, tile, 2 + tile.size // rng.randint(120, 500), 7, [self.paper, self.back_ink]
            )
            if rng.random() < 0.25:  # a pattern of suits
                side = min(tile.shape[:2]) * 0.8
                tile[:] = self.back_ink
                stamp(tile, rng.choice(self.pips), self.paper, tile.shape[1] / 2, len(tile) / 2, side, side)
            pattern = np.pad(
                tile, ((0, size[1] - tile.shape[0]), (0, size[0] - tile.shape[1]), (0, 0)), "symmetric"
            )
        picture[edge : HEIGHT - edge, edge : self.width - edge] = pattern
        return Card(self._cut_out(picture))
