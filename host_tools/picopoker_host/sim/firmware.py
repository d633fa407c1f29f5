"""The app on real firmware, on the emulator, with the heap and the five connections of a board."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from picopoker.board import pins
from picopoker_host import bundle
from picopoker_host.emulator import Event
from picopoker_host.emulator.app import EmulatedApp
from picopoker_host.sim.rig import signal_of
from picopoker_host.uf2 import Firmware

_LOOK_SECONDS = 0.03


class FirmwareBoard:
    """The files in `folder` start out in its flash, and the folder follows what the app saves.

    Phones reach it on `ports`, for HTTP and HTTPS.
    """

    def __init__(self, folder: Path, firmware: Firmware, ballast_kb: int, ports: list[int | None]) -> None:
        product = bundle.build()
        self._folder, self._public_ports = folder, ports
        self._saved = {f"/{path.name}": path.read_bytes() for path in folder.iterdir() if path.is_file()}
        self._app = EmulatedApp(firmware, self._saved | product, ballast_kb)
        self._not_saved = self._app.files().keys() - (self._saved.keys() - product.keys())
        self._saved = self._saves()
        self._flash_writes = self.port = self.secure_port = 0

    def ground(self, pin: int, low: bool) -> None:
        self._app.command("ground", pin, low, 0)

    def plug(self, bus: int, present: bool) -> None:
        self._app.command("plug", bus, present)

    def _saves(self) -> dict[str, bytes]:
        return {name: data for name, data in self._app.files().items() if name not in self._not_saved}

    def _copy_saves(self) -> None:
        before, self._saved = self._saved, self._saves()
        for name, data in self._saved.items() - before.items():
            partial = self._folder / "copying.new"
            partial.write_bytes(data)
            partial.replace(self._folder / name[1:])
        for name in before.keys() - self._saved.keys():
            (self._folder / name[1:]).unlink(missing_ok=True)

    async def _follow(self) -> None:
        copied = 0
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            self._app.check()
            before, self._flash_writes = self._flash_writes, self._app.command("status")["flashWrites"]
            if copied != before == self._flash_writes:
                self._copy_saves()
                copied = before

    @contextlib.asynccontextmanager
    async def powered(self, hear: Callable[..., None], self_test: bool) -> AsyncIterator[Awaitable[None]]:
        """Enters once the app is ready. What it gives ends only if the app fails."""

        def pass_on(event: Event) -> None:
            print(event.get("printed", "").replace("\r", ""), end="", flush=True)
            if signal := signal_of(event):
                hear(*signal)

        self._app.listeners.append(pass_on)
        held = pins.BUTTONS[:1] if self_test else ()
        self._app.power_on(*held)
        try:
            for pin in held:
                self.ground(pin, False)
            self.port, self.secure_port = self._app.web_port, self._app.secure_port
            self._app.run(f"import __main__\n__main__.app.link.ports = {self._public_ports}")  # the doors'
            yield asyncio.create_task(self._follow())
        finally:
            self._app.power_off()
            self._copy_saves()
