"""The default game: score one hand at a time, and count it up on the board."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games import hand_screen, large
from picopoker.poker.cards import name, parse
from picopoker.poker.hands import MAX_PLAYED
from picopoker.poker.scoring import score

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from picopoker.games import Screens, Step

_MAX_OFFERED = const(9)


class Game:
    def __init__(self, saved: object = None) -> None:
        self._last: dict[str, Any] | None = None
        self._offered: list[str] | None = None

    def save(self) -> None:
        """Classic keeps nothing, which spares the flash a write for every hand."""

    def view(self) -> "dict[str, Any]":
        return {"last": self._last, "choose": self._offered}

    def screens(self) -> "Screens":
        if self._offered:
            return [f"#{len(self._offered)} cards"], ["Choose up to 5", "on your phone"]
        last = self._last
        if not last:
            return ["#Classic"], ["Photograph", "1 to 5 cards"]
        return hand_screen(last), [f"{last['chips']} x {last['mult']}", "", large(str(last["total"]))]

    async def act(self, action: str, args: "dict[str, Any]") -> "Iterable[Step]":
        if action != "play":
            raise InputError("Classic has one action: play")
        cards = parse(args.get("cards"))
        if MAX_PLAYED < len(cards) <= _MAX_OFFERED:
            self._offered = [name(card) for card in cards]
            return ()
        self._last = score(cards)
        self._offered = None
        return self._show(self._last)

    async def press(self, button: int) -> "Iterable[Step]":
        """Either button shows the last hand again."""
        self._offered = None
        return self._show(self._last) if self._last else ()

    def _show(self, hand: "dict[str, Any]") -> "Iterator[Step]":
        chips, mult = hand["base"]
        yield hand_screen(hand), ["", large(f"{chips} x {mult}")], 0, 0, 0, 700
        for count, (place, chips, mult) in enumerate(hand["steps"]):
            right = [hand["cards"][place], large(f"{chips} x {mult}")]
            yield None, right, 1 << place, 200, 523 + 66 * count, 1000
        yield None, self.screens()[1], 0, 0, 0, 1000
