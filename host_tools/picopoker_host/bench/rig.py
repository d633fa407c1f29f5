"""A phone that also knows what its requests cost the board, from on_board/meter.py."""

import collections
import re
import time
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

from picopoker_host.bench.phone import Phone
from picopoker_host.emulator.app import Heap

_SAMPLE = re.compile(r"@heap (\w+)(.*?max free sz: \d+\r?\n)", re.DOTALL)


@dataclass
class Cost:
    """Of some requests. Only the emulator knows the last three."""

    cycles: collections.Counter[str] = field(default_factory=collections.Counter)
    multiply_adds: int = 0
    uploaded: int = 0
    requests: int = 0
    heaps: list[tuple[Heap, str]] = field(default_factory=list)  # each with its stage
    misses: int | None = None
    stall_ms: float | None = None
    show_ms: float | None = None


class Rig(Phone):
    megahertz: int
    ready_ms: int
    own_heap: int  # what the meter and the stand-ins hold
    cost: Cost

    @abstractmethod
    def call(self, function: str) -> Any:
        """Calls one of meter.py's functions."""

    def wait(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def request(self, method: str, path: str, body: bytes = b"") -> bytes:
        self.cost.uploaded += len(body)
        self.cost.requests += 1
        return super().request(method, path, body)

    def note_samples(self, printed: str) -> None:
        self.cost.heaps += [(Heap.reported(report)[0], stage) for stage, report in _SAMPLE.findall(printed)]

    def note_times(self, micros: dict[str, int]) -> None:
        micros.pop("wire", None)
        self.cost.multiply_adds += micros.pop("multiply-adds", 0)
        self.cost.cycles.update({stage: spent * self.megahertz for stage, spent in micros.items()})

    def sample(self, function: str = "heap") -> Heap:
        self.call(function)
        return self.cost.heaps[-1][0]

    def take_cost(self) -> Cost:
        """Of all requests since the last call."""
        cost, self.cost = self.cost, Cost()
        return cost
