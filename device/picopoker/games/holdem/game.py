"""Hold'em's front: the state, undo, the buttons and the clock.

A move works on a shallow copy of the state and replaces its values, never changing one in place. So a
refusal changes nothing, and undoing a step needs only the values that it replaced.
"""

import json

from micropython import const

from picopoker import games
from picopoker.errors import InputError
from picopoker.games.holdem import ADVICE, SOLO, TABLE, clock
from picopoker.screens import Screens

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.screens import Steps

    State = dict[str, Any]

_UNDO_BYTES = const(1600)
_NOT_TAKEN_BACK = ("clock", "habits", "unlearnt")  # time, and what the board has learnt


def _replaced(before: "State", after: "State") -> "State":
    """None stands for a new key, and a number for the length of a log that has only grown."""
    step = {key: value for key, value in before.items() if value != after.get(key)}
    step.update({key: None for key in after if key not in before})
    if "log" in step and after["log"].startswith(step["log"]):
        step["log"] = len(before["log"])
    return step


def _remember(undo: "list[Any]", step: "State") -> None:
    """A row is one step as JSON, which takes a quarter of the heap, then the log's length before each bet."""
    if len(step) == 1 and type(step.get("log")) is int:
        undo.append((undo.pop() if undo else [""]) + [step["log"]])
    elif step:
        undo.append([json.dumps(step, separators=(",", ":"))])
        while undo[1:] and sum([len(row[0]) + 3 * len(row) for row in undo]) > _UNDO_BYTES:
            undo.pop(0)


def _take_back(undo: "list[Any]", state: "State") -> "State":
    row, before = undo.pop(), dict(state)
    before.update({"log": row[-1]} if row[1:] else json.loads(row[0]))
    if row[1:] and row[:-1] != [""]:
        undo.append(row[:-1])
    if type(before["log"]) is int:
        before["log"] = state["log"][: before["log"]]
    return {key: value for key, value in before.items() if value is not None}


class Game(games.Game):
    VERSION = 2

    def __init__(self, saved: "State | None" = None) -> None:
        if saved and saved["version"] == self.VERSION:
            if not all([type(row[0]) is str for row in saved["undo"]]):
                raise ValueError
            self._adopt(saved["state"], saved["undo"])
            return
        with SOLO:
            from picopoker.games.holdem.solo import hand

            state, before = hand.blank(), None
            if saved:
                from picopoker.games.holdem.solo import released

                state, before = released.migrate(saved["table"]), saved["undo"]
                before = before and released.migrate(before)
            undo: list[Any] = []
            _remember(undo, _replaced(before or state, state))
            self._adopt(state, undo)

    def _adopt(self, state: "State", undo: "list[Any]") -> None:
        with TABLE if "players" in state else SOLO:
            if "players" in state:
                from picopoker.games.holdem.table.look import look
            else:
                from picopoker.games.holdem.solo.look import look
            view, self._public, self._screens = look(state)
        view["undoable"] = bool(undo)
        self._cues = {key: view.get(key, "") for key in ("keys", "wants", "thinking")}
        self._card_counts: list[int] = view.pop("card_counts")
        self._state, self._undo = state, undo
        self._view: State | None = view

    def save(self) -> "State":
        return {"version": self.VERSION, "state": self._state, "undo": self._undo}

    def view(self) -> "State":
        """It is handed over, since the board keeps it encoded."""
        if not self._view:
            self._adopt(self._state, self._undo)
        view, self._view = self._view, None
        assert view
        return view

    def public(self) -> "State":
        return self._public

    def live(self) -> "State":
        now = self._state.get("clock")
        return {"seconds": clock.left(now), "running": clock.is_running(now)} if now else {}

    def screens(self) -> Screens:
        screens, now = self._screens, self.live()
        if not now or "ended" in self._state:
            return screens
        minutes, seconds = divmod(now["seconds"], 60)
        label = f"Level {self._state['clock']['level']}" if now["running"] else "Paused"
        return Screens(screens.left + [f"{label} {minutes}:{seconds:02}"], screens.right, screens.leds)

    def is_due(self) -> bool:
        return bool(self._cues["thinking"]) or clock.is_due(self._state.get("clock", {}))

    def expects_photo(self) -> bool:
        return bool(self._cues["wants"])

    def card_counts(self) -> list[int]:
        return self._card_counts

    async def _decide(self, state: "State") -> tuple[str, int]:
        with ADVICE:
            from picopoker.games.holdem.advice.seat import decide

            return await decide(state)

    async def _play(self, state: "State", action: str, arguments: "State") -> "Steps":
        own_move = await self._decide(state) if action == "tick" and self._cues["thinking"] else None
        if action == "table" or "players" in state:
            with TABLE:
                from picopoker.games.holdem.table import moves, seating

                if action in moves.ACTIONS:
                    return await moves.make(state, action, arguments, own_move)
                seating.change(state, action, arguments)
                return ()
        with SOLO:
            from picopoker.games.holdem.solo.moves import make

            return await make(state, action, arguments)

    async def act(self, action: str, arguments: "State") -> "Steps":
        state, undo = dict(self._state), list(self._undo)
        if action == "undo":
            if not undo:
                raise InputError("There is nothing to undo", "no_undo")
            self._adopt(_take_back(undo, state), undo)
            return ()
        steps = await self._play(state, action, arguments)
        before = self._state
        if action in ("tick", "clock", "end"):
            before = dict(before)
            before.update({key: state.get(key) for key in _NOT_TAKEN_BACK})
        if action == "tick" and undo:  # The board's own move goes with the step that it answers.
            before = _take_back(undo, before)
        _remember(undo, _replaced(before, state))
        self._adopt(state, undo)
        return steps

    async def press(self, button: int) -> "Steps":
        """The view's `keys` are what the displays name for each button."""
        action = self._cues["keys"][button]
        return await self.act(action, {}) if action else ()
