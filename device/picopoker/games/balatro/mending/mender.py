"""Makes the moves again, one at a time, so that mending needs no more heap than they did."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.mending import chores
from picopoker.games.balatro.mending.replay import Replay
from picopoker.games.balatro.moves import dispatch, journal

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Entry, Run, Session, State

    class Game(Protocol):
        state: State
        session: Session

        def settled_run(self) -> Run: ...


class Mender:
    """Only a hand can be refused, and it comes first. So the game changes only if the mending is allowed."""

    def __init__(self, game: "Game", request: "Move") -> None:
        self._game, self._action = game, request.action
        self._replay, self._layout = Replay(game.state, request), chores.Layout(game.state.run)
        self._state = state = game.state.shallow_copy()
        state.run = self._replay.start
        journal.close(state)
        if self._replay.undoes_the_hand():
            state.last_hand, state.steps = None, []

    def _make_again(self, entry: "Entry") -> None:
        """A later move that no longer fits is taken back too."""
        state, replay = self._state, self._replay
        if replay.waits(state.run, entry):
            state.journal = list(state.journal) + [replay.waiting(entry)]
            return
        before, undrawn = state.run, replay.undrawn
        state.run = dispatch.working_copy(before, "replay")
        try:
            move = replay.move_of(state.run, entry)
            if move.action != "hold":
                dispatch.apply(state, move)
        except InputError:
            if entry["action"] == "play":
                raise
            state.run, replay.undrawn = before, undrawn
            replay.taken_back.append(entry)
        else:
            journal.add(state, move, before)
            state.run.share_with(replay.start)

    def _adopt(self) -> None:
        """The old run leaves the heap before the shop's code comes in."""
        self._game.state = self._state
        self._game.settled_run()
        self._state = self._game.state

    def mend(self) -> None:
        told: list[tuple[str, str]] = []
        for entry in self._replay.entries:
            self._make_again(entry)
            self._adopt()
            if entry["action"] == "play" and self._action == "correct":
                told = chores.not_of_cards(self._state.run.news)
        run = self._state.run = self._state.run.shallow_copy()
        run.news = chores.news(self._layout, run, self._replay) + told
        self._game.state = self._state
        self._game.session.follow(self._action)
