"""Fetches the fonts and the deck that `sources.txt` pins, and turns them into pictures."""

import io
import json
import re
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image, ImageFont

from picopoker_host.camera import Pixels

_DECK = "@letele/playing-cards"
_TEXT_FONT = re.compile(r"-latin-[34578]00-normal\.woff$")
_SYMBOL_FONT = re.compile(r"(math-latin|symbols-2-symbols)-400-normal\.woff$")
_PICTURE_FONT = re.compile(r"noto-emoji-emoji-400-normal\.woff$")
# The deck is published as React components: this stands in for React and prints each court card as SVG.
_PRINT_COURTS = """
const _extends = Object.assign;
const attribute = (name) => name === "xlinkHref" ? "href"
  : /^(stroke|fill|clip)[A-Z]/.test(name) ? name.replace(/[A-Z]/, (c) => "-" + c.toLowerCase()) : name;
const React = { createElement: (tag, props, ...children) => `<${tag} ${Object.entries(props ?? {})
  .map(([name, value]) => `${attribute(name)}="${value}"`).join(" ")}>${children.join("")}</${tag}>` };
const courts = [SvgSJ, SvgSQ, SvgSK, SvgHJ, SvgHQ, SvgHK, SvgCJ, SvgCQ, SvgCK, SvgDJ, SvgDQ, SvgDK];
console.log(JSON.stringify(courts.map((card) => card({}))));
"""


def _archives(cache: Path) -> dict[str, Path]:
    lines = Path(__file__).with_name("sources.txt").read_text("utf-8").splitlines()
    pins = [line.split()[0] for line in lines if not line.startswith("#")]
    archives = {pin: cache / (re.sub("[/@]", "-", pin[1:]) + ".tgz") for pin in pins}
    if missing := [pin for pin, archive in archives.items() if not archive.exists()]:
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            [shutil.which("npm") or "npm", "pack", "--silent", *missing],
            cwd=cache,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    return archives


def _members(cache: Path, package: str, pattern: re.Pattern[str]) -> Iterator[bytes]:
    for pin, path in _archives(cache).items():
        if package in pin:
            with tarfile.open(path) as archive:
                for member in archive:
                    if pattern.search(member.name) and (content := archive.extractfile(member)):
                        yield content.read()


def text_fonts(cache: Path) -> list[ImageFont.FreeTypeFont]:
    return [ImageFont.truetype(io.BytesIO(font), 90) for font in _members(cache, "@fontsource", _TEXT_FONT)]


def symbol_fonts(cache: Path) -> list[ImageFont.FreeTypeFont]:
    return [ImageFont.truetype(io.BytesIO(font), 90) for font in _members(cache, "noto-sans", _SYMBOL_FONT)]


def picture_font(cache: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(next(_members(cache, "noto-emoji", _PICTURE_FONT))), 90)


def draw_svg(svg: str, height: int) -> Image.Image:
    return Image.open(
        io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, height=height, skip_system_fonts=True)))
    )


def court_figures(cache: Path) -> list[Pixels]:
    """The twelve figures, without index, frame or pips."""
    module = next(_members(cache, _DECK, re.compile(r"index\.esm\.js$"))).decode()
    script = re.sub(r"(?m)^(import|export) .*$", "", module) + _PRINT_COURTS
    printed = subprocess.run(["node"], input=script, text=True, capture_output=True, check=True).stdout
    figures = []
    for svg in json.loads(printed):
        bare = re.sub(r'<use [^>]*height="(32|55\.\d+)"[^>]*></use>', "", svg)
        figures.append(np.asarray(draw_svg(bare, 336).convert("RGB"))[30:306, 40:200].copy())
    return figures
