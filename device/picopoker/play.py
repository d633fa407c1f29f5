"""The game in play: its moves, its revision, and what the page sees of it. A fault costs at most one move."""

import os

from micropython import const

from picopoker import games
from picopoker.errors import InputError
from picopoker.runtime import pieces, scenes
from picopoker.runtime.lock import JobLock
from picopoker.runtime.scenes import Scene
from picopoker.runtime.tasks import fresh_stack
from picopoker.storage.choices import Choices
from picopoker.storage.saves import Saves
from picopoker.vision import LETTERS
from picopoker.watch import WATCHING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from picopoker.games import Arguments, Game
    from picopoker.notices import Notices
    from picopoker.screens import Screens, Steps
    from picopoker.watch import Move as WatchedMove
    from picopoker.watch import Watch

    Move = Callable[[Game], Awaitable[Steps]]

FRONT_KB = const(4)  # the most that a game's game.py may hold in the heap
_SIGNS_OF_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


class Play:
    """Hold `lock` while opening, choosing or moving. `present` is given each move's show."""

    def __init__(self, notices: "Notices", present: "Callable[[Steps], object]") -> None:
        self.lock = JobLock()
        self._notices, self._present = notices, present
        self.saves = Saves(notices)
        self.choices = Choices(self.saves, games.names(), LETTERS)
        self.scenes = {name: Scene("picopoker.games." + name, FRONT_KB) for name in self.choices.games}
        self.name: str = self.choices["game"]
        self._front: Scene | None = None  # while it is entered
        # Random, so that a page left open over a restart cannot take its old view for the current one.
        self.revision = int.from_bytes(os.urandom(3), "big")
        self.game: Game | None = None  # None until `open`, and for as long as that fails
        self.view: list[bytes] = []  # encoded, so that a phone's poll needs none of the game's code
        self._view_checksum = 0
        self._is_sound = False  # whether the save is known to open
        self.watch: Watch | None = None  # until a camera first watches the table
        scenes.droppers.append(self._drop_view)

    def _drop_view(self) -> None:
        self.view = []

    def _encode_view(self, game: "Game") -> None:
        """In two parts, so that the code that has made the view can leave if its encoding needs the room."""
        self.view = []
        view = scenes.retrying(lambda: dict(game.public(), view=game.view()))
        self.view = scenes.retrying(lambda: pieces.encode(view))
        self._view_checksum = pieces.checksum(self.view)

    def encoded_view(self) -> list[bytes]:
        if not self.view:
            game = self.open()
            if not self.view:
                self._encode_view(game)
        return self.view

    def _adopt(self, game: "Game") -> bool:
        """Take the game as it now is, and say whether its save has changed."""
        self._encode_view(game)
        saved = scenes.retrying(game.save)
        if game.warning:
            self._notices.post("record", game.warning)
        elif game.warning is not None:
            self._notices.clear("record")
        game.warning = None
        # Nothing may fail after this, or a second try would make the move on top of itself.
        changed = scenes.retrying(lambda: self.saves.keep(self.name, saved))
        self.game, self._is_sound = game, True
        return changed

    def _load(self) -> None:
        name, saves = self.name, self.saves
        if not self._front:
            self.scenes[name].enter()
            self._front = self.scenes[name]
        kind: type[Game] = scenes.module(f"picopoker.games.{name}.game").Game
        if not kind.DURABLE:
            saves.hold_in_ram(name)
        while True:
            try:
                game = kind(saves.recall(name, kind.VERSION))
                if self._is_sound:
                    self.game = game
                else:
                    self._adopt(game)
                break
            except _SIGNS_OF_DAMAGE:
                if not saves.set_aside(name):  # so the fault is not a file's
                    raise
                self._is_sound = False
        saves.write()

    def open(self) -> "Game":
        """The chosen game. If it is not in the heap, it comes back as it was last saved."""
        if self.game is None:
            scenes.retrying(self._load)
        assert self.game
        return self.game

    def set_down(self) -> None:
        """Give up the heap that the game's front, state and view take, until the next `open`."""
        if self._front:
            self._front.leave()
        self._front, self.game, self.view = None, None, []

    def _turn_to(self, name: str) -> None:
        self.set_down()
        self.name, self._is_sound = name, False

    def choose(self, name: "Any") -> None:
        self.choices.check("game", name)
        before = self.name
        if name != before:
            self._notices.clear("game")
            self._present(())  # a show would hold on to the old game
            try:
                self._turn_to(name)
                self.open()
            except Exception:
                self._turn_to(before)
                raise
            self.revision += 1
        self.choices["game"] = name
        self._present(())

    async def _try(self, move: "Move", awaited: bool) -> bool:
        try:
            game = self.open()
            self._present(await move(game))
            if awaited:
                await fresh_stack()  # the show names the hand while the flash is being written
            return self._adopt(game)
        except InputError:
            raise
        except Exception:
            self.set_down()  # it may be half changed, and its last save is not
            self._present(())
            raise

    async def _make(self, move: "Move", awaited: bool) -> bool:
        try:
            changed = await self._try(move, awaited)
        except MemoryError:
            changed = None
        while changed is None:  # outside the handler, whose error may hold on to the last try
            scenes.wipe_scratch()
            try:
                with scenes.SecondTry():
                    changed = await self._try(move, awaited)
            except MemoryError:
                if not scenes.give_way():
                    raise
        self.saves.write()
        return changed

    async def act(self, action: str, arguments: "Arguments") -> None:
        await self._make(lambda game: game.act(action, arguments), action == "play")
        self.revision += 1

    async def press(self, button: int) -> None:
        """Leafing through a menu changes no save, so it does not spoil the move that a phone is preparing."""
        if await self._make(lambda game: game.press(button), False):
            self.revision += 1

    async def tick(self) -> None:
        """Saving a clock changes no view, so it does not spoil the move that a phone is preparing."""
        before = self._view_checksum
        await self._make(lambda game: game.act("tick", {}), False)
        self.revision += self._view_checksum != before

    async def catch_up(self) -> None:
        """Before the game's files are read, or it is left: it may have put off writing them until a tick.

        This takes the lock itself, and only if it must.
        """
        if self.game and self.game.has_work_left():
            async with self.lock:
                await self.tick()

    def offered_screens(self) -> "Screens | None":
        """What the displays show in place of the game, about the cards under the camera."""
        return self.watch.screens if self.watch and self.watch.revision == self.revision else None

    def watch_state(self) -> "dict[str, object] | None":
        return self.watch.told if self.watch and self.watch.watcher and self.watch.told else None

    def _next_watched_move(self) -> "WatchedMove | int | None":
        assert self.watch
        try:
            game = self.open()
            with WATCHING:
                from picopoker.watching import referee

                return referee.next_move(self.watch, game.judge, self.name, self.revision)
        except MemoryError:
            self.set_down()  # its state lies strewn over the heap, and comes back packed
            raise

    async def follow_the_watch(self) -> None:
        """Make the moves that the cards under the camera call for, or a button that was pressed on them."""
        assert self.watch
        while (move := scenes.retrying(self._next_watched_move)) is not None:
            try:
                await (self.press(move) if isinstance(move, int) else self.act(*move))
            except InputError as refusal:
                with WATCHING:
                    from picopoker.watching import offers

                    offers.refuse(self.watch, refusal)
