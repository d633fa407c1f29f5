"""Wires the board's parts together, and keeps house between requests."""

import asyncio
import gc

from micropython import const

from picopoker.board import SELF_TEST, SETTINGS, WIFI, controls
from picopoker.board.link import Link
from picopoker.board.parts import Buttons
from picopoker.board.show import Show
from picopoker.board.stage import Stage
from picopoker.errors import Refusal
from picopoker.notices import Notices
from picopoker.play import Play
from picopoker.runtime import scenes, stack
from picopoker.sight import READING, Sight
from picopoker.storage import files
from picopoker.storage.saves import POWER_LOST
from picopoker.web import dns, routes
from picopoker.web.photos import Photos
from picopoker.web.server import Server

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.screens import Steps

TICK_SECONDS = 0.25
_TICKS_A_SECOND = const(4)
_LULL_TICKS = const(2)
_LINK_CHECK_SECONDS = const(2)


class App:
    """A `dns_port` of 0 goes without DNS."""

    def __init__(self, arena: bytearray, host: str = "0.0.0.0", port: int = 80, dns_port: int = 53) -> None:
        self._host, self._dns_port = host, dns_port
        self._tasks: list[asyncio.Task[None]] = []
        scenes.set_up(arena)
        self.notices = notices = Notices()
        if files.sweep():
            notices.post("power", POWER_LOST)
        with SETTINGS:
            from picopoker.board import settings

            show = Show(settings.load(notices), notices)
        self.buttons = Buttons()
        self.link = Link(port, self._invite)
        self.play = Play(notices, self._present)
        self.stage = Stage(show, self.play, self.link, notices)
        self.stage.testing = bool(self.buttons.held())
        self.photos = Photos(self.play, notices, lambda: Sight(arena, "default.pack", "taught.deck"))
        self.router = routes.build(self.play, self.photos, self.stage, self.link, notices)
        self.server = Server(host, port, self.router.answer)
        gc.collect()  # all above stays for good, and all below can make way
        for prepare in (self.photos.working_sight, self.play.open):
            try:
                prepare()
            except (MemoryError, Refusal):
                pass  # the first request for it tries again, or is told why not

    def _present(self, steps: "Steps") -> None:
        self.stage.present(steps)

    def _invite(self) -> None:
        self.stage.invite()

    async def _bring_up(self) -> bool:
        with WIFI:
            from picopoker.board import wifi

            return await wifi.bring_up(self.link, self.notices)

    def _say_ready(self) -> None:
        print(f"picopoker: ready on {self.link.network} at http://{self.link.address()}/")

    async def _stay_connected(self) -> None:
        link = self.link
        try:
            while await self._bring_up():
                self._say_ready()
                while link.radio.isconnected():
                    await asyncio.sleep(_LINK_CHECK_SECONDS)
            listener = dns.listen(self._host, self._dns_port) if self._dns_port else None
        except OSError as error:
            self.notices.post("wifi", f"Wi-Fi did not start (error {error.errno}). Switch off and on again.")
            link.change(None, "The radio did not start")
            return
        self._say_ready()
        if listener:
            await dns.serve(listener, link.host())

    async def _tidy(self, ticks: int) -> None:
        play = self.play
        quiet_ticks = self.server.tick()
        self.photos.give_up_if_silent()
        if play.lock.is_taken() or not play.game:
            return
        if not ticks % _TICKS_A_SECOND and play.game.is_due():
            async with play.lock:
                await play.tick()
        elif quiet_ticks == _LULL_TICKS:
            scenes.tidy(play.scenes[play.name], READING if play.game.expects_photo() else None)
        elif quiet_ticks > _LULL_TICKS and not self.stage.playing and play.game.expects_photo():
            self.photos.warm_up()

    async def _keep_house(self) -> None:
        ticks = 0
        while True:
            await asyncio.sleep(TICK_SECONDS)
            ticks += 1
            try:
                await self._tidy(ticks)
            except MemoryError:
                scenes.free_all()
            except Exception as error:  # the server's timers must outlive a game's fault
                print("picopoker: a tick failed:", repr(error))
            stack.wipe()

    async def _test(self) -> None:
        with SELF_TEST:
            from picopoker.board import selftest

            await selftest.run(self.stage.show, self.buttons)
        self.stage.testing = False
        self.stage.redraw()

    async def serve(self) -> None:
        await self.server.start()
        self._tasks = [asyncio.create_task(self._stay_connected()), asyncio.create_task(self._keep_house())]
        if self.stage.testing:
            await self._test()
        while True:
            try:
                await controls.obey(self.stage, self.play, *await self.buttons.press())
            except MemoryError:
                scenes.free_all()  # one press is lost, rather than the board

    async def close(self) -> None:
        """Fall silent and free the ports, so that the app can be started again without a reset."""
        self.stage.stop()
        self.server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.sleep(0.01)
        self.photos.give_up()
        self.play.set_down()
        scenes.droppers.clear()

    def run(self) -> None:
        """Until Ctrl-C, which is how mpremote asks for the board."""
        try:
            asyncio.run(self.serve())
        finally:
            asyncio.run(self.close())
            asyncio.new_event_loop()  # MicroPython's one loop would resume the old tasks in the next run
