"""The cards at rest on the table, and what a game may ask about how they lie."""

from micropython import const

from picopoker.cards import name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.watch import Seen, Trace, Watch

UNREAD = const(-1)
# What has become of a card since its move.
IN_PLACE = const(0)
PUSHED_ASIDE = const(1)
GONE = const(2)
DEALT_AGAIN = const(3)  # it was gone, and is back somewhere else
# Distances between centres, in percent of a card's height.
_SAME_PLACE = const(25)
_NEIGHBOURS = const(170)


def _is_within(percent: int, height: int, across: int, down: int) -> bool:
    reach = percent * height // 100
    return across * across + down * down <= reach * reach


def is_same_place(height: int, across: int, down: int) -> bool:
    return _is_within(_SAME_PLACE, height, across, down)


def trace_spent(spent: "dict[int, Trace]", seen: "Sequence[Seen]", is_flawed: bool) -> "dict[int, Trace]":
    """Follow the spent cards into a new frame. One that a flawed frame lacks may well be there."""
    traces = {card: (x, y, fate if is_flawed else GONE) for card, (x, y, fate) in spent.items()}
    for card, x, y, height, _, _ in seen:
        if card in spent:
            old_x, old_y, fate = spent[card]
            if is_same_place(height, x - old_x, y - old_y):
                fate = IN_PLACE if fate == GONE else fate
            else:
                fate = DEALT_AGAIN if fate in (GONE, DEALT_AGAIN) else PUSHED_ASIDE
            traces[card] = x, y, fate
    return traces


class Card:
    """`fate` is None unless the card has been in a move."""

    def __init__(self, seen: "Seen", spent: "dict[int, Trace]") -> None:
        self.card, self.x, self.y, self.height, self.row, self.is_sure = seen
        self.name = "??" if self.card == UNREAD else name(self.card)
        self.fate = spent[self.card][2] if self.card in spent else None

    def is_beside(self, x: int, y: int) -> bool:
        return _is_within(_NEIGHBOURS, self.height, self.x - x, self.y - y)


class Sighting:
    """`cards` are in reading order. While the table moves there are none, and `is_read` is False."""

    def __init__(self, watch: "Watch") -> None:
        self.cards = [Card(seen, watch.spent) for seen in watch.seen]
        self.spent = dict(watch.spent)
        self.is_read, self.is_flawed, self.was_hidden = watch.frames > 0, watch.is_flawed, watch.is_hidden
        self._gaps = watch.gaps

    def fresh(self, among: "list[Card]") -> "list[Card]":
        """Those that have not lain here since a move."""
        return [one for one in among if one.fate in (None, DEALT_AGAIN)]

    def unmoved(self, among: "list[Card]") -> "list[Card]":
        """Those that lie where their move left them."""
        return [one for one in among if one.fate == IN_PLACE]

    def spend(self, cards: "list[Card]") -> None:
        for one in cards:
            if one.card != UNREAD:
                self.spent[one.card] = one.x, one.y, IN_PLACE

    def forget_the_gone(self) -> None:
        """For when the deck has been shuffled."""
        self.spent = {card: trace for card, trace in self.spent.items() if trace[2] != GONE}

    def group(self, seeds: "list[Card]", among: "list[Card]") -> "list[Card]":
        """The seeds, their neighbours, and theirs."""
        found = list(seeds)
        for one in found:  # which grows
            found += [other for other in among if other not in found and one.is_beside(other.x, other.y)]
        return [one for one in self.cards if one in found]

    def groups(self, among: "list[Card]") -> "list[list[Card]]":
        found = []
        while among:
            found.append(self.group(among[:1], among))
            among = [one for one in among if one not in found[-1]]
        return found

    def rows(self, cards: "list[Card]") -> "list[list[Card]]":
        return [[one for one in cards if one.row == row] for row in sorted({one.row for one in cards})]

    def names(self, cards: "list[Card]") -> list[str]:
        return [one.name for one in cards]

    def may_lack_a_card(self, cards: "list[Card]") -> bool:
        """Whether one may have been missed that belongs with these, and not with the others in view."""
        for x, y, _ in self._gaps:
            distances = [((one.x - x) ** 2 + (one.y - y) ** 2, one in cards) for one in self.cards]
            if not distances or min(distances)[1] or any([one.is_beside(x, y) for one in cards]):
                return True
        return self.is_flawed

    def is_clear(self, cards: "list[Card]") -> bool:
        return all([one.is_sure for one in cards]) and not self.may_lack_a_card(cards)
