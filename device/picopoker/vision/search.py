"""Gathers what the views and the patches show into cards."""

from micropython import const

from picopoker.vision.corner import Corner, length
from picopoker.vision.fuse import fuse

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Card
    from picopoker.vision.job import Steps
    from picopoker.vision.locate import View
    from picopoker.vision.match import Matcher

HOT = const(-8)
MOST_LOOKS = const(3)
_MOST_LEADS = const(24)
_MOST_CORNERS = const(28)
_MOST_MARKS = const(12)
_LEAST_CONTRAST = const(80)  # between black and paper; below it the locator starts to miss cards
_PLAIN_MARGIN = const(100)  # enough from one corner, if the card's face is in sight


def _merged(new: list[Corner], old: list[Corner], most: int) -> list[Corner]:
    if old:  # MicroPython's sort is not stable, so no key may tie
        new = sorted(
            new + [one for one in old if not one.is_among(new)], key=lambda one: (-one.heat, one.x, one.y)
        )
    return new[:most]


class Search:
    def __init__(self, matcher: "Matcher", width: int, height: int) -> None:
        self.matcher, self.width, self.height = matcher, 8 * width, 8 * height
        self.views: list[View] = []
        self.leads: list[Corner] = []  # suggested by a view and not yet looked at, hottest first
        self.marks: list[Corner] = []  # card centres, as the views saw them
        self.looking_at: list[Corner] = []
        self.corners: list[Corner] = []  # looked at, and perhaps indices
        self.cards: list[Card] = []
        self.settled: list[Card] = []  # plainly read, and neither on nor under another
        self.suspects: list[Card] = []  # lone corners that may be a card, or a trick of the artwork
        self.unexplained: list[Corner] = []  # marks that no card accounts for

    def faintness(self, dimmest: bool) -> tuple[int, int] | None:
        """The levels of black and of the dimmest or the brightest paper, if they are too close together."""
        levels = self.views[0].levels.replace(b"\x80", b"") or b"\x80"  # that grey lies outside the photo
        exposures = [card.corners[0].exposure for card in self.cards]
        papers = [exposure >> 16 for exposure in exposures] or [max(levels)]
        black = min([min(levels)] + [exposure >> 8 & 255 for exposure in exposures])
        paper = min(papers) if dimmest else max(papers)
        return (black, paper) if paper - black < _LEAST_CONTRAST else None

    def scan(self, view: "View", faint: tuple[int, int] | None = None) -> "Steps":
        view.faint = faint
        yield [view.patch()]
        network = self.matcher.network
        yield from view.scan(network)
        self.views.append(view)
        self.leads = _merged(view.peaks(network.arena, False), self.leads, _MOST_LEADS)
        self.marks = _merged(view.peaks(network.arena, True), self.marks, _MOST_MARKS)
        self._account()
        yield None

    def look(self, wanted: list[Corner]) -> "Steps":
        self.looking_at = wanted
        yield [corner.patch() for corner in wanted]
        yield from self.matcher.read(wanted)
        yield None
        self.leads = [lead for lead in self.leads if not lead.looks]
        known = self.corners + [corner for corner in wanted if corner.looks == 1]
        kept: list[Corner] = []
        for _, number in sorted([(-corner.legible, number) for number, corner in enumerate(known)])[
            :_MOST_CORNERS
        ]:
            corner = known[number]
            hopeful = corner.legible > -16 or (corner.presence > 0 and corner.looks < MOST_LOOKS)
            if hopeful and not corner.is_among(kept):
                kept.append(corner)
        intact = [
            card
            for card in self.cards
            if card.clear and all([corner in kept and corner not in wanted for corner in card.corners])
        ]
        self.corners, self.cards, self.settled, self.suspects = kept, [], [], []
        cards = fuse([corner for corner in kept if corner.legible > -16], intact)
        sizes = [card.size for card in cards if card.clear]
        for card in cards:
            if card.clear or not sizes or 25 * min(sizes) < 40 * card.size < 64 * max(sizes):
                (self.cards if card.legible + 2 * card.margin > 120 else self.suspects).append(card)
        self._account()

    def _account(self) -> None:
        heights = [card.height for card in self.cards]
        least, most = (5 * min(heights) // 8, 2 * max(heights)) if heights else (0, 1 << 20)
        self.unexplained, in_sight = [], []
        for mark in self.marks:
            if mark.heat >= HOT and least < mark.size < most:
                for card in self.cards:
                    if 3 * length(mark.x - card.x, mark.y - card.y) < card.height:
                        if mark.heat >= 8 and card.margin >= _PLAIN_MARGIN:
                            in_sight.append(card)
                        break
                else:
                    self.unexplained.append(mark)
        self.settled = [
            card
            for card in self.cards
            if card.clear and (card.spanned or card in in_sight) and not self.is_covered(card)
        ]

    def is_covered(self, card: "Card") -> bool:
        """Whether it and another lie well over each other, and so might hide all of a third but its index."""
        x, y, reach = card.x, card.y, card.height >> 1
        return len([other for other in self.cards if length(x - other.x, y - other.y) < reach]) > 1

    def is_explained(self, thing: Corner) -> bool:
        for card in self.settled:  # noqa: SIM110  (a generator costs more than the whole loop)
            if card.explains(thing):
                return True
        return False

    def is_complete(self) -> bool:
        """Whether there is no sign of another card, and the last view was fine enough to have shown one."""
        cards = self.cards
        if not cards or self.unexplained:
            return False
        for card in cards:
            if card not in self.settled and (len(card.corners) < 2 or self.is_covered(card)):
                return False
        return 8 * max([card.height for card in cards]) > 26 * self.views[-1].pitch

    def leads_above(self, heat: int) -> list[Corner]:
        wanted: list[Corner] = []
        for lead in self.leads:
            if lead.heat < heat:
                break
            if not (lead.is_among(self.corners) or self.is_explained(lead)):
                wanted.append(lead)
        if len(wanted) > 10 and not self.corners:
            # Diagonally opposite corners, where it has them, fix a card's place.
            wanted = [lead for lead in wanted if _is_left_hand(lead)] or wanted
        return wanted


def _is_left_hand(lead: Corner) -> bool:
    return (lead.centre[0] - lead.x) * lead.axes[0] + (lead.centre[1] - lead.y) * lead.axes[1] > 0
