"""What photos cost a running app: first timed, then again with the heap sampled, which takes time."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from picopoker_host.bench.phone import Refused, card_names
from picopoker_host.bench.rig import Cost, Rig
from picopoker_host.camera import Camera, open_photo
from picopoker_host.emulator.app import Heap

STAGES = ("http", "locate", "match", "decide", "display", "play")
_LULL_MS = 1250  # far less than it takes to aim a camera


class Photo(Camera):
    """Remembers its cuts, as every pass asks for the same ones."""

    def __init__(self, path: Path) -> None:
        super().__init__(open_photo(path))
        self.path = path
        self._cut = functools.cache(super().cut)

    def cut(self, patches: Any) -> bytes:
        return self._cut(tuple(map(tuple, patches)))


@dataclass(frozen=True)
class Reading:
    photo: Photo
    result: Any
    timed: Cost
    sampled: Cost

    def summary(self) -> dict[str, Any]:
        stages = {stage: self.timed.cycles[stage] for stage in STAGES}
        return {
            "file": str(self.photo.path),
            "cards": card_names(self.result),
            "cycles": work(self.timed),
            "bytes": self.timed.uploaded,
            "free_heap": min(heap.free for heap, _ in self.sampled.heaps),
            "largest_block": min(heap.largest for heap, _ in self.sampled.heaps),
            "requests": self.timed.requests,
            "stages": stages,
            "cache_misses": self.timed.misses,
            "stall_ms": self.timed.stall_ms,
            "show_ms": self.timed.show_ms,
            "multiply_adds": self.sampled.multiply_adds,
            "kernel_cycles": self.sampled.cycles["kernel"],
        }


def work(cost: Cost) -> int:
    """In cycles. A show may begin before the answer has gone, and is left out."""
    return cost.cycles.total() - cost.cycles["display"]


def _start_afresh(rig: Rig, game: str) -> None:
    """So that every photo is played as a first hand, after a lull: nothing drawing, the reader loaded."""
    if game != "classic":
        rig.post("/act", action="new", seed="BENCH")
    rig.post("/show", skip=True)
    rig.wait(_LULL_MS)
    rig.sample()
    rig.take_cost()


def play_photo(rig: Rig, photo: Photo, game: str) -> tuple[Any, Cost]:
    """Reads a photo and plays its cards. A game may refuse them, as it would from a player."""
    _start_afresh(rig, game)
    result = rig.read(photo)
    try:
        rig.post("/act", action="play", cards=[card for card in card_names(result) if card != "??"])
    except Refused as refusal:
        if refusal.status != HTTPStatus.BAD_REQUEST:
            raise
    return result, rig.take_cost()


@contextlib.contextmanager
def _during(rig: Rig, mode: str) -> Iterator[None]:
    rig.call(mode)
    yield
    rig.call("as_shipped")


def readings(rig: Rig, photos: Sequence[Photo], game: str) -> Iterator[Reading]:
    rig.post("/game", game=game)
    for photo in photos:
        result, timed = play_photo(rig, photo, game)
        with _during(rig, "sample"):
            _, sampled = play_photo(rig, photo, game)
        yield Reading(photo, result, timed, sampled)


def baseline(rig: Rig, photo: Photo) -> dict[str, Any]:
    """A photo as shipped, and with bytecode and `np.dot` in place of the assembly kernel."""
    rig.post("/game", game="classic")
    result, cost = play_photo(rig, photo, "classic")
    with _during(rig, "use_dot"):
        slow_result, slow_cost = play_photo(rig, photo, "classic")
    return {
        "file": str(photo.path),
        "cards": card_names(result),
        "cycles": work(cost),
        "baseline_cards": card_names(slow_result),
        "baseline_cycles": work(slow_cost),
    }


def soak(rig: Rig, photos: Sequence[Photo], game: str, count: int) -> Iterator[Heap]:
    """The heap at rest after each of `count` photos."""
    rig.post("/game", game=game)
    for number in range(count):
        play_photo(rig, photos[number % len(photos)], game)
        _start_afresh(rig, game)
        yield rig.sample()


def game_heap(rig: Rig, photo: Photo) -> Heap:
    """What is free for a game's code and state while no photo is being read, once one has been."""
    rig.post("/game", game="classic")
    play_photo(rig, photo, "classic")
    _start_afresh(rig, "classic")
    return rig.sample("game_heap")
