"""A table under a camera whose readings are made up, in front of the board's real games and routes' code."""

import asyncio
from types import SimpleNamespace

from picopoker.board import controls
from picopoker.notices import Notices
from picopoker.play import Play
from picopoker.web.watching import Watching

CARD_HEIGHT = 100
CARD_PITCH, ROW_PITCH = 80, 120
HEARTBEAT_MS = 1000


def reading(layout, advice=(), unexplained=()):
    """Rows are split by "/". A "." leaves a place empty, and a card that ends in "!" is unsure."""
    cards, rows = [], []
    for row, words in enumerate(layout.split("/")):
        found = [
            {
                "card": word[:2],
                "sure": word[2:] != "!" and word != "??",
                "at": [x, ROW_PITCH * row, CARD_HEIGHT],
            }
            for x, word in zip(range(0, 9999, CARD_PITCH), words.split(), strict=False)
            if word != "."
        ]
        cards += found
        rows += [len(found)] if found else []
    advice = [*advice, *["missed"] * bool(unexplained), *["no cards"] * (not cards)]
    return {"cards": cards, "rows": rows, "advice": advice, "unexplained": list(unexplained)}


def scored(table):
    return [cards for _, cards in table.moves]


class Stage:
    playing = noticing = inviting = recalled = False

    def __init__(self):
        self.messages = []

    def restart(self, steps):
        self.messages += steps

    def has_just_ended(self):
        return False

    def redraw(self):
        pass


class WatchedTable:
    """`clock` has the board's `ms`. Run it in an empty folder, which takes the saves."""

    def __init__(self, game, clock):
        self.clock, self.stage, self.picture, self.frames, self.moves = clock, Stage(), 0, 0, []
        self.play = Play(Notices(), lambda steps: None)
        self.play.choose(game)
        self.play.open()
        self.routes = Watching(self.play, SimpleNamespace(), self.stage)
        act = self.play.act

        async def recording(action, arguments):
            await act(action, arguments)
            self.moves.append((action, " ".join(arguments.get("cards", ()))))

        self.act = lambda action, **arguments: (asyncio.run(act(action, arguments)), self.wait())
        self.play.act = recording
        self._in_view = [reading("")]

    @property
    def told(self):
        return self.play.watch_state()

    @property
    def view(self):
        return self.play.open().view()

    @property
    def screens(self):
        screens = self.play.offered_screens() or self.play.open().screens()
        return screens.left, screens.right

    def report(self, **more):
        self.routes.hear({"watcher": "phone", "picture": self.picture, **more})
        asyncio.run(self.play.follow_the_watch())

    def _send_frames(self):
        while self._in_view and self.told["wanted"]:
            self.frames += 1
            frame = self._in_view.pop(0) if self._in_view[1:] else self._in_view[0]
            self.routes.see({"watcher": "phone", "picture": self.picture}, frame)
            asyncio.run(self.play.follow_the_watch())

    def wait(self, seconds=0):
        for beat in range(seconds + 1):
            self.clock.ms += HEARTBEAT_MS * bool(beat)
            self.report()
            self._send_frames()

    def move(self):
        """An arm comes into the picture."""
        self.picture, self._in_view = self.picture + 1, []
        self.report()

    def rest(self, *frames):
        """Each frame is a layout or a reading. The last stands for all that follow."""
        self._in_view = [reading(frame) if isinstance(frame, str) else frame for frame in frames]
        self._send_frames()

    def lay(self, *frames):
        self.move()
        self.rest(*frames)

    def press(self, button):
        asyncio.run(controls.obey(self.stage, self.play, 1 << button, False))
        self.report()
        self._send_frames()
