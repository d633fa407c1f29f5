"""The watching page's part of the protocol, played on a film. It decides nothing."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from picopoker_host.camera import Camera
from picopoker_host.films.board import FilmBoard, film_board
from picopoker_host.films.film import Film
from picopoker_host.films.motion import Motion

PICO_W_MS_A_KB = 13  # so that a usual frame of 91 KB takes the 1.2 s that is allowed over HTTPS
# As in the page.
_SAMPLE_MS = 80
_HEARTBEAT_MS = 1000


class Watcher:
    """The film goes on while the board reads, for `ms_a_kb` with each kilobyte of an upload."""

    film: Film

    def __init__(self, board: FilmBoard, motion: Motion, ms_a_kb: float) -> None:
        self.board, self._motion, self._ms_a_kb = board, motion, ms_a_kb
        self.offer: dict[str, Any] = {}
        self.states: list[dict[str, Any]] = []  # after each move that the board has made itself
        self.readings: list[tuple[float, Any]] = []  # each frame's time, and its result unless abandoned
        self._revision = board.ask("GET", "/state")["revision"]
        self._start_ms = self._reported_ms = 0.0
        self._reported: dict[str, Any] = {}

    @property
    def ms(self) -> float:
        """Into the film."""
        return self.board.ms - self._start_ms

    @property
    def is_idle(self) -> bool:
        return self._motion.is_at_rest and not self.offer["wanted"]

    def cut_to(self, film: Film) -> None:
        self.film, self._start_ms, self.states, self.readings = film, self.board.ms, [], []

    def act(self, action: str, **arguments: object) -> None:
        """A player's move on the phone."""
        self._revision = self.board.act(action, **arguments)["revision"]
        self._reported = {}

    def press(self, button: int) -> None:
        self._hear(self.board.ask("POST", "/watch", {"press": button, "id": self.offer["id"]}))

    def _hear(self, answer: dict[str, Any]) -> None:
        self.offer = answer["watch"]
        if answer["revision"] != self._revision:
            self._revision = answer["revision"]
            self.states.append(self.board.ask("GET", "/state"))

    def _news(self) -> dict[str, Any]:
        trouble = {"trouble": "covered"} if self._motion.is_covered else {}
        return {"watcher": "film", "picture": self._motion.picture, **trouble}

    def _look(self) -> None:
        self.board.ms += _SAMPLE_MS
        self._motion.see(self.film.frame(self.ms, self._motion.thumbnail_width), self.board.ms)

    def _send_frame(self) -> None:
        camera, news, taken_ms, due = Camera(self.film.frame(self.ms)), self._news(), self.ms, self.ms
        job = self.board.ask("POST", "/photo", {"width": camera.width, "height": camera.height, **news})
        while job["wanted"] and self._news() == news:
            patches = camera.cut(job["wanted"])
            due += self._ms_a_kb * len(patches) / 1024
            while self.ms + _SAMPLE_MS / 2 < due:
                self._look()
            job = self.board.ask("POST", f"/photo/{job['id']}", patches)
        self.readings.append((taken_ms, job.get("result")))
        if job["wanted"]:
            self.board.ask("DELETE", f"/photo/{job['id']}")
        else:
            self._hear(job)

    def _step(self) -> None:
        self._look()
        if self._news() != self._reported or self.board.ms - self._reported_ms >= _HEARTBEAT_MS:
            self._reported, self._reported_ms = self._news(), self.board.ms
            self._hear(self.board.ask("POST", "/watch", self._reported))
        elif self._motion.is_at_rest and self.offer["wanted"]:
            self._send_frame()

    def catch_up(self) -> None:
        """Watch to the end of the script so far. What is then added to it happens from now on."""
        while self.ms < self.film.length_ms:
            self._step()
        self.film.length_ms = self.ms

    def wait_until(self, condition: Callable[[], object], most_ms: float) -> None:
        self.catch_up()
        while not condition() and self.ms < self.film.length_ms + most_ms:
            self._step()
        self.film.length_ms = self.ms


@contextlib.contextmanager
def watching(game: str, node: str, ms_a_kb: float = PICO_W_MS_A_KB) -> Iterator[Watcher]:
    with film_board(game) as board, contextlib.closing(Motion(node)) as motion:
        yield Watcher(board, motion, ms_a_kb)
