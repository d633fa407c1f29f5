"""Decides what the board shows: a move's steps, then any new notices, then the join screens or the game."""

import asyncio
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.board import JOIN
from picopoker.runtime import scenes, stack
from picopoker.screens import message

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.board.link import Link
    from picopoker.board.show import Show
    from picopoker.notices import Notices
    from picopoker.play import Play
    from picopoker.screens import Step, Steps

REST_SECONDS = 1
_NOTICE_MS = const(4000)
_SECONDS_A_TURN = const(3)  # on a lone display that cannot hold both screens
_LONGEST_GRACE_MS = const(1000)
_NO_STEPS: "Iterator[Step]" = iter(())


class Stage:
    """It runs in a task of its own, so that the server goes on."""

    def __init__(self, show: "Show", play: "Play", link: "Link", notices: "Notices") -> None:
        self.show, self._play, self._link, self._notices = show, play, link, notices
        self.playing = self.noticing = self.testing = False
        # The join screens show until a phone comes; or, once the buttons have recalled them, until a move.
        self.inviting, self.recalled = True, False
        self.count = 0  # of the shows so far, so that a page can tell a new one
        self._began = self._ended = ticks_ms()
        self._steps = _NO_STEPS
        self._task: asyncio.Task[None] | None = None
        scenes.droppers.append(self._drop_steps)

    def _drop_steps(self) -> None:
        """They may be all that holds a scene's code in the heap."""
        self._steps = _NO_STEPS

    def elapsed_ms(self) -> int:
        return int(ticks_diff(ticks_ms(), self._began)) if self.playing else 0

    def has_just_ended(self) -> bool:
        """Whether a press now was probably meant to skip the show. The longer that was, the likelier."""
        grace = min(_LONGEST_GRACE_MS, ticks_diff(self._ended, self._began) // 3)
        return bool(0 <= ticks_diff(ticks_ms(), self._ended) < grace)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self.playing = self.noticing = False
        self._began = self._ended = ticks_ms()
        self._drop_steps()
        self.show.hush()

    def restart(self, steps: "Steps" = (), pace: int = 100) -> None:
        """Replace whatever is showing."""
        if not self.testing:
            self.stop()
            self._steps, self.playing = iter(steps), bool(steps)
            self.count += self.playing
            self._task = asyncio.create_task(self._run(pace))

    def present(self, steps: "Steps" = ()) -> None:
        """Show the steps at the players' pace, then the game."""
        self.inviting = self.recalled = False
        self.restart(steps, self._play.choices["pace"])

    def redraw(self) -> None:
        """Bring the displays up to date, unless what is on them will do so when it ends."""
        if not (self.playing or self.noticing):
            self.restart()

    def invite(self) -> None:
        self.inviting = True
        self.show.leds.onboard.value(1 if self._link.radio else 0)
        self.redraw()

    def welcome(self) -> None:
        """A phone has the page, so the displays can turn from the join screens to the game."""
        if self.inviting:
            self.inviting = False
            self.redraw()

    def announce(self) -> None:
        if self._notices.unshown:
            self.redraw()

    def _next_step(self) -> "Step":
        """Apart from `_run`, whose frame would go on pointing at the steps, and so hold their code."""
        return next(self._steps)

    async def _run(self, pace: int) -> None:
        try:
            while True:
                await self.show.step(self._next_step(), pace)
        except StopIteration:
            pass
        except Exception as error:  # the move is made already, and the page has it
            print("picopoker: the show stopped:", repr(error))
        self._drop_steps()
        self.playing, self._ended = False, ticks_ms()
        self.show.hush()
        while True:
            try:
                await self._show_notices()
                await (self._invite() if self.inviting or self.recalled else self._rest())
            except MemoryError:
                self.noticing = False
                await asyncio.sleep(REST_SECONDS)

    async def _show_notices(self) -> None:
        notices = self._notices
        while notices.unshown:
            self.noticing = True
            await self.show.step(message("Notice", notices.lines[notices.unshown.pop(0)], _NOTICE_MS))
        self.noticing = False

    async def _invite(self) -> None:
        with JOIN:
            from picopoker.board import join

            for step in join.steps(self._link, self.show.displays):
                await self.show.step(step)
                if self._notices.unshown:
                    return
                self.show.displays.revive(0)
                self.show.displays.revive(1)
        await asyncio.sleep(REST_SECONDS)

    def _draw_game(self, seconds: int) -> None:
        if game := self._play.game:
            screens = self._play.offered_screens() or game.screens()
            self.show.leds.light(screens.leds)
            self.show.displays.draw(screens.left, screens.right, seconds // _SECONDS_A_TURN)

    async def _rest(self) -> None:
        """Until there is a notice to show."""
        seconds = 0
        while True:
            self._draw_game(seconds)
            stack.wipe()
            if self._notices.unshown:
                return
            await asyncio.sleep(REST_SECONDS)
            seconds += 1
            if not (seconds & 1 or self._play.lock.is_taken()):
                self.show.displays.revive(seconds >> 1 & 1)
