"""The routes under /sim: a picture of the board, its buttons, sample photos and a film."""

import asyncio
import base64
import contextlib
import re
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

import numpy as np

from picopoker.board import pins
from picopoker.errors import Refusal
from picopoker.web.reply import Reply
from picopoker_host import paths
from picopoker_host.films.baize import HANDS
from picopoker_host.sim import reel
from picopoker_host.sim.door import json_reply
from picopoker_host.sim.panel import Panel
from picopoker_host.sim.rig import Rig

_LONGEST_POLL_SECONDS = 10
_MS = re.compile(r"[0-9]{1,6}")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".jpg": "image/jpeg"}


class Wires(Protocol):
    def ground(self, pin: int, low: bool) -> None: ...

    def plug(self, bus: int, present: bool) -> None: ...


def _typed(body: bytes, suffix: str) -> Reply:
    return Reply([body], headers=f"Content-Type: {_TYPES[suffix]}\r\n".encode())


def _file(path: Path) -> Reply:
    return _typed(path.read_bytes(), path.suffix)


class View:
    def __init__(self, wires: Wires) -> None:
        self._wires, self._rig = wires, Rig()
        self._plugged = [True, True]
        self._version = 0
        self._changed = asyncio.Event()
        self._samples = sorted(paths.SAMPLES.glob("*.jpg"))

    def hear(self, kind: str, source: Any, value: Any) -> None:
        if self._rig.hear(kind, source, value):
            self._touch()

    def _touch(self) -> None:
        self._version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def _board(self, query: str) -> Reply:
        """Answers once the board differs from the version that the view has."""
        if query == f"seen={self._version}":
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONGEST_POLL_SECONDS)
        pictures = [base64.b64encode(np.packbits(panel.pixels()).data) for panel in self._rig.panels]
        return json_reply(
            {
                "version": self._version,
                "displays": [picture.decode() for picture in pictures],
                "plugged": self._plugged,
                "leds": self._rig.leds,
                "onboard": self._rig.onboard_led,
                "hertz": self._rig.hertz,
                "samples": [sample.stem for sample in self._samples],
            }
        )

    def _plug(self, side: int, present: bool) -> None:
        self._wires.plug(pins.DISPLAYS[side][0], present)
        self._plugged[side] = present
        if not present:
            self._rig.panels[side] = Panel()
        self._touch()

    async def answer(self, method: str, target: str) -> Reply:
        url = urlsplit(target)
        match method, *url.path.rstrip("/").split("/")[2:]:
            case ("GET",):
                return _file(Path(__file__).with_name("view.html"))
            case "GET", "view.css" | "view.js" | "webcam.js" | "film.js" as name:
                return _file(Path(__file__).with_name(name))
            case "GET", "board":
                return await self._board(url.query)
            case "GET", "sample", number if number in map(str, range(len(self._samples))):
                return _file(self._samples[int(number)])
            case "GET", "film":
                return json_reply(reel.scenes())
            case "GET", "film", scene, ms if scene in map(str, range(len(HANDS))) and _MS.fullmatch(ms):
                return _typed(await asyncio.to_thread(reel.frame, int(scene), int(ms)), ".jpg")
            case "POST", "button", "0" | "1" as side, "up" | "down" as state:
                self._wires.ground(pins.BUTTONS[int(side)], state == "down")
            case "POST", "display", "0" | "1" as side, "in" | "out" as state:
                self._plug(int(side), state == "in")
            case _:
                raise Refusal(404, "no_such_route", "There is no such route")
        return json_reply({})
