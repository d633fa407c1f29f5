"""Wires the board's parts together, and keeps house between requests."""

import asyncio
import gc

from micropython import const

from picopoker.board import SELF_TEST, SETTINGS, controls
from picopoker.board.link import Link
from picopoker.board.parts import Buttons
from picopoker.board.show import Show
from picopoker.board.stage import Stage
from picopoker.errors import Refusal
from picopoker.notices import Notices
from picopoker.play import Play
from picopoker.runtime import scenes, stack
from picopoker.runtime.tasks import keep_running, mend_waiting
from picopoker.sight import READING, Sight
from picopoker.storage import files
from picopoker.storage.saves import POWER_LOST
from picopoker.watch import WATCHING
from picopoker.web import listener, routes
from picopoker.web.networks import Networks
from picopoker.web.photos import Photos
from picopoker.web.secure import SecureLink
from picopoker.web.server import Server
from picopoker.web.tls import KEYS_PATH
from picopoker.web.watching import Watching

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from picopoker.screens import Steps

TICK_SECONDS = 0.25
_TICKS_A_SECOND = const(4)
_LULL_TICKS = const(2)
_ONLY_WHEN_FULL = const(-1)  # main.py has had garbage collected more often


class App:
    """A `dns_port` of 0 goes without DNS, and a board with no keys without HTTPS."""

    def __init__(
        self,
        arena: bytearray,
        host: str = "0.0.0.0",
        port: int = 80,
        dns_port: int = 53,
        secure_port: int = 443,
    ) -> None:
        self._host, self._port = host, port
        self._secure_port = secure_port if files.exists(KEYS_PATH) else 0
        self._tasks: list[asyncio.Task[None]] = []
        scenes.set_up(arena)
        self.notices = notices = Notices()
        if not stack.guard():
            notices.post("stack", "Other code has used the memory that Wi-Fi needs. Restart the board.")
        if files.sweep():
            notices.post("power", POWER_LOST)
        with SETTINGS:
            from picopoker.board import settings

            show = Show(settings.load(notices), notices)
        self.buttons = Buttons()
        self.link = Link(port, self._secure_port or None, self._invite)
        self.play = Play(notices, self._present)
        self.stage = Stage(show, self.play, self.link, notices)
        self.stage.testing = bool(self.buttons.held())
        self.photos = Photos(self.play, notices, lambda: Sight(arena, "default.pack", "taught.deck"))
        self._watching = Watching(self.play, self.photos, self.stage)
        self.router = routes.build(self.play, self.photos, self._watching, self.stage, self.link, notices)
        self.secure = SecureLink(notices, self.photos.wait_for_the_end)
        self.server = Server(self.router.answer, self.secure)
        self._networks = Networks(self.link, self.stage, notices, host, dns_port)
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

    def _use_the_lull(self, is_new: bool, expects_photo: bool) -> None:
        if is_new:
            scenes.tidy(self.play.scenes[self.play.name], READING if expects_photo else None)
        elif expects_photo and not self.stage.playing:
            self.photos.warm_up()

    async def _tidy(self, ticks: int) -> None:
        play = self.play
        quiet_ticks = self.server.tick()
        self.photos.give_up_if_silent()
        if play.lock.is_taken() or not play.game:
            return
        self._watching.tick()
        if not ticks % _TICKS_A_SECOND and play.game.is_due():
            async with play.lock:
                await play.tick()
        elif quiet_ticks >= _LULL_TICKS:
            is_new, expects_photo = quiet_ticks == _LULL_TICKS, play.game.expects_photo()
            if play.watch_state():
                with WATCHING:  # or the reader and each report would take turns to unload the other
                    self._use_the_lull(is_new, expects_photo)
            else:
                self._use_the_lull(is_new, expects_photo)

    async def _keep_house(self) -> None:
        ticks = 0
        while True:
            await asyncio.sleep(TICK_SECONDS)
            ticks += 1
            try:
                await self._tidy(ticks)
            except MemoryError:
                raise
            except Exception as error:  # the server's timers must outlive a game's fault
                print("picopoker: a tick failed:", repr(error))
            stack.wipe()

    async def _test(self) -> None:
        with SELF_TEST:
            from picopoker.board import selftest

            await selftest.run(self.stage.show, self.buttons)
        self.stage.testing = False
        self.stage.redraw()

    async def _obey_buttons(self) -> None:
        while True:
            await controls.obey(self.stage, self.play, *await self.buttons.press())

    def _start(self, work: "Callable[[], Awaitable[None]]") -> None:
        self._tasks.append(asyncio.create_task(keep_running(work)))

    async def serve(self) -> None:
        mend_waiting()
        self._start(lambda: listener.accept_all(self._host, self._port, self.server.serve, False))
        if self._secure_port:
            self._start(lambda: listener.accept_all(self._host, self._secure_port, self.server.serve, True))
        self._start(self._networks.stay_connected)
        self._start(self._keep_house)
        await asyncio.sleep(0)  # in which they make what they keep
        gc.threshold(_ONLY_WHEN_FULL)  # type: ignore[attr-defined]
        if self.stage.testing:
            await self._test()
        await keep_running(self._obey_buttons)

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
        scenes.last_resorts.clear()
        scenes.sacrifices.clear()

    def run(self) -> None:
        """Until Ctrl-C, which is how mpremote asks for the board."""
        try:
            asyncio.run(self.serve())
        finally:
            asyncio.run(self.close())
            asyncio.new_event_loop()  # MicroPython's one loop would resume the old tasks in the next run
