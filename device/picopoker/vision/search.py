"""Decides where to look next, until the photo is understood or the allowance is spent."""

from micropython import const

from picopoker.vision.card import Card
from picopoker.vision.corner import Corner, length
from picopoker.vision.fuse import fuse
from picopoker.vision.job import size_of
from picopoker.vision.locate import View
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.pixels import PATCH_BYTES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps
    from picopoker.vision.match import Matcher

MOST_BYTES = const(290_000)
_MOST_ROUNDS = const(14)
_MOST_LOOKS = const(3)
_MOST_LEADS = const(28)
_MOST_CORNERS = const(32)
_MOST_MARKS = const(16)
_HOT = const(-8)
_WELL_FRAMED = const(40)


class Search:
    def __init__(self, matcher: "Matcher", width: int, height: int) -> None:
        self.matcher, self.width, self.height = matcher, 8 * width, 8 * height
        self.views: list[View] = []
        self.leads: list[Corner] = []  # suggested by a view and not yet looked at, hottest first
        self.marks: list[Corner] = []  # card centres, as the views saw them
        self.corners: list[Corner] = []  # looked at, and perhaps indices
        self.looking_at: list[Corner] = []
        self.cards: list[Card] = []
        self.suspects: list[Card] = []  # lone corners that may be a card, or a trick of the artwork
        self.bytes_left = MOST_BYTES
        self.exhausted = False  # whether it stopped with a hot lead unseen

    def run(self) -> "Steps":
        yield from self._scan(View(0, 0, self.width, self.height))
        for _ in range(_MOST_ROUNDS):
            room = min(MOST_PATCHES, self.bytes_left // PATCH_BYTES)
            wanted = self._leads_above(_HOT) + self._second_looks()
            if not wanted:
                if self._is_complete():
                    return
                # A finer view finds more than the faint leads of a coarse one do.
                if view := self._next_view():
                    yield from self._scan(view)
                    continue
                wanted = self._leads_above(-64)
            if not wanted or not room:
                break
            yield from self._look(wanted[:room])
        self.exhausted = bool(self._leads_above(16))

    def _scan(self, view: View) -> "Steps":
        self.bytes_left -= size_of(view.patch())
        yield [view.patch()]
        leads, marks = yield from view.scan(self.matcher.pack)
        self.views.append(view)
        leads += [old for old in self.leads if not old.is_among(leads, 4)]
        self.leads = sorted(leads, key=_hottest_first)[:_MOST_LEADS]
        # A closer view has the last word on what it covers, unless the card is too large for it.
        marks += [old for old in self.marks if not (view.supersedes(old) or old.is_among(marks, 5))]
        self.marks = sorted(marks, key=_hottest_first)[:_MOST_MARKS]
        yield None

    def _look(self, wanted: list[Corner]) -> "Steps":
        self.looking_at = wanted
        self.bytes_left -= len(wanted) * PATCH_BYTES
        yield [corner.patch() for corner in wanted]
        yield from self.matcher.read(wanted)
        yield None
        known = self.corners + [corner for corner in wanted if corner.looks == 1]
        self.corners = []
        for corner in sorted(known, key=lambda corner: (-corner.legible, corner.x, corner.y))[:_MOST_CORNERS]:
            hopeful = corner.presence > 0 and corner.looks < _MOST_LOOKS
            if (corner.legible > -16 or hopeful) and not corner.is_among(self.corners, 4):
                self.corners.append(corner)
        cards = fuse([Card([corner]) for corner in self.corners if corner.legible > -16])
        sizes = [card.size for card in cards if card.clear]
        self.cards, self.suspects = [], []
        for card in cards:
            in_scale = not sizes or (8 * card.size > 5 * min(sizes) and 5 * card.size < 8 * max(sizes))
            if card.clear or (in_scale and card.legible + card.margin > 80):
                self.cards.append(card)
            elif in_scale:
                self.suspects.append(card)

    def unexplained(self, heat: int) -> list[Corner]:
        """The card centres, at least this hot, that no card accounts for."""
        heights = [card.height for card in self.cards]
        return [
            mark
            for mark in self.marks
            if mark.heat >= heat
            and (not heights or min(heights) < 2 * mark.size < 4 * max(heights))
            and not any(3 * card.distance(mark.x, mark.y) < card.height for card in self.cards)
        ]

    def overlaps(self) -> bool:
        """Whether some card lies well over another, and so might hide all of a third but its index."""
        cards = self.cards
        return any(
            2 * card.distance(other.x, other.y) < card.height
            for n, card in enumerate(cards)
            for other in cards[:n]
        )

    def _is_complete(self) -> bool:
        if not self.cards or self.unexplained(_HOT) or any(len(card.corners) < 2 for card in self.cards):
            return False
        return (
            not self.overlaps() and 8 * max([card.height for card in self.cards]) > 28 * self.views[-1].pitch
        )

    def _leads_above(self, heat: int) -> list[Corner]:
        """Two corners settle a card, so a deck with four has the other two left unread."""
        self.leads = [lead for lead in self.leads if not lead.looks]
        wanted: list[Corner] = []
        spoken_for = [
            (card.x, card.y, card.corners[0]) for card in self.cards if card.clear and len(card.corners) > 1
        ]
        promised: list[tuple[int, int, Corner]] = []
        for lead in self.leads:
            if lead.heat < heat:
                break
            if lead.is_among(self.corners, 4):
                continue
            centre = lead.card_centre()
            if not _sharing(lead, centre, spoken_for) and (
                self.corners or _sharing(lead, centre, promised) < 2
            ):
                wanted.append(lead)
                promised.append(centre + (lead,))
        return wanted

    def _second_looks(self) -> list[Corner]:
        settled = [
            corner for card in self.cards if card.clear and len(card.corners) > 1 for corner in card.corners
        ]
        wanted = [
            corner
            for corner in self.corners
            if corner not in settled
            and (corner.looks == 1 or (corner.legible < _WELL_FRAMED and corner.looks < _MOST_LOOKS))
        ]
        for card in self.cards:
            corner = card.corners[0]
            if len(card.corners) == 1 and corner.looks > 1 and not corner.mirrored:
                corner.mirrored = True
                wanted += self._opposite(card, corner)
        return wanted

    def _opposite(self, card: Card, corner: Corner) -> list[Corner]:
        x, y = card.x, card.y
        for mark in self.marks:
            if 4 * card.distance(mark.x, mark.y) < mark.size:
                x, y = mark.x, mark.y
        other = Corner(2 * x - corner.x, 2 * y - corner.y, -corner.down[0], -corner.down[1], 0)
        other.across = -corner.across[0], -corner.across[1]
        return [other] if 0 < other.x < self.width and 0 < other.y < self.height else []

    def _next_view(self) -> View | None:
        spots = [(card.x, card.y, card.height) for card in self.cards]
        spots += [(mark.x, mark.y, mark.size) for mark in self.unexplained(_HOT)]
        for view in self.views[0].follow_ups(spots, bool(self.cards), self.width, self.height):
            if size_of(view.patch()) + 6 * PATCH_BYTES <= self.bytes_left and not any(
                map(view.is_like, self.views)
            ):
                return view
        return None


def _hottest_first(corner: Corner) -> tuple[int, int, int]:
    return -corner.heat, corner.x, corner.y  # MicroPython's sort is not stable, so no key may tie


def _sharing(lead: Corner, centre: tuple[int, int], cards: list[tuple[int, int, Corner]]) -> int:
    """How many of these cards, each a centre and a corner, the lead may be another corner of."""
    count, (x, y), reach = 0, centre, lead.size * 3 // 4
    for card_x, card_y, corner in cards:
        if (
            abs(x - card_x) < reach
            and length(x - card_x, y - card_y) < reach
            and abs(lead.cosine(corner)) > 13
        ):
            count += not lead.is_among((corner,), 16)
    return count
