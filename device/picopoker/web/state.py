"""What a phone is told about the board. Most routes answer with it."""

from micropython import const

from picopoker.runtime import pieces, scenes
from picopoker.web.reply import Reply

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.board.link import Link
    from picopoker.board.stage import Stage
    from picopoker.notices import Notices
    from picopoker.play import Play
    from picopoker.web.photos import Photos


class State:
    def __init__(
        self, play: "Play", photos: "Photos", stage: "Stage", link: "Link", notices: "Notices"
    ) -> None:
        self._play, self._photos, self._stage, self._notices = play, photos, stage, notices
        self._link = link

    def _encoded(self) -> Reply:
        play, sight, stage = self._play, self._photos.sight, self._stage
        members: dict[str, Any] = {
            "game": play.name,
            "revision": play.revision,
            "live": play.open().live(),
            "pace": play.choices["pace"],
            "letters": play.choices["letters"],
            "camera": play.choices["camera"],
            "watch": play.watch_state(),
            "ports": self._link.ports,
            "showing": stage.playing,
            "show": {"id": stage.count, "ms": stage.elapsed_ms()},
            "taught": sight.taught if sight else 0,
            "lessons": sight.lessons if sight else 0,
            "deck": sight.deck_facts() if sight else {},
            "warnings": list(self._notices.lines.values()),
        }
        return Reply(pieces.joined(members, play.encoded_view()))

    def under_lock(self) -> Reply:
        """For a route that holds the lock."""
        self._stage.welcome()
        return scenes.retrying(self._encoded)

    async def serve(self, _: object = None) -> Reply:
        """It waits for a photo or a move only if the game or its view had to leave the heap."""
        if self._play.game and self._play.view:
            self._stage.welcome()
            return self._encoded()
        async with self._play.lock:
            return self.under_lock()
