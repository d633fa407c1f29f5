"""Gathers what the views and the patches show into cards."""

from micropython import const

from picopoker.vision.card import (
    BELIEVED,
    CLEAR,
    COVERED,
    IN_SIGHT,
    NO_RANK,
    PROBED,
    SETTLED,
    SPANNED,
    SUSPECT,
    UNSETTLED,
    Cards,
)
from picopoker.vision.corner import BLUR, JOINED, LARGEST_INDEX, LOOSE, MOST_CORNERS, Corners
from picopoker.vision.fuse import fuse
from picopoker.vision.match import MOST_PATCHES, PATCH_BYTES
from picopoker.vision.pixels import stretch
from picopoker.vision.spares import FACE_IN_SIGHT, Spares
from picopoker.vision.table import Spots, highest_first, length
from picopoker.vision.tiles import is_left_to_another, tiles_over

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.vision.job import Steps
    from picopoker.vision.locate import Pose, View
    from picopoker.vision.match import Matcher

MOST_LOOKS = const(3)
# The heat of a mark, and of a lead, that the locator is seldom wrong about.
SURELY_A_CARD = const(24)
SURELY_AN_INDEX = const(16)
WELL_FRAMED = const(40)  # a corner's legibility
_MOST_LEADS = const(56)
_MOST_MARKS = const(32)
_LEAST_CONTRAST = const(80)  # between black and paper; below it the locator starts to miss cards
_IN_ARTWORK = const(32)  # a lead's heat, up to which it is ignored on a face whose far corners both show
_IN_LINE = const(40)  # in 64ths of an index
_FAIRLY_FRAMED = const(24)
_ILLEGIBLE = const(-16)
_CROWD = const(12)  # faces
_PLAIN_MARGIN = const(100)  # enough from one corner, if the card's face is in sight
_ENGLISH_MARGIN = const(80)  # and if it is an English rank, whose other corners are being held back
_PLAINLY_LEGIBLE = const(70)
_BELIEVABLE = const(160)  # a card's legibility and twice its margin
_LARGEST_MARK = const(100)  # the locator overlooks cards that are taller than this in a view's pixels


class Search:
    """Places are in the photo as it should have been: if it is `mirrored`, x runs from its right edge."""

    mirrored = False
    thorough = False  # whether to read the corners that one of the same card has made needless
    spent = 0  # millions of cycles, roughly

    def __init__(self, matcher: "Matcher", width: int, height: int) -> None:
        self.matcher, self.width, self.height = matcher, 8 * width, 8 * height
        self.corners = Corners()
        self.cards = Cards(self.corners, matcher.pack["thresholds"])
        self.leads = Spots(_MOST_LEADS)  # indices that a view suggests, not yet looked at
        self.marks = Spots(_MOST_MARKS)  # cards' centres that a view suggests, not yet settled
        self.hot: int = matcher.pack["thresholds"]["heat"]
        self.progress = {"found": 0, "percent": 0}
        self.start_over(False)

    def start_over(self, negative: bool) -> None:
        self.negative, self.matcher.mirrored = negative, 0
        self.cut_short = False  # whether it ended with something still to look at
        self.views: list[View] = []
        self.tiles: list[View] = []  # the views that a crowd needs, in order
        self.wanted: list[int] = []  # the corners of the next look
        self._coming: list[int] = []  # and those whose patches have yet to come
        self.spares = Spares(self.leads, self.marks, self.corners)
        for table in (self.corners, self.cards, self.leads, self.marks):
            table.kind[:] = bytes(len(table.kind))

    def faintness(self, dimmest: bool) -> tuple[int, int] | None:
        """The levels of black and of the dimmest or the brightest paper, if they are too close together."""
        levels = self.views[0].levels.replace(b"\x80", b"") or b"\x80"  # that grey lies outside the photo
        exposures = [self.corners.exposure[card] for card in self.cards.rows(BELIEVED)]
        papers = [exposure >> 16 for exposure in exposures] or [max(levels)]
        black = min([min(levels)] + [exposure >> 8 & 255 for exposure in exposures])
        paper = min(papers) if dimmest else max(papers)
        return (black, paper) if paper - black < _LEAST_CONTRAST else None

    def _asking(self, patches: list[list[int]]) -> list[list[int]]:
        if self.mirrored:
            for patch in patches:
                patch[0], patch[2], patch[4] = 32 * self.width - patch[0], -patch[2], -patch[4]
        return patches

    def _develop(self, cells: memoryview) -> None:
        if self.negative:
            stretch(cells, len(cells), 255, -256)

    def fetch(self, corners: list[int], buffer: memoryview) -> "Steps":
        """Fill the buffer with the corners' patches, as the matcher is given them."""
        yield self._asking([self.corners.patch(corner) for corner in corners])
        yield buffer
        self._develop(buffer)
        yield None

    def scan(self, view: "View") -> "Steps":
        yield self._asking([view.patch()])
        network, leads, marks, view.negative = self.matcher.network, self.leads, self.marks, self.negative
        yield from view.scan(network, self.matcher.pack["locator"])
        self.views.append(view)
        # Whatever a closer view does not repeat was a trick of the coarser one, unless it was surely a card.
        for spots in (leads, marks) if 5 * view.pitch < 4 * self.views[0].pitch else ():
            for row in spots.rows():
                size = spots.size[row]
                if spots.heat[row] < SURELY_A_CARD and 8 * size < _LARGEST_MARK * view.pitch:
                    spots.kind[row] = not view.shows(
                        spots.x[row], spots.y[row], size if spots is leads else size >> 1
                    )
        for pose, (heat, _) in view.peaks(network.arena, True, _MOST_MARKS):
            self._note(marks, pose, heat)
        spares, first = self.spares, len(self.views) == 1
        if not (self.thorough or spares.crowded):
            faces = marks.hottest(FACE_IN_SIGHT)
            spares.crowded = len(faces) >= _CROWD
            if first and spares.crowded:
                self.tiles = tiles_over(marks, faces, view, self.width, self.height)
        self._note_leads(view, first)
        if first and not self.thorough:
            spares.tidy = len(leads.hottest(self.hot)) <= MOST_PATCHES and spares.are_apart()
        else:
            spares.tidy = False
            self._settle(self.cards.rows(BELIEVED))
        yield None

    def _note_leads(self, view: "View", first: bool) -> None:
        leads, crowded = self.leads, self.spares.crowded
        tiles = self.tiles if first or view in self.tiles else ()
        for pose, (heat, right_hand) in view.peaks(self.matcher.network.arena, False, _MOST_LEADS << crowded):
            x, y, size = pose[0], pose[1], length(pose[2], pose[3])
            if size >= LARGEST_INDEX or (tiles and is_left_to_another(tiles, view, x, y, size)):
                continue
            lead = self._note(leads, pose, heat) if first or not self.corners.near(x, y, size >> 2) else -1
            if lead >= 0:
                leads.right_hand[lead] = right_hand
                # There is no room for four leads to each card of a crowd.
                if (crowded and right_hand > 0 and self.spares.face_of(lead) >= 0) or (
                    not first and self._is_explained(leads, lead, heat < SURELY_AN_INDEX)
                ):
                    leads.kind[lead] = 0

    def _note(self, spots: Spots, pose: "Pose", heat: int) -> int:
        """It takes the place of a lead or a fainter mark there, and if need be of the faintest of all."""
        x, y, down_x, down_y = pose
        if len(self.views) > 1:
            earlier = spots.near(x, y, length(down_x, down_y) >> 2)
            if spots is self.marks and earlier and spots.heat[earlier[0]] > heat:
                return -1
            spots.free(earlier)
        if all(spots.kind) and min(spots.heat) < heat:
            spots.kind[list(spots.heat).index(min(spots.heat))] = 0
        return spots.add(x, y, down_x, down_y, heat)

    def want(self, pose: "Pose") -> bool:
        """Add a new corner to the next look, if that has room."""
        corner = self.corners.add(*pose) if len(self.wanted) < MOST_PATCHES else -1
        if corner >= 0:
            self.wanted.append(corner)
        return corner >= 0

    def follow(self, lead: int) -> None:
        has_room = len(self.wanted) < MOST_PATCHES
        if has_room and not self.spares.holds_back(lead) and self.want(self.leads.pose(lead)):
            self.leads.kind[lead] = 0

    def _take(self, cells: memoryview) -> "Iterator[memoryview]":
        """Fill the cells with the next wanted patches. Each that is not wanted is overwritten."""
        coming, rest = self._coming, cells
        while rest:
            count = 1
            if coming[0] in self.wanted and len(rest) > PATCH_BYTES and coming[1] in self.wanted:
                count = 2
            yield rest[: count * PATCH_BYTES]
            if coming[0] in self.wanted:
                rest = rest[count * PATCH_BYTES :]
            del coming[:count]
        self._develop(cells)

    def _read_wanted(self) -> "Steps":
        exposures = yield from self.matcher.project(len(self.wanted), self._take)
        self.matcher.read(self.corners, self.wanted, exposures, self.views[0].coloured)
        self._gather()
        self._settle(self._stirred())

    def look(self) -> "Steps":
        corners, spares = self.corners, self.spares
        self._coming = self.wanted + spares.rows
        yield self._asking([corners.patch(corner) for corner in self._coming])
        yield from self._read_wanted()
        self.wanted = spares.unexplained()
        if self.wanted:
            yield from self._read_wanted()
        if self._coming:
            yield self.matcher.network.memory[: len(self._coming) * PATCH_BYTES]
        yield None
        self.wanted, spares.tidy = [], False
        for card in self.cards.rows(SETTLED) + self.cards.with_flag(CLEAR):  # make room for the next look
            if len(corners.rows()) <= MOST_CORNERS - MOST_PATCHES:
                break
            self.cards.keep_one_corner(card)

    def _gather(self) -> None:
        """Take apart the cards whose corners have been seen again, and put those together anew."""
        corners, cards, readable = self.corners, self.cards, []
        for corner in self.wanted:
            corners.kind[corner] = LOOSE
        for card in cards.rows(SUSPECT | UNSETTLED):
            rows = cards.corners_of(card)
            if LOOSE in [corners.kind[row] for row in rows]:
                cards.kind[card] = 0
                for row in rows:
                    corners.kind[row] = LOOSE
        for corner in highest_first(corners.rows(LOOSE), corners.legible):
            place = corners.x[corner], corners.y[corner], corners.size[corner] >> 2
            if corners.near(place[0], place[1], place[2], JOINED):
                corners.kind[corner] = 0
            elif corners.legible[corner] > _ILLEGIBLE:
                corners.kind[corner] = JOINED
                corners.free(corners.near(place[0], place[1], place[2], BLUR))
                self.leads.free(self.leads.near(*place))
                readable.append(corner)
            else:
                corners.kind[corner] = (
                    BLUR if corners.heat[corner] > 0 and corners.looks[corner] < MOST_LOOKS else 0
                )
        fuse(cards, readable)
        self._judge()

    def _judge(self) -> None:
        """Tell cards from suspects, and both from tricks of the light."""
        corners, cards = self.corners, self.cards
        clear = [card for card in cards.rows() if cards.flags[card] & CLEAR]
        sizes = [cards.size[card] for card in clear]
        smallest, largest = (5 * min(sizes) // 8, 8 * max(sizes) // 5) if sizes else (0, LARGEST_INDEX)
        for card in cards.rows(SUSPECT | UNSETTLED):
            rows, is_clear = cards.corners_of(card), card in clear
            good = [row for row in rows if corners.legible[row] >= _FAIRLY_FRAMED]
            if is_clear and good and good != rows:  # a poor corner may be a neighbour's index, misread
                corners.free(rows)
                cards.kind[card] = 0
                card = cards.form(good, cards.flags[card] & (IN_SIGHT | PROBED))
            believable = is_clear or (
                cards.legible[card] + 2 * cards.margin[card] > _BELIEVABLE
                or cards.legible[card] > _PLAINLY_LEGIBLE + 32 * (len(rows) - 1)
            )
            fits = smallest < cards.size[card] < largest
            if not (believable or fits) or self._is_upside_down(card):
                self._drop(card)
            elif is_clear or (believable and fits and not self._is_artwork(card)):
                cards.kind[card] = UNSETTLED

    def _is_artwork(self, card: int) -> bool:
        """Whether it lies within the face of a clear card that is wholly in sight, or that runs across it."""
        cards = self.cards
        for other in cards.near(cards.x[card], cards.y[card], 2 * cards.size[card]):
            surely_above = cards.flags[other] & SPANNED or abs(self.corners.cosine(card, other)) < 9
            if (
                cards.flags[other] & CLEAR
                and surely_above
                and cards.explains(other, self.corners, card, True)
            ):
                return True
        return False

    def _is_upside_down(self, card: int) -> bool:
        """Whether its rank is a better corner's: in a cascade, a 6 and the suit above it pass for a 9."""
        corners = self.corners
        x, y = corners.moved(card, 0, -32)
        for other in corners.near(x, y, corners.size[card] // 3, JOINED):
            if corners.cosine(card, other) < -12 and corners.legible[other] > self.cards.legible[card]:
                return True
        return False

    def _drop(self, card: int) -> None:
        self.corners.free(self.cards.corners_of(card))
        self.cards.kind[card] = 0

    def _stirred(self) -> list[int]:
        """The cards that a look may have changed: those not yet settled, and their neighbours."""
        cards = self.cards
        rows = cards.rows(UNSETTLED)
        for card in rows[:] if cards.rows(SETTLED) else ():
            for other in cards.near(cards.x[card], cards.y[card], cards.height[card], SETTLED):
                if other not in rows:
                    rows.append(other)
        return sorted(rows)

    def _settle(self, believed: list[int]) -> None:
        """Find which of those cards need no more looks, and drop whatever they explain."""
        cards, corners, marks = self.cards, self.corners, self.marks
        holding_back = self.spares.tidy or self.spares.crowded
        for card in believed:
            x, y, height = cards.x[card], cards.y[card], cards.height[card]
            flags = cards.flags[card] & ~COVERED
            if self._is_covered(card):
                cards.kind[card], cards.flags[card] = UNSETTLED, flags | COVERED
                continue
            faces = marks.near(x, y, height // 3)
            for mark in marks.near(x, y, height // 5) if faces else ():
                if marks.heat[mark] >= FACE_IN_SIGHT and not flags & (SPANNED | IN_SIGHT):
                    cards.x[card], cards.y[card], flags = marks.x[mark], marks.y[mark], flags | IN_SIGHT
            cards.flags[card] = flags
            enough = _ENGLISH_MARGIN if holding_back and cards.letter[card] < NO_RANK else _PLAIN_MARGIN
            plain = flags & IN_SIGHT and (cards.margin[card] >= enough or len(cards.corners_of(card)) > 1)
            if flags & CLEAR and (plain or flags & SPANNED):
                marks.free(faces)
                if cards.kind[card] != SETTLED:
                    self._explain_leads(card, x, y, height * (6 if holding_back else 5) // 8)
                cards.kind[card] = SETTLED
        for card in cards.rows(SUSPECT):
            crowded = (
                len(corners.near(corners.x[card], corners.y[card], corners.size[card] * 3 // 7, JOINED)) > 1
            )
            if crowded or self._is_explained(corners, card, cards.legible[card] < WELL_FRAMED):
                self._drop(card)
        corners.free([corner for corner in corners.rows(BLUR) if self._is_explained(corners, corner, True)])
        self.progress["found"] = len(cards.rows(BELIEVED))

    def _explain_leads(self, card: int, x: int, y: int, reach: int) -> None:
        """Where faces lie apart, a lone corner's card has no other on it, just as one that is spanned."""
        leads = self.leads
        faint = _IN_ARTWORK if self.spares.tidy or self.cards.flags[card] & SPANNED else SURELY_AN_INDEX
        for lead in leads.near(x, y, reach):
            leads.kind[lead] = not self.cards.explains(card, leads, lead, leads.heat[lead] < faint)

    def _is_covered(self, card: int) -> bool:
        """Whether another's centre is close to its own, or in line with it and less than a card away."""
        cards = self.cards
        x, y, height = cards.x[card], cards.y[card], cards.height[card]
        for other in cards.near(x, y, height * 3 // 4, BELIEVED):
            if other != card and (
                2 * length(cards.x[other] - x, cards.y[other] - y) < height
                or abs(cards.place(card, cards.x[other], cards.y[other])[0]) < _IN_LINE
            ):
                return True
        return False

    def _is_explained(self, spots: Spots, row: int, faint: bool) -> bool:
        for card in self.cards.near(spots.x[row], spots.y[row], 5 * spots.size[row], SETTLED):
            if self.cards.explains(card, spots, row, faint):
                return True
        return False

    def unexplained(self) -> list[int]:
        """The marks, of about the cards' size, where no card has been read."""
        marks, heights = self.marks, [self.cards.height[card] for card in self.cards.rows(BELIEVED)]
        least, most = (5 * min(heights) // 8, 2 * max(heights)) if heights else (0, 1 << 20)
        return [
            mark
            for mark in marks.hottest(self.hot)
            if least < marks.size[mark] < most
            and not self.cards.near(
                marks.x[mark], marks.y[mark], max(marks.size[mark], 8 * least // 5) // 3, BELIEVED
            )
        ]

    def index_of(self, mark: int, way: int) -> "Pose":
        """Where a card that is centred on the mark has an index: at its top if `way` is 1, its foot if -1."""
        x, y, down_x, down_y = self.marks.pose(mark)
        down_x, down_y = way * down_x, way * down_y
        return (
            x - (18 * down_y + 24 * down_x >> 6),
            y + (18 * down_x - 24 * down_y >> 6),
            down_x // 5,
            down_y // 5,
        )
