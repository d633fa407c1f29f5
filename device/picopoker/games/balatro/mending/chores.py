"""Tells the player which real cards to move, so that the table agrees with the mended run."""

from micropython import const

from picopoker.cards import DECK_SIZE, names
from picopoker.games.balatro.rules.held import without
from picopoker.games.balatro.rules.packing import LETTERS_A_CARD, unpack
from picopoker.games.balatro.state import IN_ROUND, LOST, SET_ASIDE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.mending.replay import Replay
    from picopoker.games.balatro.state import Entry, Run

_CHORES = const(
    "Take back||Lay down|with the played cards|Discard||Set aside||Put|back on top of the pile|"
    "Put|back in the deck"
)
# Where a card may lie, in the order of those words. The pile and the deck follow.
_HAND = const(0)
_PLAYED = const(1)
_DISCARDED = const(2)
_ASIDE = const(3)


class Layout:
    """The cards that are known to lie in each of those `places`. A round that is over counts as it ended."""

    def __init__(self, run: "Run") -> None:
        aside = [card for card in range(DECK_SIZE) if run.ledger[card] == SET_ASIDE]
        table = [run.held, run.played, run.discarded] if run.phase in (IN_ROUND, LOST) else run.cleared
        self.places = [without(unpack(cards), aside) for cards in table] + [aside]
        self.phase, self.in_pile = run.phase, run.in_pile


def _everywhere(places: list[list[int]]) -> list[int]:
    return [card for place in places for card in place]


def _moving(old: Layout, new: "Run", replay: "Replay") -> list[list[int]]:
    """For each place, the cards that must go there."""
    were, are = old.places, Layout(new).places
    seen = _everywhere(were)
    moving = [without(now, then) for then, now in zip(were, are)]
    # A card that was not seen before lies where it should, unless a round that had ended now goes on.
    for place in (_HAND, _PLAYED, _DISCARDED) if old.phase == IN_ROUND else (_PLAYED,):
        moving[place] = [card for card in moving[place] if card in seen]
    gone = without(without(seen, _everywhere(are)), replay.misread + replay.undrawn)
    laid = were[_PLAYED] + were[_DISCARDED] + unpack("".join([one["cards"] for one in replay.taken_back]))
    if new.phase != IN_ROUND:  # so nothing was drawn
        return moving + [without(gone, were[_ASIDE]), [card for card in gone if card in were[_ASIDE]]]
    lifted = [card for card in gone if card in laid and card not in were[_HAND]]
    moving[_HAND] += lifted
    return moving + [replay.undrawn, [card for card in without(gone, lifted) if card in were[_ASIDE]]]


def _taken_back(entry: "Entry") -> tuple[str, str] | None:
    action = entry["action"]
    if action == "discard" and not entry["cards"]:
        return "Take back", "the cards of that discard, and put those drawn for it back on the pile"
    if action == "skip":
        return "The skip", "is taken back"
    words = {"buy": "not bought", "sell": "not sold", "use": "not used", "take": "not taken"}.get(action)
    return (entry["name"], f"is {words} after all") if words else None


def not_of_cards(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """A move's own news, without what it says to do with a card: that may have been done already."""
    return [line for line in lines if len(line[0]) != LETTERS_A_CARD or "joins" in line[1]]


def news(old: Layout, new: "Run", replay: "Replay") -> list[tuple[str, str]]:
    lines = list(filter(None, map(_taken_back, replay.taken_back)))
    words = _CHORES.split("|")
    for cards, verb, where in zip(_moving(old, new, replay), words[::2], words[1::2]):
        if cards:
            lines.append((verb, " ".join(names(cards) + [where]).strip()))
    unnamed = new.in_pile - old.in_pile - len(replay.undrawn)
    if unnamed > 0 and old.phase == new.phase == IN_ROUND:
        last = f"last {unnamed} cards" if unnamed > 1 else "last card"
        lines.append(("If you have drawn,", f"put the {last} back on the pile"))
    return lines
