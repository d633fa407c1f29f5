"""Balatro's front: plain data, and the scenes that work on it."""

from micropython import const

from picopoker import games
from picopoker.games.balatro import BETWEEN, BOOKS, MOVES, START
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.screens import Screens, Steps

    Fields = dict[str, Any]

_BEST_RUNS = const(3)


class Game(games.Game):
    VERSION = 2

    def __init__(self, saved: "Fields | None" = None) -> None:
        self.run: Fields = {}  # the fields of a Run
        # Undo and Correct replay the journal, a hand and the discards after it, from the run `before` it.
        self.before: Fields | None = None
        self.journal: list[Fields] = []
        self.last: Fields | None = None  # the last hand, and the steps of its count
        self.steps: list[Any] = []
        self.best: list[Fields] = []  # earlier runs
        self.record_hand = 0
        self.helps = {"preview": True, "hint": True, "advice": True}
        # None of the rest is saved.
        self.action = ""
        self.help: Fields = {}  # the preview, the hint and the advice that still hold
        self.progress = 0
        self.cursor = 0  # how far the buttons have leafed
        self.resting: Screens | None = None
        with START:
            from picopoker.games.balatro.start import loading

            loading.load(self, saved)

    def _settle(self) -> None:
        """A hand leaves its jokers' deeds and the cash-out until now, so that its show need not wait."""
        if self.run["deeds"] or self.run["phase"] == "over":
            with BETWEEN:
                from picopoker.games.balatro.between import aftermath

                self.run = aftermath.settled(self.run)

    def save(self) -> "Fields":
        self._settle()
        run, before = self.run, self.before or self.run
        return {
            "version": self.VERSION,
            "run": run,
            "before": {field: value for field, value in before.items() if value != run[field]},
            "journal": self.journal,
            "last": self.last,
            "steps": self.steps,
            "best": self.best,
            "record_hand": self.record_hand,
            "helps": self.helps,
        }

    def best_runs(self) -> "list[Fields]":
        now = {field: self.run[field] for field in ("seed", "deck", "stake")}
        now["beaten"], now["hand"] = self.run["blind"], self.run["best_hand"]
        runs = self.best + [now] * (now["hand"] > 0)
        runs.sort(key=lambda run: (run["beaten"], run["hand"], run["seed"]), reverse=True)
        return runs[:_BEST_RUNS]

    def view(self) -> "Fields":
        self.screens()
        with BOOKS:
            from picopoker.games.balatro.books import viewing

            return viewing.view(self)

    def screens(self) -> "Screens":
        """They are drawn up once after each move, with the view."""
        if not self.resting:
            self._settle()
            with BOOKS:
                from picopoker.games.balatro.books import displays

                self.resting = displays.at_rest(self)
        return self.resting

    def live(self) -> "Fields":
        return {"progress": self.progress}

    def expects_photo(self) -> bool:
        return bool(self.run["phase"] == "play")

    def card_counts(self) -> list[int]:
        """A move, or the whole hand."""
        return list(range(1, MAX_PLAYED + 1)) + [self.run["holding"]] if self.expects_photo() else []

    async def act(self, action: str, arguments: "Fields") -> "Steps":
        self._settle()
        with MOVES:
            from picopoker.games.balatro import moves

            steps = await moves.make(self, action, arguments)
        self.cursor, self.resting = 0, None
        return steps

    async def press(self, button: int) -> "Steps":
        self._settle()
        with BOOKS:
            from picopoker.games.balatro.books import menu

            action, arguments = menu.press(self, button)
        return await self.act(action, arguments) if action else ()
