"""The app on the emulator, which counts the cycles. The meter only shares them out among the stages."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from picopoker_host.bench.phone import LoopbackPhone
from picopoker_host.bench.rig import Cost, Rig
from picopoker_host.emulator import Event
from picopoker_host.emulator.app import MEASURING_PACE, STAND_INS, EmulatedApp
from picopoker_host.uf2 import Firmware

_STRIPS, _STRIP_DIGITS = 8, 256  # of a picture, in hexadecimal
_LONGEST_WAIT_FOR_A_SHOW_MS = 2000


class EmulatedRig(Rig, LoopbackPhone):
    def __init__(self, app: EmulatedApp) -> None:
        LoopbackPhone.__init__(self, app.web_port)
        self._app, self.cost = app, Cost()
        self.ready_ms, self.own_heap = app.ready_ms, app.stand_in_heap()
        self.megahertz = app.run("import meter, socket", "meter.attach(socket.socket)") // 1_000_000
        self._printed = ""
        self._events: list[Event] = []
        self._marks: list[tuple[bytes, Any]] = []
        app.listeners.append(self._events.append)
        app.command("pace", MEASURING_PACE)

    def call(self, function: str) -> Any:
        seen = len(self._printed)
        answer = self._app.run("import meter", f"meter.{function}()")
        self._app.flush()
        self._printed = self._app.printed
        self.note_samples(self._printed[seen:])
        return answer

    def wait(self, milliseconds: int) -> None:
        self._app.skip(milliseconds)

    def exchange(self, request: bytes) -> tuple[int, bytes]:
        answer = super().exchange(request)
        self._marks.append((request[: request.index(b" HTTP")], self._app.command("marks")))
        return answer

    def _first_picture_ms(self, photo_ended: Event, move_began: Event) -> float | None:
        for _ in range(0, _LONGEST_WAIT_FOR_A_SHOW_MS, 50):
            self._app.catch_up()
            later = [event for event in self._events if event["us"] > move_began["us"]]
            strips = [event for event in later if len(event.get("bytes", "")) >= _STRIP_DIGITS]
            if len(strips) >= _STRIPS:
                return float(strips[_STRIPS - 1]["us"] - photo_ended["us"]) / 1000
            self._app.skip(50)
        return None

    def _note_marks(self) -> None:
        """All that the core did from the first byte to the last is HTTP's or the move's, unless a stage's."""
        cost, (_, first), (asked, last) = self.cost, self._marks[0], self._marks[-1]
        start, end = first["arrived"], last["wrote"]
        moved = asked == b"POST /act" and len(self._marks) > 1
        read = self._marks[-2][1] if moved else last
        cost.show_ms = self._first_picture_ms(read["received"], last["arrived"]) if moved else None
        cost.misses = end["misses"] - start["misses"]
        cost.stall_ms = sum(event.get("stall_us", 0) for event in self._events) / 1000
        self.note_times(self.call("take"))
        move = end["cycles"] - read["wrote"]["cycles"]
        cost.cycles["play"] = max(0, move - cost.cycles["display"])
        cost.cycles["http"] = end["cycles"] - start["cycles"] - cost.cycles.total()

    def take_cost(self) -> Cost:
        if self._marks:
            self._note_marks()
        self._marks.clear()
        self._events.clear()
        return super().take_cost()


@contextlib.contextmanager
def rig_on(firmware: Firmware, files: Mapping[str, bytes]) -> Iterator[Rig]:
    with EmulatedApp(firmware, files, modules=(*STAND_INS, "meter")) as app:
        rig = EmulatedRig(app)
        try:
            yield rig
        finally:
            rig.hang_up()
