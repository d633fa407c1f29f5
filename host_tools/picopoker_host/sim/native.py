"""The app in this process, on CPython, where it is quick and its heap has no limit."""

import asyncio
import contextlib
import gzip
import shutil
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from picopoker import ARENA_BYTES
from picopoker_host import page, paths, sim
from picopoker_host.balatro_words import checking
from picopoker_host.sim.door import LOOPBACK
from picopoker_host.sim.fakes import machine, network

_DISPLAY_ADDRESS = 0x3C


def _free_ports() -> tuple[int, int]:
    with socket.create_server((LOOPBACK, 0)) as one, socket.create_server((LOOPBACK, 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


class NativeBoard:
    """`folder` is its flash. Phones reach it at `host`, on `ports` for HTTP and HTTPS."""

    def __init__(self, folder: Path, host: str, ports: list[int | None]) -> None:
        checking.check()
        self._folder, self._host, self._public_ports = folder, host, ports
        self.port, self.secure_port = _free_ports()
        (folder / "page.html.gz").write_bytes(gzip.compress(page.build()))
        shutil.copyfile(paths.PACK, folder / "default.pack")

    def ground(self, pin: int, low: bool) -> None:
        (machine.grounded.add if low else machine.grounded.discard)(pin)

    def plug(self, bus: int, present: bool) -> None:
        if present:
            machine.panels[bus] = _DISPLAY_ADDRESS
        else:
            machine.panels.pop(bus, None)

    @contextlib.asynccontextmanager
    async def powered(self, hear: Callable[..., None], self_test: bool) -> AsyncIterator[Awaitable[None]]:
        """Enters once the app is ready. What it gives ends only if the app fails."""
        sim.install()
        from picopoker.app import App  # it needs what `install` supplies

        network.addresses = dict.fromkeys(network.addresses, self._host)
        machine.listeners.append(hear)
        with contextlib.chdir(self._folder):
            app = App(bytearray(ARENA_BYTES), LOOPBACK, self.port, dns_port=0, secure_port=self.secure_port)
            app.link.ports = self._public_ports  # the doors'
            app.stage.testing = self_test
            serving = asyncio.create_task(app.serve())
            try:
                while not (app.link.radio or serving.done()):
                    await asyncio.sleep(0.01)
                yield serving
            finally:
                await app.close()
