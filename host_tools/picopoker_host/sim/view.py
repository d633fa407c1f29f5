"""Routes under /sim, added to the board's own server so that its page and this view share an origin."""

import asyncio
import base64
import contextlib
from pathlib import Path
from typing import Any

import numpy as np

from picopoker.app import App
from picopoker.board import pins
from picopoker.web.connection import Refusal, Reply
from picopoker.web.routes import guard
from picopoker_host import paths
from picopoker_host.sim.fakes import machine
from picopoker_host.sim.panel import Panel
from picopoker_host.sim.rig import Rig

_LONGEST_POLL_SECONDS = 10
_FILES = {"view.html": "text/html", "view.css": "text/css", "view.js": "text/javascript"}


class View:
    """Make it before the app, so that it hears the displays being set up."""

    def __init__(self) -> None:
        self._rig = Rig()
        self._version = 0
        self._changed = asyncio.Event()
        self._samples = sorted(paths.SAMPLES.glob("*.jpg"))
        machine.listeners.append(self._hear)

    def attach(self, app: App) -> None:
        web = app.server.web
        web.route("/sim/board")(guard(app, self._board))
        web.route("/sim/sample/<int:number>")(guard(app, self._sample))
        web.route("/sim/button/<re:0|1:side>/<re:up|down:state>", ["POST"])(guard(app, self._button))
        web.route("/sim/display/<re:0|1:side>/<re:in|out:state>", ["POST"])(guard(app, self._display))
        web.route("/sim")(guard(app, self._file))
        web.route("/sim/<re:view[.]css|view[.]js:name>")(guard(app, self._file))

    def _hear(self, kind: str, source: Any, value: Any) -> None:
        if self._rig.hear(kind, source, value):
            self._touch()

    def _touch(self) -> None:
        self._version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def _board(self, app: App, request: Any) -> Any:
        """Answers once the board differs from the version that the view has."""
        if request.query_string == f"seen={self._version}":
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _LONGEST_POLL_SECONDS)
        return {
            "version": self._version,
            "displays": [
                base64.b64encode(np.packbits(panel.pixels()).data).decode() for panel in self._rig.panels
            ],
            "plugged": [bus in machine.panels for bus, _, _ in pins.DISPLAYS],
            "leds": self._rig.leds,
            "onboard": self._rig.onboard_led,
            "hertz": self._rig.hertz,
            "samples": [sample.stem for sample in self._samples],
        }

    async def _sample(self, app: App, request: Any) -> Any:
        number = request.url_args["number"]
        if not 0 <= number < len(self._samples):
            raise Refusal(404, "There is no such sample")
        return Reply(self._samples[number].read_bytes(), head="Content-Type: image/jpeg\r\n")

    async def _button(self, app: App, request: Any) -> Any:
        pin = pins.BUTTONS[int(request.url_args["side"])]
        if request.url_args["state"] == "down":
            machine.grounded.add(pin)
        else:
            machine.grounded.discard(pin)
        return {}

    async def _display(self, app: App, request: Any) -> Any:
        side = int(request.url_args["side"])
        bus = pins.DISPLAYS[side][0]
        if request.url_args["state"] == "in":
            machine.panels[bus] = 0x3C
        else:
            machine.panels.pop(bus, None)
            self._rig.panels[side] = Panel()
        self._touch()
        return {}

    async def _file(self, app: App, request: Any) -> Any:
        name = request.url_args.get("name", "view.html")
        return Reply(Path(__file__).with_name(name).read_bytes(), head=f"Content-Type: {_FILES[name]}\r\n")
