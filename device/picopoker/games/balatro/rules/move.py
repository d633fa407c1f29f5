"""A move, once its arguments have been checked, and the checks that depend on the run."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.balatro.rules.packing import LETTERS_A_CARD
from picopoker.games.balatro.state import CHOOSING_BLIND, IN_PACK, IN_ROUND, IN_SHOP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping

    from picopoker.games.balatro.state import Run, Thing

ANY_PHASE = (CHOOSING_BLIND, IN_ROUND, IN_SHOP, IN_PACK)  # of a run that has not ended


class Move:
    """docs/balatro.md says which action takes which of these."""

    held: list[int] | None = None  # the rest of the hand, if it is given
    first_row = 0  # how many of the cards lie in the first of two rows
    duplicates = False  # whether a card may come twice
    slot = 0
    to = 0
    sells_consumable = False
    uses_at_once = False
    seed = ""
    deck = ""
    stake = ""
    helps: "Mapping[str, bool]"
    # What `note` has found, for the journal.
    noted: str | None = None
    in_hand = 0
    is_whole = False

    def __init__(self, action: str, cards: list[int]) -> None:
        self.action, self.cards = action, cards

    def note(self, run: "Run") -> None:
        """The hand as the board knows it, with the move's cards still in it."""
        self.noted, self.in_hand = run.held, run.in_hand
        self.is_whole = len(run.held) == LETTERS_A_CARD * run.in_hand

    def shelf(self, run: "Run") -> "list[Thing]":
        """The things that its `slot` counts among."""
        if self.action in ("buy", "take"):
            return run.offers if self.action == "buy" else run.choices
        if self.action == "use" or self.sells_consumable:
            return run.consumables
        return run.jokers if self.action in ("sell", "move") else []


def require_phase(run: "Run", *phases: str) -> None:
    phase = run.shown_phase()
    if phase not in phases:
        cause = {
            IN_ROUND: "Finish this round first",
            IN_SHOP: "Leave the shop first",
            CHOOSING_BLIND: "Play or skip the blind first",
            IN_PACK: "Take from the pack, or skip it",
        }.get(phase, "This run is over: start a new one")
        raise InputError(cause, "wrong_phase", phase=phase)


def require_slot(slot: int, things: "list[Thing]", kind: str) -> int:
    if not 0 <= slot < len(things):
        raise InputError(f"There is no {kind} in slot {slot}", "bad_slot")
    return slot
