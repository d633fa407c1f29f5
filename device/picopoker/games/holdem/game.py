"""Hold'em's front: it holds the state and its undo, and hands each move to the scene that makes it."""

from micropython import const

from picopoker import games
from picopoker.errors import InputError
from picopoker.games.holdem import (
    ADVISER,
    EVENING,
    HISTORY,
    MIGRATIONS,
    ODDS,
    START,
    STRATEGY,
    TABLE,
    WATCHING,
    clock,
    undo,
)
from picopoker.games.holdem.state import THE_EVENING, VERSION, Adviser, Table, load_state
from picopoker.screens import Screens

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeGuard

    from picopoker.games import Arguments, Json
    from picopoker.games.holdem.state import Clock, Presentation, State
    from picopoker.screens import Steps
    from picopoker.storage.records import Saved
    from picopoker.watching.sighting import Sighting
    from picopoker.watching.verdict import Verdict

# The actions of the scene EVENING.
_CHANGES = const(" join rebuy add_on sit leave bust count spread mend place own blinds clock end ")


def _present(state: "State") -> "Presentation":
    if isinstance(state, Table) and state.ended:
        with EVENING:
            from picopoker.games.holdem.evening.last_screen import present as present_end

            return present_end(state)
    if isinstance(state, Table):
        with TABLE:
            from picopoker.games.holdem.table.view import present as present_table

            return present_table(state)
    assert isinstance(state, Adviser)
    with ADVISER:
        from picopoker.games.holdem.adviser.view import present

        return present(state)


def _is_one_hand(before: "State", after: Table) -> "TypeGuard[Table]":
    return isinstance(before, Table) and (before.evening, before.number) == (after.evening, after.number)


class Game(games.Game):
    VERSION = VERSION

    def __init__(self, saved: "Saved | None" = None) -> None:
        if saved is None:
            self._adopt([], Adviser())
            return
        if saved.get("state", {}).get("history"):
            with HISTORY:
                from picopoker.games.holdem.history import folder

                folder.trim_text(saved)
        if saved["version"] != VERSION:
            with MIGRATIONS:
                from picopoker.games.holdem import migrations

                saved = migrations.to_latest(saved)
        if not all([type(row[0]) is str for row in saved["undo"]]):
            raise ValueError
        self._adopt(saved["undo"], load_state(saved["state"]))

    def _adopt(self, rows: "undo.Rows", state: "State") -> None:
        self._shown = _present(state)
        self._undo, self.state = rows, state
        STRATEGY.seldom = ODDS.seldom = state.is_table  # the adviser needs them after every photo

    def save(self) -> "Json":
        """Fields at their defaults are left out: a save that needs a second block takes 45 ms longer."""
        fields = self.state.differences(type(self.state)())
        fields["is_table"] = self.state.is_table
        return {"version": VERSION, "state": fields, "undo": self._undo}

    def view(self) -> "Json":
        """The board keeps the view encoded, so this lets go of it."""
        view, self._shown.view = self._shown.view or _present(self.state).view, None
        assert view
        view["undoable"] = bool(self._undo)
        return view

    def public(self) -> "Json":
        return self._shown.public

    def _clock(self) -> "Clock | None":
        return self.state.clock if isinstance(self.state, Table) else None

    def live(self) -> "Json":
        now = self._clock()
        return {"seconds": clock.seconds_left(now), "running": clock.is_running(now)} if now else {}

    def screens(self) -> Screens:
        screens, state = self._shown.screens, self.state
        if not isinstance(state, Table) or not state.clock or state.ended:
            return screens
        minutes, seconds = divmod(clock.seconds_left(state.clock), 60)
        label = self._shown.level_name if clock.is_running(state.clock) else "Paused"
        return Screens(screens.left + [f"{label} {minutes}:{seconds:02}"], screens.right, screens.leds)

    def is_due(self) -> bool:
        now = self._clock()
        return self._shown.bot_is_due or self.has_work_left() or (now is not None and clock.is_due(now))

    def has_work_left(self) -> bool:
        return isinstance(self.state, Table) and bool(self.state.unrecorded)

    def expects_photo(self) -> bool:
        return self._shown.wants_photo

    def card_counts(self) -> list[int]:
        return self._shown.card_counts

    async def _make(self, action: str, arguments: "Arguments") -> "tuple[State, Steps]":
        """The state after the move, which works on a copy."""
        if action == "table":
            with START:
                from picopoker.games.holdem import start

                return start.new_table(self.state, arguments), ()
        if isinstance(self.state, Adviser):
            with ADVISER:
                from picopoker.games.holdem.adviser import moves as adviser

                return await adviser.make(self.state, action, arguments)
        if action == "close":
            return Adviser(), ()
        state, bot_move = self.state.copy(), None
        assert isinstance(state, Table)
        if action.split() == [action] and f" {action} " in _CHANGES:
            with EVENING:
                from picopoker.games.holdem.evening import moves as evening

                return state, evening.make(state, action, arguments)
        if action == "tick" and self._shown.bot_is_due:
            with STRATEGY:  # before the table's code is loaded, as the heap may not hold both
                from picopoker.games.holdem.strategy.bot import decide

                bot_move = await decide(state)
        with TABLE:
            from picopoker.games.holdem.table import moves as table

            return state, await table.make(state, action, arguments, bot_move)

    def _record(self) -> None:
        """Write what the last move has left unrecorded. That would have taken as long as the move itself."""
        if isinstance(self.state, Table) and self.state.unrecorded:
            with HISTORY:
                from picopoker.games.holdem.history import keeping

                self.warning = keeping.record(self.state)
            table = self.state.shallow_copy()
            table.unrecorded = ""
            self.state = table

    def _take_back(self) -> "Steps":
        if not self._undo:
            is_shown = isinstance(self.state, Table) and self.state.bot_is_open
            cause = "Undo stops where the board showed its cards" if is_shown else "There is nothing to undo"
            raise InputError(cause, "no_undo")
        before, steps = self.state, []
        rows, after = undo.take_back(self._undo, before)
        if isinstance(before, Table) and isinstance(after, Table) and before.evening == after.evening:
            after.rewinds = before.rewinds
            if _is_one_hand(before, after):
                with TABLE:
                    from picopoker.games.holdem.table import fair_play

                    steps = fair_play.after_undo(before, after)
        if isinstance(after, Table):
            after.unrecorded = THE_EVENING if after.ended else ""
            was_settled = _is_one_hand(before, after) and before.result and not after.result
            was_left = not isinstance(before, Table) or before.ended or before.evening != after.evening
            if was_settled or (was_left and not after.ended):
                with HISTORY:
                    from picopoker.games.holdem.history import keeping

                    self.warning = keeping.take_back(before, after)
        self._adopt(rows, after)
        return steps or ()

    async def act(self, action: str, arguments: "Arguments") -> "Steps":
        if action == "undo":
            return self._take_back()
        self._record()
        if action == "tick" and isinstance(self.state, Table) and not self.is_due():
            return ()
        rows, before = self._undo, self.state
        after, steps = await self._make(action, arguments)
        if action in ("table", "close"):
            with HISTORY:
                from picopoker.games.holdem.history import keeping

                self.warning = keeping.change_tables(before, after) or self.warning
        if isinstance(before, Table) and isinstance(after, Table):
            if action in ("tick", "clock", "end"):
                before = before.shallow_copy()  # time passes, and the bot learns, for good
                before.clock, before.habits, before.unlearnt = after.clock, after.habits, after.unlearnt
            elif after.bot_is_open and not before.bot_is_open:
                # Only the cards that this move has entered can still be taken back, as they may be misread.
                was_asked = action == "show" and arguments.get("cards") is None
                rows, before = [], (after if was_asked else before).shallow_copy()
                before.bot_is_open = True
        if action == "tick" and rows:  # the bot's move is undone with the one that it answers
            rows, before = undo.take_back(rows, before)
        self._adopt(undo.remember(rows, before, after), after)
        return steps

    async def press(self, button: int) -> "Steps":
        action = self._shown.buttons[button]
        return await self.act(action, {}) if action else ()

    def judge(self, sighting: "Sighting", verdict: "Verdict") -> None:
        with WATCHING:
            from picopoker.games.holdem.watching import adviser, table

            if isinstance(self.state, Table):
                table.judge(self.state, self._shown, sighting, verdict)
            elif isinstance(self.state, Adviser):
                adviser.judge(self.state, self._shown, sighting, verdict)
