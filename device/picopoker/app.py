"""Wires the board, the games and the server together."""

import asyncio

from micropython import const

from picopoker.board import storage
from picopoker.board.parts import Buttons
from picopoker.board.show import Show, message
from picopoker.errors import InputError
from picopoker.modules import borrow
from picopoker.notices import Notices
from picopoker.table import GAMES, Table
from picopoker.web import routes
from picopoker.web.dns import Responder
from picopoker.web.photos import Photos
from picopoker.web.server import Server

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.show import Steps

_BOTH_BUTTONS = const(3)
_REFUSAL_MS = const(2000)


class App:
    def __init__(self, arena: bytearray, host: str = "0.0.0.0", port: int = 80, dns_port: int = 53) -> None:
        self._host, self._port, self._dns_port = host, port, dns_port
        self.notices = Notices()
        if storage.sweep():
            self.notices.post("power", "Power was lost while saving. The save before it was kept.")
        self._settings = borrow("picopoker.board.settings").load(self.notices)
        self.show = Show(self._settings["buzzer"], self.notices, self._rest)
        self.buttons = Buttons()
        self.photos = Photos(arena, self.notices)
        self.table = Table(self.notices)
        self.web = routes.build(self)
        self.server = Server(self.web)
        # Until there is a radio, `network` says why not. There is a password only on the board's own network.
        self.radio: Any = None
        self.network, self.password = "Starting", ""
        # The join screens show until a phone comes; or, once the buttons have recalled them, until a move.
        self._inviting, self._recalled = True, False
        self.testing = bool(self.buttons.held())
        self._responder: Any = None
        self._tasks: list[asyncio.Task[None]] = []

    def address(self) -> str:
        host = self.radio.ifconfig()[0] if self.radio else "192.168.4.1"
        return host if self._port == 80 else f"{host}:{self._port}"

    def play(self, steps: "Steps" = ()) -> None:
        """Show the steps, then the game."""
        self._inviting = self._recalled = False
        if not self.testing:
            self.show.play(steps, self.table.pace)

    def welcome(self) -> None:
        """A phone has the page, so the displays can turn from the join screens to the game."""
        if self._inviting:
            self._inviting = False
            if not (self.testing or self.show.noticing):
                self.show.play()

    def announce(self) -> None:
        """Put any new notice on the displays, unless something that ends with the notices has them."""
        if self.notices.unshown and not (self.testing or self.show.playing or self.show.noticing):
            self.show.play()

    async def choose(self, name: object) -> None:
        async with self.table.turn:
            if name != self.table.name and name in GAMES:
                self.show.stop()
                await asyncio.sleep(0)  # the show lets go of the old game
            self.table.choose(name)
        self.play()

    def _rest(self) -> "Steps":
        if self._inviting or self._recalled:
            return borrow("picopoker.board.join").steps(self)  # type: ignore[no-any-return]
        game = self.table.game
        left, right = game.screens()
        return [(left, right, getattr(game, "leds", 0), 0, 0, 0)]

    async def _press(self, pressed: int, long: bool) -> None:
        if pressed == _BOTH_BUTTONS:
            self._recalled = not self._recalled
            self.show.play()
        elif long:
            await self.choose(GAMES[(GAMES.index(self.table.name) + (-1, 1)[pressed >> 1]) % len(GAMES)])
        elif self.show.playing or self.show.noticing or self._inviting or self._recalled:
            self.play()
        else:
            async with self.table.turn:
                self.play(await self.table.play(self.table.game.press(pressed >> 1)))

    async def _follow_buttons(self) -> None:
        if self.testing:
            await borrow("picopoker.board.selftest").run(self.show, self.buttons)
            self.testing = False
            self.show.play()
        while True:
            try:
                await self._press(*await self.buttons.press())
            except InputError as error:
                self.show.play([message("Sorry", str(error), _REFUSAL_MS)])
            except Exception as error:  # the buttons must outlive a game's fault
                self.show.play([message("Error", repr(error), _REFUSAL_MS)])

    def _joined(self, radio: "Any", network: str, password: str) -> None:
        self.radio, self.network, self.password = radio, network, password
        self.show.leds.onboard.value(1)
        print(f"picopoker: ready on {network} at http://{self.address()}/")
        self._invite()

    def _invite(self) -> None:
        self._inviting = True
        if not self.testing:
            self.show.play()

    async def _connect(self) -> None:
        if home := self._settings["home_network"]:
            self.network = "Joining " + home
            self._invite()
            cause = await borrow("picopoker.board.home").stay(self._settings, self._joined)
            self.notices.post("wifi", f"Cannot join {home}: {cause}. Using the board's own network.")
        try:
            link = borrow("picopoker.board.hotspot").start(self._settings, self.notices)
            if self._dns_port:
                self._responder = Responder(link[0].ifconfig()[0], self._host, self._dns_port)
        except OSError as error:
            self.radio, self.network = None, "The radio did not start"
            self.notices.post("wifi", f"Wi-Fi did not start (error {error.errno}). Switch off and on again.")
            self._invite()
            return
        self._joined(*link)
        if self._responder:
            await self._responder.serve()

    async def start(self) -> None:
        await self.server.start(self._host, self._port)
        self._tasks = [asyncio.create_task(self._connect()), asyncio.create_task(self._follow_buttons())]

    async def run(self) -> None:
        await self.start()
        await self.server.watch()

    async def close(self) -> None:
        """Fall silent and free the ports, so that the app can be started again without a reset."""
        self.show.stop()
        self.server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.sleep(0.01)
        if self._responder:
            self._responder.close()


def main(arena: bytearray, host: str = "0.0.0.0", port: int = 80, dns_port: int = 53) -> None:
    """Runs until Ctrl-C, which is how mpremote asks for the board."""
    app = App(arena, host, port, dns_port)
    try:
        asyncio.run(app.run())
    finally:
        asyncio.run(app.close())
        asyncio.new_event_loop()  # MicroPython's one loop would resume these tasks in the next run
