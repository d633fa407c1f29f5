"""Looks where no view showed an index, but one may be: among overlapping cards, and on an unread face."""

from micropython import const

from picopoker.vision.card import BELIEVED, COVERED, SETTLED, SPANNED, UNSETTLED
from picopoker.vision.corner import JOINED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.search import Search

# From one index to the next, in 64ths of its height: the least, and gaps with room for one and for two.
_FAN_STEP = const(32)
_CASCADE_STEP = const(50)
_CASCADE_GAP = const(108)
_WIDE_GAP = const(176)
_NEVER_BARE = const(1)  # a level that no paper has


class Probes:
    def __init__(self, search: "Search") -> None:
        self._search = search
        self._done: list[int] = []  # the corners that have had their turn
        self._faces_done = False
        # A pose, how much room it needs, and in a cascade's gap the level that bare paper would have.
        self._waiting: list[tuple[int, ...]] = []
        self.gaps: dict[int, int] = {}  # that level, for the corners of the next look

    def want(self) -> bool:
        """Add as many to the next look as it has room for. Returns whether that was all of them."""
        search, cards, waiting = self._search, self._search.cards, self._waiting
        planned: list[int] = []
        for card in cards.rows(BELIEVED if cards.with_flag(COVERED) else UNSETTLED):
            settled, on_top = cards.kind[card] == SETTLED, cards.flags[card] & SPANNED
            for corner in cards.corners_of(card):
                if corner not in self._done:
                    self._done.append(corner)
                    if settled:
                        self._behind(corner)
                    if not (settled and on_top):
                        self._along(corner, settled or on_top, planned)
                        planned.append(corner)
        if not self._faces_done:
            self._faces_done = True
            for mark in search.unexplained():
                waiting += [search.index_of(mark, way) + (0, 0) for way in (1, -1)]
        while waiting:
            x, y, down_x, down_y, room, paper = waiting[0]
            if not search.corners.near(x, y, room):
                if not search.want((x, y, down_x, down_y)):
                    return False
                self.gaps[search.wanted[-1]] = paper
            waiting.pop(0)
        return True

    def _behind(self, one: int) -> None:
        """Where some cards overlap, one that seems to lie alone may be the top of a fan or a cascade."""
        corners = self._search.corners
        if corners.right_hand[one] < 0:
            rest = corners.down_x[one], corners.down_y[one], corners.size[one] >> 2, 0
            self._waiting += [corners.moved(one, -36, 0) + rest, corners.moved(one, 0, -64) + rest]

    def _along(self, one: int, on_top: int, planned: list[int]) -> None:
        """Between an index and each neighbour, wherever there is room for another, and one step back."""
        corners = self._search.corners
        x, y, side = corners.x[one], corners.y[one], corners.right_hand[one]
        for other in corners.near(x, y, 4 * corners.size[one], JOINED):
            if other == one or side * corners.right_hand[other] <= 0 or corners.cosine(one, other) <= 12:
                continue
            reach = corners.apart(other, x, y)
            if corners.near(x + corners.x[other] >> 1, y + corners.y[other] >> 1, reach * 3 // 8, JOINED):
                continue
            across, down = corners.step(one, other)
            across, down, paper = abs(across), abs(down), 0
            if down > max(_CASCADE_GAP, 2 * across):
                paper = (
                    _NEVER_BARE if down > _WIDE_GAP else corners.exposure[one] + corners.exposure[other] >> 17
                )
            steps = max(across // _FAN_STEP, down // _CASCADE_STEP, 1)
            ends = list(zip(corners.pose(one), corners.pose(other)))
            for step in range(0 if on_top else -1, 0 if other in planned else steps):
                if step:
                    pose = tuple([first + (last - first) * step // steps for first, last in ends])
                    self._waiting.append(pose + (reach * 3 // (4 * steps), paper if step > 0 else 0))
