"""Balatro's front: it holds the state, and hands each job to the scene that does it."""

from micropython import const

from picopoker import games
from picopoker.errors import InputError
from picopoker.games.balatro import MENDING, MOVES, SHOP, START, VIEWS, WATCHING
from picopoker.games.balatro.state import IN_ROUND, VERSION, Session
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments, Json
    from picopoker.games.balatro.state import Run
    from picopoker.screens import Screens, Steps
    from picopoker.storage.records import Saved
    from picopoker.watching.sighting import Sighting
    from picopoker.watching.verdict import Verdict


class Game(games.Game):
    VERSION = VERSION

    def __init__(self, saved: "Saved | None" = None) -> None:
        self.session = Session()
        with START:
            from picopoker.games.balatro.start import loading

            self.state = loading.load(saved)

    def settled_run(self) -> "Run":
        """A hand's show starts at once. Its pending effects and the cash-out wait until this is called."""
        if self.state.run.is_unsettled():
            with SHOP:
                from picopoker.games.balatro.shop import settling

                state = self.state.shallow_copy()
                state.run = state.run.copy()  # only now, as it would break up the blocks that an import needs
                settling.settle(state.run)
            state.run.share_with(self.state.run)
            self.state = state
        return self.state.run

    def save(self) -> "Json":
        run, before = self.settled_run(), self.state.before
        changed = before.differences(run) if before else {}
        return dict(self.state.fields(), version=VERSION, run=run.fields(), before=changed)

    def view(self) -> "Json":
        self.settled_run()  # from here, as the shop needs nearly all of the C stack
        self.screens()
        with VIEWS:
            from picopoker.games.balatro.views import page

            return page.view(self.state, self.session)

    def screens(self) -> "Screens":
        """They are drawn up once after each move, with the view."""
        if not self.session.screens:
            self.settled_run()
            with VIEWS:
                from picopoker.games.balatro.views import displays

                self.session.screens = displays.at_rest(self.state, self.session)
        return self.session.screens

    def live(self) -> "Json":
        return {"progress": self.session.progress}

    def expects_photo(self) -> bool:
        """After a hint, the player taps the cards that are on the page."""
        return self.state.run.phase == IN_ROUND and not self.session.hint

    def card_counts(self) -> list[int]:
        """A move, or the whole hand."""
        run = self.state.run
        return list(range(1, MAX_PLAYED + 1)) + [run.in_hand] if run.phase == IN_ROUND else []

    async def act(self, action: str, arguments: "Arguments") -> "Steps":
        self.settled_run()
        with MOVES:
            from picopoker.games.balatro.moves import dispatch, requests

            move = requests.read(action, arguments)
            if action in ("undo", "correct"):
                with MENDING:
                    from picopoker.games.balatro.mending.mender import Mender

                    Mender(self, move).mend()
            else:
                self.state = await dispatch.make(self.state, self.session, move)
            return dispatch.show(self.state, self.session.action, self.settled_run)

    async def press(self, button: int) -> "Steps":
        with VIEWS:
            from picopoker.games.balatro.views import menu

            request = menu.press(self.settled_run(), self.session, button)
        if request:
            return await self.act(*request)
        if self.session.offered:
            await self._try_what_is_offered(*self.session.offered)
        return ()

    def judge(self, sighting: "Sighting", verdict: "Verdict") -> None:
        verdict.wants_frames = self.state.run.shown_phase() == IN_ROUND
        if verdict.wants_frames:
            with WATCHING:
                from picopoker.games.balatro import watching

                watching.judge(self.state, sighting, verdict)

    async def _try_what_is_offered(self, action: str, arguments: "Arguments") -> None:
        """So that the displays never name a press which can only be refused."""
        try:
            with MOVES:
                from picopoker.games.balatro.moves import dispatch, requests

                await dispatch.make(self.state, Session(), requests.read(action, arguments))
        except InputError as refusal:
            with VIEWS:
                from picopoker.games.balatro.views import menu

                menu.withdraw(self.session, refusal)
