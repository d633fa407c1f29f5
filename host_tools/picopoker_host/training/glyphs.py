"""The shapes that rendered cards are printed with: ranks in many typefaces, and suit symbols."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from picopoker_host.camera import Pixels
from picopoker_host.training import sources

RANKS = "23456789TJQKA"
# Other countries' letters. The pack learns to tell them apart, so that a deck which uses them can be taught.
OTHER_LETTERS = "1VDRBHCU"
LETTERS = RANKS + OTHER_LETTERS
_DRAWN_TYPEFACES = 120
_DRAWN_SUITS = 300

Typeface = dict[str, Pixels]


@dataclass
class Glyphs:
    fonts: list[Typeface]
    drawn: list[Typeface]
    suits: list[list[Pixels]]
    courts: list[Pixels]
    doodles: list[Pixels]  # line drawings of animals, people and things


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
    waist, bar, hook = u(38, 48), u(66, 78), u(0, 10)

    def ring(left: float, right: float, top: float, bottom: float) -> str:
        a = min(r, (right - left) / 2, (bottom - top) / 2)
        turn = f"a{a} {a} 0 0 1"
        return (
            f"M{left} {top + a}{turn} {a} {-a}H{right - a}{turn} {a} {a}"
            f"V{bottom - a}{turn} {-a} {a}H{left + a}{turn} {-a} {-a}Z"
        )

    def serif(x: float, y: float) -> str:
        return f"M{x - s} {y}h{2 * s}"

    bowl = f"Q{w} {waist} {w} {waist + r}V{100 - r}Q{w} 100 {c} 100Q{u(2, 10)} 100 0 {u(76, 90)}"
    flat_three = f"M2 {hook}V0H{w - 3}L{c - 8} {waist}H{c}{bowl}"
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
    )
    stem = w - 8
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
    }
    pen = f'fill="none" stroke="#000" stroke-width="{u(8, 18)}" stroke-linejoin="{pick(("round", "bevel"))}"'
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

    body, leaf, pinch = u(76, 88), u(19, 25), u(0, 8)
    low = u(54, 63)
    halves = (
        f'<path transform="translate(0 {body}) scale(.9 {-body / 100})" d="{lobe(u(12, 26))}"/>{stem}',
        f'<path d="{lobe(u(16, 32))}"/>',
        f'<circle cy="{leaf}" r="{leaf}"/><circle cx="{leaf + u(2, 8)}" cy="{low}" r="{leaf}"/>{stem}'
        f'<path d="M-1 30H{u(3, 11)}L{u(3, 8)} {low - 8}H20V{low + 4}H-1Z"/>',
        f'<path d="M-.5 0H0Q{20 - pinch} {25 + pinch} 40 50Q{20 - pinch} {75 - pinch} 0 100H-.5Z"/>',
    )
    return [_draw(f'{half}<g transform="scale(-1 1)">{half}</g>') for half in halves]


def load(cache: Path) -> Glyphs:
    rng = Random(0)
    fonts = [
        {letter: _set(font, "10" if letter == "T" else letter) for letter in LETTERS}
        for font in sources.text_fonts(cache)
    ]
    suits = [[_set(font, symbol) for symbol in "♠♥♣♦"] for font in sources.symbol_fonts(cache)]
    pictures = sources.picture_font(cache)
    return Glyphs(
        fonts,
        [_card_typeface(rng) for _ in range(_DRAWN_TYPEFACES)],
        suits * 15 + [_suit_symbols(rng) for _ in range(_DRAWN_SUITS)],
        sources.court_figures(cache),
        [_set(pictures, chr(code)) for code in (*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F490))],
    )
