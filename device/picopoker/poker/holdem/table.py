"""One hand in progress, as the player sees it: the cards, the pot, and whose turn it is."""

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.holdem.player import STRANGERS, bet_doubt, call_doubt

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

BIG_BLIND = const(2)
MAX_DOLLARS = const(1_000_000)
_MEMORY = const(200)

# Their order is the saved format. A list in a field is replaced, never changed, so copies may share it.
_FIELDS = "phase hole board rivals odds seats opponents middle mine theirs matched doubt habits number"


def whole(number: object, what: str, least: int, most: int = MAX_DOLLARS) -> int:
    if type(number) is not int or not least <= number <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most}")
    return number


class Table:
    """Phases: empty; while live, turn (the player's), raised (theirs) or level; showdown, folded or won."""

    def __init__(self, saved: "list[Any] | None" = None) -> None:
        self.seats = 1
        self.habits = list(STRANGERS)
        self.number = 0
        self.clear()
        if saved is not None:
            if [type(field) for field in saved] != [type(field) for field in self.save()]:
                raise ValueError
            for field, content in zip(_FIELDS.split(), saved):
                setattr(self, field, content)

    def save(self) -> "list[Any]":
        return [getattr(self, field) for field in _FIELDS.split()]

    def clear(self) -> None:
        self.phase = "empty"
        self.hole: list[int] = []
        self.board: list[int] = []
        self.rivals: list[list[int]] = []
        self.odds: list[int] = []
        self.opponents = self.seats
        self.middle = self.doubt = 0
        # This street's bets: the player's, the highest of theirs, and what all the others have matched.
        self.mine = self.theirs = self.matched = BIG_BLIND
        self.number += 1

    def live(self) -> bool:
        return self.phase in ("turn", "raised", "level")

    def pot(self) -> int:
        return self.middle + self.mine + self.theirs + self.matched * (self.opponents - 1)

    def to_call(self) -> int:
        return max(0, self.theirs - self.mine)

    def _note(self, at: int, chances: int, taken: int) -> None:
        habits = list(self.habits)
        habits[at] += chances
        habits[at + 1] += taken
        if habits[at] > _MEMORY:  # Old hands fade, as players change their ways.
            habits[at] //= 2
            habits[at + 1] //= 2
        self.habits = habits

    def open_street(self) -> None:
        self.phase = "turn"
        self._note(0, self.opponents, 0)

    def close_street(self) -> None:
        """More cards have come, so any open bet was called."""
        if self.live():
            self.call()
        self.middle = self.pot()
        self.mine = self.theirs = self.matched = 0

    def they_bet(self, amount: object) -> None:
        total = whole(amount, "Their bet", max(self.mine, self.theirs) + 1)
        over = total - max(self.mine, self.theirs)
        doubt = bet_doubt(len(self.board), over, self.pot(), self.habits)
        if self.phase == "raised":
            doubt *= 2
            self._note(2, 1, 0)
        self.doubt += doubt
        self._note(0, 0, 1)
        self.theirs, self.phase = total, "turn"

    def raise_to(self, amount: object) -> None:
        self.mine = whole(amount, "Your bet", max(self.mine, self.theirs) + 1)
        self.phase = "raised"

    def call(self) -> None:
        """Whoever is behind matches the bet."""
        if self.phase == "raised":
            self.doubt += call_doubt(len(self.board), self.habits)
            self._note(2, self.opponents, 0)
        self.mine = self.theirs = self.matched = max(self.mine, self.theirs)
        self.phase = "level"

    def fold(self) -> None:
        """They all fold to the player's raise; at any other time it is the player who folds."""
        if self.phase == "raised":
            self._note(2, self.opponents, self.opponents)
        self.phase = "won" if self.phase == "raised" else "folded"

    def set_opponents(self, count: object) -> None:
        """In a hand, those who leave have folded. Between hands, this sizes the table."""
        opponents, pot = whole(count, "Opponents", 1, 9), self.pot()
        gone = self.opponents - opponents
        if self.phase == "raised" and gone > 0:
            self._note(2, gone, gone)
        self.seats = max(self.seats, opponents) if self.live() else opponents
        if self.live() or self.phase == "empty":
            self.opponents, self.odds = opponents, []
            if self.board and gone > 0:  # Before the flop, most who fold have paid nothing.
                self.middle += pot - self.pot()

    def set_pot(self, amount: object) -> None:
        self.middle += whole(amount, "The pot", self.pot() - self.middle) - self.pot()

    def post(self, amount: object) -> None:
        """Say which blind the player has paid."""
        if self.board or self.phase != "turn" or self.theirs != BIG_BLIND:
            raise InputError("Blinds come before any bet")
        self.mine = whole(amount, "The blind", 0, BIG_BLIND)
