"""The routes of a page that watches the table."""

from micropython import const

from picopoker.runtime import pieces, scenes
from picopoker.watch import WATCHING, Watch
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.stage import Stage
    from picopoker.play import Play
    from picopoker.web.connection import Connection
    from picopoker.web.photos import Photos

_PATIENCE_TICKS = const(24)  # of the app's, in which the page reports several times
_NOTHING_TO_SHOW = const(b'{"wanted":[],"result":{}}')


class Watching:
    def __init__(self, play: "Play", photos: "Photos", stage: "Stage") -> None:
        self._play, self._photos, self._stage = play, photos, stage
        photos.watching = self
        self._may_show: bool | None = None  # the frame that has just been read

    def hear(self, given: "dict[str, Any]") -> None:
        play = self._play
        watch = play.watch = play.watch or Watch(play.name, play.revision)
        with WATCHING:
            from picopoker.watching import camera, offers

            (offers.press if "press" in given else camera.hear)(watch, given)

    def see(self, asked: "dict[str, Any]", reading: "dict[str, Any]") -> None:
        watch = self._play.watch
        assert watch
        with WATCHING:
            from picopoker.watching import camera

            self._may_show = camera.see(watch, asked, reading) and not watch.is_hidden

    def tick(self) -> None:
        """While the board is not busy."""
        watch = self._play.watch
        if watch and watch.watcher:
            watch.silence += 1
            if watch.silence > _PATIENCE_TICKS:
                with WATCHING:
                    from picopoker.watching import camera

                    camera.lose(watch)
                self._stage.redraw()

    def _news(self, screens_before: object) -> "dict[str, Any]":
        self._stage.welcome()
        if self._play.offered_screens() is not screens_before:
            self._stage.redraw()
        return {"revision": self._play.revision, "watch": self._play.watch_state()}

    async def report(self, request: "Connection") -> Reply:
        """It waits for no photo, which may be this page's own. The next report catches up."""
        given, play = await request.json(), self._play
        before = play.offered_screens()
        scenes.retrying(lambda: self.hear(given))
        if "press" in given or not play.lock.is_taken():
            async with play.lock:
                await play.follow_the_watch()
        return Reply(scenes.retrying(lambda: pieces.encode(self._news(before))))

    async def upload(self, request: "Connection") -> Reply:
        """A round of any photo. A frame's move is made here, as there is no C stack for it further down."""
        reply, play = await self._photos.upload(request), self._play
        may_show, self._may_show = self._may_show, None
        if may_show is None:
            return reply
        before = play.offered_screens()
        async with play.lock:
            await play.follow_the_watch()
        assert play.watch
        reading = list(reply.body) if may_show and not play.watch.is_hidden else [_NOTHING_TO_SHOW]
        return Reply(scenes.retrying(lambda: pieces.joined(self._news(before), reading)))
