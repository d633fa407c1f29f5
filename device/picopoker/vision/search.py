"""All that is known of a photo so far, and the two ways to learn more: a view, and a look at some corners."""

from micropython import const

from picopoker.vision import witness
from picopoker.vision.card import BELIEVED, Cards
from picopoker.vision.corner import JOINED, Corners
from picopoker.vision.match import MOST_PATCHES
from picopoker.vision.pixels import invert, is_blurred
from picopoker.vision.table import Spots, columns, held, length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.job import Steps
    from picopoker.vision.locate import Pose, View
    from picopoker.vision.match import Matcher

# Kinds of lead. One that has been followed stays, so that nothing suggests that place again.
FRESH = const(1)
FOLLOWED = const(2)
# Kinds of mark: whether a card that needs no more looks is centred on it.
OPEN = const(1)
CLAIMED = const(2)
_MOST_LEADS = const(56)
_MOST_MARKS = const(32)
SHORTEST_SIDE = const(32)  # of a photo, in pixels
# Of a usual card: its height in its index's, and how far that lies from its centre in 64ths of its height.
INDICES_A_CARD = const(5)
_INDEX_ASIDE = const(18)
_INDEX_ABOVE = const(24)
_LEAST_CONTRAST = const(80)  # between black and paper; below it the locator starts to miss cards


def _add(spots: Spots, pose: "Pose", heat: int) -> int:
    x, y, down_x, down_y = pose
    return spots.add(x, y, down_x, down_y, heat)


class Search:
    """Places are in the photo as it should have been: if it is `mirrored`, x runs from its right edge."""

    mirrored = False
    has_looked_backwards = False
    thorough = False  # whether to look at all that a quick reading would pass over
    is_last_try = False  # whether to look closer even where nothing shows
    blur = 0  # how many more patches have been blurred than sharp
    spent = 0  # millions of cycles, roughly
    left = top = right = 0  # the pixels that `narrow` has left out on those sides

    def __init__(self, matcher: "Matcher", width: int, height: int) -> None:
        self.matcher, self.width, self.height = matcher, 8 * width, 8 * height
        self.corners = Corners()
        self.cards = Cards(self.corners, matcher.pack["thresholds"])
        self.leads = Spots(_MOST_LEADS)  # where there may be an index
        self.lead_centres = columns(_MOST_LEADS, 2)  # and the x and y of its card's centre
        self.marks = Spots(_MOST_MARKS)  # where there may be a card's centre
        self.hot: int = matcher.pack["thresholds"]["heat"]
        self.progress = {"found": 0, "percent": 0}
        self.start_over(False)

    def narrow(self, left: int, top: int, right: int, bottom: int) -> None:
        """Take that part for the whole photo, and so see it larger. Patches and results keep their places."""
        width, height = self.width >> 3, self.height >> 3
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
        if min(right - left, bottom - top) >= SHORTEST_SIDE:
            self.left, self.top, self.right = left, top, width - right
            self.width, self.height = 8 * (right - left), 8 * (bottom - top)

    def start_over(self, negative: bool) -> None:
        self.negative, self.matcher.mirrored = negative, 0
        self.cut_short = False  # whether it ended with something still to look at
        self.has_gaps = True  # unless all that was seen is known to be accounted for
        self.tiles: list[View] | None = None  # those still to come, once the photo is being tiled
        self.views: list[View] = []
        self.wanted: list[int] = []  # the corners of the next look
        for table in (self.corners, self.cards, self.leads, self.marks):
            table.clear()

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
        if self.left or self.top:
            for patch in patches:
                patch[0] += self.left << 8
                patch[1] += self.top << 8
        return patches

    def fetch(self, corners: list[int], buffer: memoryview) -> "Steps":
        """Fill the buffer with the corners' patches, as the matcher is given them."""
        yield self._asking([self.corners.patch(corner) for corner in corners])
        yield buffer
        if self.negative:
            invert(buffer)
        yield None

    def scan(self, view: "View") -> "Steps":
        """Take a view. What it shows takes the place of what views that were no closer made of that part."""
        yield self._asking([view.patch()])
        network, pack, view.negative = self.matcher.network, self.matcher.pack, self.negative
        yield from view.scan(network, pack)
        if pack["witnesses"]:
            witness.testify(view, network.arena)
        if self.views and view.pitch <= self.views[0].pitch:
            self._overrule(view)
        self.views.append(view)
        if self.tiles and view is self.tiles[0]:
            self.tiles.pop(0)
        # The first view's peaks can meet nothing that was noted before.
        note = self._note if len(self.views) > 1 else _add
        for pose, (heat, _, _) in view.peaks(network.arena, True, _MOST_MARKS):
            note(self.marks, pose, heat)
        centres_x, centres_y = self.lead_centres
        for pose, (heat, x, y) in view.peaks(network.arena, False, _MOST_LEADS):
            if (lead := note(self.leads, pose, heat)) >= 0:
                centres_x[lead], centres_y[lead] = held(x), held(y)
        yield None

    def _overrule(self, view: "View") -> None:
        left, top, right, bottom = box = view.trusted_part(self.width, self.height)
        for earlier in self.views:
            if earlier.pitch >= view.pitch:
                witness.overrule(earlier, box)
        for spots in (self.marks, self.leads):
            x, y = spots.x, spots.y
            spots.free([row for row in spots.rows() if left < x[row] < right and top < y[row] < bottom])

    def _note(self, spots: Spots, pose: "Pose", heat: int) -> int:
        """It takes the place of a fainter one there, and in a full table of the faintest of all."""
        x, y, down_x, down_y = pose
        reach = length(down_x, down_y) >> 2
        if spots is self.leads and self.corners.near(x, y, reach, JOINED):
            return -1
        for earlier in spots.near(x, y, reach):
            if spots.heat[earlier] >= heat:
                return -1
            spots.kind[earlier] = 0
        if b"\0" not in spots.kind and min(spots.heat) < heat:
            spots.kind[list(spots.heat).index(min(spots.heat))] = 0
        return _add(spots, pose, heat)

    def suggest(self, pose: "Pose") -> None:
        """A lead that no view gave. Nothing comes of it if that place has had its look."""
        if (lead := self._note(self.leads, pose, self.hot)) >= 0:
            self.lead_centres[0][lead], self.lead_centres[1][lead] = pose[:2]

    def index_of(self, mark: int, way: int) -> "Pose":
        """Where a card that is centred on the mark has an index: at its top if `way` is 1, its foot if -1."""
        x, y, down_x, down_y = self.marks.pose(mark)
        down_x, down_y = way * down_x, way * down_y
        return (
            x - (_INDEX_ASIDE * down_y + _INDEX_ABOVE * down_x >> 6),
            y + (_INDEX_ASIDE * down_x - _INDEX_ABOVE * down_y >> 6),
            down_x // INDICES_A_CARD,
            down_y // INDICES_A_CARD,
        )

    def want(self, pose: "Pose") -> bool:
        """Add a new corner to the next look, if that has room."""
        corner = self.corners.add(*pose) if len(self.wanted) < MOST_PATCHES else -1
        if corner >= 0:
            self.wanted.append(corner)
        return corner >= 0

    def look(self) -> "Steps":
        """Read the wanted corners. Where one says that another index lies close by, that becomes a lead."""
        corners, matcher = self.corners, self.matcher
        yield self._asking([corners.patch(corner) for corner in self.wanted])
        exposures = yield from matcher.project(len(self.wanted), self.negative)
        for number, corner in enumerate(self.wanted):
            corners.exposure[corner] = exposures[number]
            self.blur += 1 if is_blurred(exposures[number]) else -1
            pose = matcher.read(corners, corner, number, self.views[0].coloured)
            if pose:
                self.suggest(pose)
        yield None

    def look_backwards(self, corner: int) -> "Steps":
        """If the corner reads plainly in a mirror, then the photo is mirrored."""
        self.has_looked_backwards = True
        x, y, across_x, across_y, down_x, down_y, width, height = self.corners.patch(corner)
        yield self._asking(
            [
                [
                    x + width * across_x,
                    y + width * across_y,
                    -across_x,
                    -across_y,
                    down_x,
                    down_y,
                    width,
                    height,
                ]
            ]
        )
        yield from self.matcher.project(1, self.negative)
        self.matcher.mirrored += self.matcher.reads_forwards()
        yield None
