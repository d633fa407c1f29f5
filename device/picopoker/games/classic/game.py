"""The default game: score one hand at a time, and count it up on the board."""

from micropython import const

from picopoker import games
from picopoker.cards import names, parse
from picopoker.errors import InputError
from picopoker.games.classic.scoring import score
from picopoker.hands import MAX_PLAYED
from picopoker.runtime.scenes import Scene
from picopoker.screens import Screens, Step, hand_screen, large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments, Json
    from picopoker.games.classic.scoring import Scored
    from picopoker.screens import Steps
    from picopoker.storage.records import Saved
    from picopoker.watching.sighting import Sighting
    from picopoker.watching.verdict import Verdict

_MAX_OFFERED = const(25)
_NAME_MS = const(700)  # for eyes to turn from the phone to the displays, before the count begins
_WATCHING = Scene("picopoker.games.classic.watching", code_kb=1)


class Game(games.Game):
    DURABLE = False

    def __init__(self, saved: "Saved | None") -> None:
        self._last = score(parse(saved["last"])) if saved and saved["last"] else None
        self._offered: list[str] | None = saved["offered"] if saved else None
        # Of the last hand, so that the page counts in step with the LEDs.
        self._name_ms: int = saved["name_ms"] if saved else _NAME_MS

    def save(self) -> "Json":
        last = self._last and self._last["cards"]
        return {"version": self.VERSION, "last": last, "offered": self._offered, "name_ms": self._name_ms}

    def view(self) -> "Json":
        return {"last": self._last, "choose": self._offered, "name_ms": self._name_ms}

    def screens(self) -> Screens:
        if self._offered:
            return Screens([f"#{len(self._offered)} cards"], ["Choose up to 5", "on your phone"])
        if not self._last:
            return Screens(["#Classic"], ["Photograph", "1 to 5 cards"])
        return Screens(hand_screen(self._last["hand"], self._last["cards"]), _total(self._last))

    async def act(self, action: str, arguments: "Arguments") -> "Steps":
        if action != "play":
            raise InputError("Classic has one action: play", "no_such_action")
        cards = parse(arguments.get("cards"))
        if MAX_PLAYED < len(cards) <= _MAX_OFFERED:
            self._offered = names(cards)
            return ()
        self._last, self._offered = score(cards), None
        self._name_ms = 0 if arguments.get("at_once") is True else _NAME_MS
        return _count_up(self._last, self._name_ms)

    async def press(self, button: int) -> "Steps":
        """Either button shows the last hand again, and leaves a choice that is being made alone."""
        return _count_up(self._last, _NAME_MS) if self._last else ()

    def judge(self, sighting: "Sighting", verdict: "Verdict") -> None:
        with _WATCHING:
            from picopoker.games.classic import watching

            watching.judge(self._last["cards"] if self._last else [], sighting, verdict)


def _total(hand: "Scored") -> list[str]:
    return [f"{hand['chips']} x {hand['mult']}", "", large(str(hand["total"]))]


def _count_up(hand: "Scored", name_ms: int) -> "Steps":
    chips, mult = hand["base"]
    yield Step(hand_screen(hand["hand"], hand["cards"]), ["", large(f"{chips} x {mult}")], hold_ms=name_ms)
    for count, (place, chips, mult) in enumerate(hand["steps"]):
        right = [hand["cards"][place], large(f"{chips} x {mult}")]
        yield Step(None, right, leds=1 << place, beep_ms=200, hertz=523 + 66 * count, hold_ms=1000)
    yield Step(None, _total(hand), hold_ms=1000)
