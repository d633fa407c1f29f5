"""The shapes that rendered cards are printed with: ranks in many typefaces, and suit symbols."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from picopoker_host.camera import Pixels
from picopoker_host.training import sources

RANKS = "23456789TJQKA"
OTHER_LETTERS = "1VDRBHCUEN"
JOKER = "*"
LETTERS = RANKS + OTHER_LETTERS + JOKER
# No deck has these. They teach what unknown lettering looks like, and features that tell such letters apart.
STRANGE_LETTERS = "FLMPWXYaefhkmnrwxy%¥£ßÞÆ"
STRANGE_SUIT = 4
_PRINTED = {"T": "10", "N": "Kn", JOKER: "O"}  # a joker's index is spelt out, and only its O is no rank
_DRAWN_TYPEFACES = 200
_DRAWN_SUITS = 300
_EMBLEMS = 300

Typeface = dict[str, Pixels]


@dataclass
class Glyphs:
    fonts: list[Typeface]
    drawn: list[Typeface]
    suits: list[list[Pixels]]
    courts: list[Pixels]
    doodles: list[Pixels]  # line drawings of animals, people and things
    emblems: list[Pixels]  # what other games print in place of a suit


def _trim(mask: Image.Image) -> Pixels:
    return np.asarray(mask.crop(mask.getbbox()))


def _set(font: ImageFont.FreeTypeFont, text: str) -> Pixels:
    mask = Image.new("L", (200, 200))
    ImageDraw.Draw(mask).text((30, 20), text, 255, font)
    return _trim(mask)


def _draw(shapes: str) -> Pixels:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-80 -20 200 150">{shapes}</svg>'
    return _trim(sources.draw_svg(svg, 110).getchannel("A"))


def _card_typeface(rng: Random) -> Typeface:
    """Card makers' own lettering, which no font has: even strokes, straight sides, slab serifs."""
    u, pick = rng.uniform, rng.choice
    w = u(42, 62)
    c, r, s = w / 2, u(0.75, 1) * w / 2, pick((0, u(8, 14), u(8, 14), u(8, 14)))
    waist, bar, hook = u(33, 48), u(66, 78), u(0, 14)

    def ring(left: float, right: float, top: float, bottom: float) -> str:
        a = min(r, (right - left) / 2, (bottom - top) / 2)
        turn = f"a{a} {a} 0 0 1"
        return (
            f"M{left} {top + a}{turn} {a} {-a}H{right - a}{turn} {a} {a}"
            f"V{bottom - a}{turn} {-a} {a}H{left + a}{turn} {-a} {-a}Z"
        )

    def serif(x: float, y: float) -> str:
        return f"M{x - s} {y}h{2 * s}"

    bowl = f"Q{w} {waist} {w} {waist + r}V{100 - r}Q{w} 100 {c} 100Q{u(-2, 10)} 100 {u(0, 5)} {u(70, 90)}"
    flat_three = f"M2 {hook * 1.4}V0H{w - 3}L{c - u(2, 18)} {waist + u(0, 8)}L{c} {waist}{bowl}"
    round_three = f"M2 20Q4 0 {c} 0Q{w - 3} 0 {w - 3} 22Q{w - 3} {waist} {c - 8} {waist}H{c}{bowl}"
    six = (
        ring(0, w, waist - 3, 100)
        + f"M0 70V{u(35, 55)}Q0 0 {c + 4} 0"
        + pick((f"H{w - 10}", f"Q{w - 5} 0 {w - 3} 14"))
    )
    tails = (
        f"M{c} 72L{w + 10} 104",
        f"M-8 66Q{c} 56 {c + 8} 80T{w + 12} 96",
        f"M{c} 80Q{c + 4} 112 {w + 8} 110",
        f"M-10 {u(48, 76)}H{w + 10}",
        f"M-9 {u(52, 62)}Q{c - 8} {u(44, 54)} {c + 4} {u(54, 60)}T{w + 10} {u(54, 68)}",
        f"M0 {u(62, 74)}Q{c} {u(50, 62)} {c + 6} 80T{w + 6} {u(98, 108)}",
        f"M-12 {bar - 12}Q{c} {bar - 22} {c + 6} {bar - 6}T{w + 14} {bar}",
        f"M{c} 70V114",
    )
    stem = w - 8
    head = f"M{4 - s} 0H{c}Q{w - 3} 0 {w - 3} 24Q{w - 3} {waist + 6} {c} {waist + 6}H4"
    paths = {
        "2": f"M0 26Q0 0 {c} 0Q{w} 0 {w} 26C{w} {u(45, 60)} {u(0, 16)} {u(55, 72)} 0 100H{w}v{-hook * 1.5}",
        "3": pick((flat_three, flat_three, round_three)),
        "4": f"M{stem - 4} 100V0L-4 {bar}H{w + 6}" + serif(stem - 4, 100),
        "5": f"M{w - 4} 0H4L2 {waist + 6}Q{c - 12} {waist - 5} {c} {waist - 4}{bowl}",
        "6": six,
        "7": f"M0 {hook * 1.6}V0H{w}Q{u(c - 6, c + 10)} 50 {c - u(4, 12)} 100",
        "8": ring(3, w - 3, 0, waist + 2) + ring(0, w, waist + 2, 100),
        "T": "M0 -4V104" + pick(("", "", "M0 0l-10 10")) + ring(u(20, 27), w + 14, 0, 100),
        "J": f"M{stem} 0V76Q{stem} 100 {stem / 2} 100Q0 100 0 76v{-hook}" + serif(stem, 0),
        "Q": ring(0, w, 0, 98) + pick(tails),
        "K": f"M4 0V100M{w} 0L4 {u(55, 68)}M{c - 4} 42L{w} 100"
        + "".join(serif(x, y) for x in (4, w) for y in (0, 100)),
        "A": f"M0 100L{c} 0L{w} 100M8 {bar - 4}H{w - 8}" + serif(0, 100) + serif(w, 100),
        "1": f"M{c} 100V0"
        + pick(("l-16 16", "l-14 4", "h-13h26"))
        + pick((serif(c, 100), f"M{c - 15} 100h30")),
        "V": f"M0 0L{c} 100L{w} 0" + serif(0, 0) + serif(w, 0),
        "D": f"M4 0V100M{4 - s} 0H{w - r}Q{w} 0 {w} {r + 8}V{92 - r}Q{w} 100 {w - r} 100H{4 - s}",
        "R": f"M4 0V100{head}M{c - 2} {waist + 6}L{w} 100" + serif(4, 100) + serif(w, 100),
        "B": f"M4 0V100{head}H{c}Q{w} {waist + 6} {w} 74Q{w} 100 {c} 100H{4 - s}",
    }
    stroke, joint = rng.triangular(5.5, 19, 9), pick(("round", "bevel"))
    pen = f'fill="none" stroke="#000" stroke-width="{stroke}" stroke-linejoin="{joint}"'
    typeface = {rank: _draw(f'<path d="{path}" {pen}/>') for rank, path in paths.items()}
    return typeface | {"9": typeface["6"][::-1, ::-1].copy()}


def _suit_symbols(rng: Random) -> list[Pixels]:
    """Spade, heart, club and diamond. Each is drawn as its right half, and mirrored."""
    u = rng.uniform
    foot, neck = u(8, 24), u(1.5, 4)
    stem = f'<path d="M-1 50H{neck}Q{neck} {u(85, 98)} {foot} 100H-1Z"/>'

    def lobe(cleft: float) -> str:
        shoulder = u(22, 32)
        return (
            f"M-.5 {cleft}H0C{u(2, 8)} {u(-8, 0)} {u(42, 50)} {u(-12, -4)} 48 {shoulder}"
            f"C48 {shoulder + u(16, 26)} {u(8, 26)} {u(64, 80)} 0 100H-.5Z"
        )

    body, leaf, pinch = u(76, 88), u(19, 25), u(0, 11) * rng.random() ** 0.5 - 1
    low = u(54, 63)
    halves = (
        f'<path transform="translate(0 {body}) scale(.9 {-body / 100})" d="{lobe(u(12, 26))}"/>{stem}',
        f'<path d="{lobe(u(16, 32))}"/>',
        f'<circle cy="{leaf}" r="{leaf}"/><circle cx="{leaf + u(2, 8)}" cy="{low}" r="{leaf}"/>{stem}'
        f'<path d="M-1 30H{u(3, 11)}L{u(3, 8)} {low - 8}H20V{low + 4}H-1Z"/>',
        f'<path d="M-.5 0H0Q{20 - pinch} {25 + pinch} 40 50Q{20 - pinch} {75 - pinch} 0 100H-.5Z"/>',
    )
    return [_draw(f'{half}<g transform="scale(-1 1)">{half}</g>') for half in halves]


def _emblem(rng: Random, doodles: list[Pixels]) -> Pixels:
    """A star, a disc, a ring, or some thing's drawing or silhouette."""
    kind = rng.randrange(5)
    if kind > 2:
        drawing = rng.choice(doodles)
        if kind == 4:
            drawing = drawing.copy()
            outlines, _ = cv2.findContours(drawing, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
            cv2.drawContours(drawing, outlines, -1, (255,), -1)
        return drawing
    if kind == 2:
        ring = '<circle cy="50" r="40" fill="none" stroke="#000" stroke-width="16"/>'
        return _draw(rng.choice((ring, '<circle cy="50" r="48"/>', '<path d="M-40 5h80v90h-80z"/>')))
    points, inner = rng.choice((5, 5, 5, 6, 8)), rng.uniform(18, 28)
    turns = [(math.pi * n / points, inner if n % 2 else 50) for n in range(2 * points)]
    outline = " ".join(f"{reach * math.sin(turn)},{50 - reach * math.cos(turn)}" for turn, reach in turns)
    return _draw(f'<polygon points="{outline}"/>')


def restyle(rng: Random, glyph: Pixels) -> Pixels:
    """The glyph as another hand might have cut it: with its waist moved, a slant, and another weight."""
    padded = np.pad(glyph, 8)
    rows, columns = np.indices(padded.shape, np.float32)
    height, width = padded.shape
    bulge_x, bulge_y, slant = (rng.gauss(0, spread) for spread in (0.04, 0.04, 0.04))
    columns += bulge_x * width * np.sin(columns * (math.pi / width)) + slant * (rows - height / 2)
    rows += bulge_y * height * np.sin(rows * (math.pi / height))
    warped = cv2.remap(padded, columns, rows, cv2.INTER_LINEAR)
    weight = rng.choice((1, 1, 2, 3, 4))
    return _trim(Image.fromarray(cv2.dilate(warped, np.ones((weight, weight), np.uint8))))


def load(cache: Path) -> Glyphs:
    rng = Random(0)
    fonts = [
        {letter: _set(font, _PRINTED.get(letter, letter)) for letter in LETTERS + STRANGE_LETTERS}
        for font in sources.text_fonts(cache)
    ]
    suits = [[_set(font, symbol) for symbol in "♠♥♣♦"] for font in sources.symbol_fonts(cache)]
    pictures = sources.picture_font(cache)
    doodles = [_set(pictures, chr(code)) for code in (*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F490))]
    return Glyphs(
        fonts,
        [_card_typeface(rng) for _ in range(_DRAWN_TYPEFACES)],
        suits * 15 + [_suit_symbols(rng) for _ in range(_DRAWN_SUITS)],
        sources.court_figures(cache),
        doodles,
        [_emblem(rng, doodles) for _ in range(_EMBLEMS)],
    )
