"""The whole app on the emulator, with its web server on loopback."""

import contextlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from picopoker.errors import InputError
from picopoker_host import bundle
from picopoker_host.emulator import Emulator, Event, filesystem, has_frozen_boot
from picopoker_host.paths import HOST
from picopoker_host.uf2 import Firmware

STAND_INS = ("radio", "mailbox")  # for the Wi-Fi chip and for lwIP
_BOOT = """\
import gc
gc.collect()
free = gc.mem_free()
import {modules}
gc.collect()
mailbox.own_heap = free - gc.mem_free()
mailbox.ballast = bytearray({ballast})
"""
_READY, PROMPT = "picopoker: ready on", "\n>>> "
_HEAP_REPORT = re.compile(r"free: (\d+).*?max free sz: (\d+)\r?\n", re.DOTALL)
_HEAP_BLOCK = 16
_USB_MS = 3
_LONGEST_START_MS = 30_000
MEASURING_PACE = 0.02  # so that the board's timers hardly run while the host thinks


@dataclass(frozen=True, order=True)
class Heap:
    """In bytes, after a collection."""

    free: int
    largest: int

    @classmethod
    def reported(cls, text: str) -> "list[Heap]":
        """From what `micropython.mem_info()` printed."""
        return [cls(int(free), int(blocks) * _HEAP_BLOCK) for free, blocks in _HEAP_REPORT.findall(text)]


@dataclass
class Span:
    """From the first byte of the first request to the last byte of the last answer.

    `cycles` are those that the core was awake for, with the flash cache's `misses`, flash writes and I2C.
    `ms` is the board's own time, and has the `stall_ms` of new connections in it.
    """

    cycles: int = 0
    misses: int = 0
    ms: float = 0
    stall_ms: float = 0


def on_board(*names: str, folder: str = "") -> dict[str, bytes]:
    """Modules of on_board/, as files for a board."""
    return {f"{folder}/{name}.mpy": bundle.compile_module(HOST / f"on_board/{name}.py") for name in names}


def with_stand_ins(
    firmware: Firmware, files: Mapping[str, bytes], ballast_kb: int = 0, modules: Sequence[str] = STAND_INS
) -> dict[str, bytes]:
    """The files, and the modules of on_board/ that are imported before main.py runs."""
    boot = _BOOT.format(modules=", ".join(modules), ballast=ballast_kb * 1024).encode()
    added = {**files, **on_board(*modules)}
    if not has_frozen_boot(firmware):
        return added | {"/boot.py": boot}
    carried = firmware.image[firmware.model.filesystem.start :]
    main = (filesystem.unpack(filesystem.pack(files, firmware.model, carried))).get("/main.py", b"")
    return added | {"/main.py": boot + main}


class EmulatedApp(Emulator):
    """Once it is powered on, the app answers at `web_port`. `ballast_kb` of heap is taken away first."""

    def __init__(
        self,
        firmware: Firmware,
        files: Mapping[str, bytes],
        ballast_kb: int = 0,
        modules: Sequence[str] = STAND_INS,
    ) -> None:
        super().__init__(firmware, with_stand_ins(firmware, files, ballast_kb, modules) if modules else files)
        self.listeners: list[Callable[[Event], None]] = []
        self._printed, self._ballast_kb = "", ballast_kb
        self.ready_ms = 0

    def power_on(self, *grounded: int) -> None:
        """Returns once the app is ready."""
        self.catch_up()
        self._printed, self.ready_ms = "", 0
        super().power_on()
        try:
            for pin in grounded:
                self.command("ground", pin, True, 0)
            for _ in range(0, _LONGEST_START_MS, 100):
                self.skip(100)
                self.check()
                if self.ready_ms:
                    return
            # What it printed before its USB port was up is lost.
            raise InputError(f"the app did not start, with {self._ballast_kb} KB of ballast")
        except BaseException:
            self.power_off()
            raise

    def catch_up(self) -> None:
        """Tells the listeners what has happened."""
        events = self.take_events()
        for event in events:
            self._printed += event.get("printed", "")
            if not self.ready_ms and _READY in self._printed:
                self.ready_ms = event["us"] // 1000
            for listener in self.listeners:
                listener(event)

    @property
    def printed(self) -> str:
        """On the serial port, since power-on."""
        self.catch_up()
        return self._printed

    def check(self) -> None:
        """Raises an error with the app's last words if it has stopped."""
        if PROMPT in self.printed:
            last_words = self._printed.partition("MicroPython v")[0].strip().splitlines()[-1:]
            raise InputError(f"the app stopped: {' '.join(last_words) or 'it printed nothing'}")

    def flush(self) -> None:
        """Lets what the board has printed cross its USB port."""
        while True:
            seen = len(self.printed)
            self.skip(_USB_MS)
            if len(self.printed) == seen:
                return

    def _order(self, source: str) -> str:
        answer: str | None = self.command("order", source)
        if answer is None:
            self.check()
            raise InputError("the app has closed its port")
        return answer

    def run(self, statements: str = "", expression: str = "None") -> Any:
        """Runs source on the board between two of the app's tasks, and returns a value that JSON can hold."""
        source = f"{statements}\nimport json\nanswer = json.dumps([{expression}])"
        answer = self._order(bundle.linker().script(source))
        if not answer.startswith("["):
            raise InputError(f"the board raised {answer}")
        return json.loads(answer)[0]

    def heap(self) -> Heap:
        seen = len(self.printed)
        self._order("?")
        while not (heaps := Heap.reported(self.printed[seen:])):
            self.flush()
        self._printed = re.sub(r"stack: .*?max free sz: \d+\r\n", "", self._printed, flags=re.DOTALL)
        return heaps[-1]

    @contextlib.contextmanager
    def measure(self) -> Iterator[Span]:
        """The requests made in the block. The span is filled in when that ends."""
        span = Span()

        def hear(event: Event) -> None:
            span.stall_ms += event.get("stall_us", 0) / 1000

        self.command("pace", MEASURING_PACE)
        self.command("marks")
        self.catch_up()
        self.listeners.append(hear)
        try:
            yield span
            marks = self.command("marks")
            self.catch_up()
        finally:
            self.listeners.remove(hear)
            self.command("pace", 1)
        first, last = marks["arrived"], marks["wrote"]
        span.cycles, span.misses = last["cycles"] - first["cycles"], last["misses"] - first["misses"]
        span.ms = (last["us"] - first["us"]) / 1000

    def stand_in_heap(self) -> int:
        return int(self.run("import mailbox", "mailbox.own_heap"))
