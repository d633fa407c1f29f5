"""The board at play. What it imports stays in the heap; startup.py builds it, and then goes."""

import asyncio

from micropython import const

from picopoker.board.parts import Buttons
from picopoker.board.show import Show
from picopoker.modules import borrow
from picopoker.table import Table
from picopoker.web import dns, routes  # noqa: F401 - loaded here, with the rest of what stays
from picopoker.web.photos import Photos
from picopoker.web.server import Server

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.show import Steps
    from picopoker.notices import Notices

_LINK_CHECK_SECONDS = const(2)


class App:
    def __init__(self, reader: "Any", buzzer: str, notices: "Notices", server: Server, dns_port: int) -> None:
        self.notices = notices
        self.show = Show(buzzer, notices, self._rest)
        self.buttons = Buttons()
        self.photos = Photos(reader, notices)
        self.table = Table(notices)
        self.server, self.dns_port = server, dns_port
        self.tasks: list[asyncio.Task[None]] = []
        # Until there is a radio, `network` says why not. Only the board's own network shows its password.
        self.radio: Any = None
        self.network, self.password = "Starting", ""
        # The join screens show until a phone comes; or, once the buttons have recalled them, until a move.
        self.inviting, self.recalled = True, False
        self.testing = bool(self.buttons.held())

    def address(self) -> str:
        host = self.radio.ifconfig()[0] if self.radio else "192.168.4.1"
        return host if self.server.port == 80 else f"{host}:{self.server.port}"

    def play(self, steps: "Steps" = ()) -> None:
        """Show the steps, then the game."""
        self.inviting = self.recalled = False
        if not self.testing:
            self.show.play(steps, self.table.pace)

    def redraw(self) -> None:
        """Bring the displays up to date, unless what is on them will do so when it ends."""
        if not (self.testing or self.show.playing or self.show.noticing):
            self.show.play()

    def welcome(self) -> None:
        """A phone has the page, so the displays can turn from the join screens to the game."""
        if self.inviting:
            self.inviting = False
            self.redraw()

    def announce(self) -> None:
        if self.notices.unshown:
            self.redraw()

    async def choose(self, name: object) -> None:
        async with self.table.turn:
            self.show.stop()
            await asyncio.sleep(0)  # the show lets go of the old game
            try:
                borrow("picopoker.choices").set_game(self.table, name)
            finally:
                self.play()

    def _rest(self) -> "Any":
        if self.inviting or self.recalled:
            return borrow("picopoker.board.join").steps(self)
        game = self.table.game
        left, right = game.screens()
        return [(left, right, getattr(game, "leds", 0), 0, 0, 0)]

    async def _stay_connected(self) -> None:
        while await borrow("picopoker.startup").connect(self):
            while self.radio.isconnected():
                await asyncio.sleep(_LINK_CHECK_SECONDS)

    async def serve(self) -> None:
        await self.server.start()
        self.tasks.append(asyncio.create_task(self._stay_connected()))
        if self.testing:
            await borrow("picopoker.board.selftest").run(self.show, self.buttons)
            self.testing = False
            self.redraw()
        while True:
            pressed, long = await self.buttons.press()
            try:
                await borrow("picopoker.controls").obey(self, pressed, long)
            except MemoryError:
                pass  # one press is lost, rather than the board

    async def close(self) -> None:
        """Fall silent and free the ports, so that the app can be started again without a reset."""
        self.show.stop()
        self.server.close()
        for task in self.tasks:
            task.cancel()
        await asyncio.sleep(0.01)

    def run(self) -> None:
        """Until Ctrl-C, which is how mpremote asks for the board."""
        try:
            asyncio.run(self.serve())
        finally:
            asyncio.run(self.close())
            asyncio.new_event_loop()  # MicroPython's one loop would resume the old tasks in the next run
