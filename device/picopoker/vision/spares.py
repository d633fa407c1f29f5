"""One corner is enough for most cards whose face is in sight, so the leads to their others are held back.

A patch costs little to take and much to read, and another round costs more than either. So in a tidy photo
those leads' patches still come with the look, as spares, and are read only if the rest leave them
unexplained. On a crowded table, which takes several rounds anyway, they wait for the next.
"""

from micropython import const

from picopoker.vision.corner import SPARE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.corner import Corners
    from picopoker.vision.table import Spots

FACE_IN_SIGHT = const(8)  # a mark's heat


class Spares:
    tidy = False  # whether the next look is the first, of cards that lie apart, and can hold every hot lead
    crowded = False

    def __init__(self, leads: "Spots", marks: "Spots", corners: "Corners") -> None:
        self._leads, self._marks, self._corners = leads, marks, corners
        self._faces: list[int] = []  # the marks that have a corner in the next look
        self._spare_leads: list[int] = []
        self.rows: list[int] = []  # the corner of each

    def are_apart(self) -> bool:
        """Whether several faces show, and none lies over another. A card may hide where one does."""
        marks = self._marks
        faces = marks.hottest(FACE_IN_SIGHT)
        for face in faces:
            for other in marks.near(marks.x[face], marks.y[face], 5 * marks.size[face] >> 3):
                if other != face and other in faces:
                    return False
        return len(faces) > 1

    def face_of(self, lead: int) -> int:
        """Its card's mark, or -1. That lies about two of its heights down, and one and a half inwards."""
        leads, marks = self._leads, self._marks
        down_x, down_y, side = leads.down_x[lead], leads.down_y[lead], -3 if leads.right_hand[lead] > 0 else 3
        x = leads.x[lead] + 2 * down_x + (side * down_y >> 1)
        y = leads.y[lead] + 2 * down_y - (side * down_x >> 1)
        for mark in marks.near(x, y, 3 * leads.size[lead] >> 1):
            if marks.heat[mark] >= FACE_IN_SIGHT:
                return mark
        return -1

    def holds_back(self, lead: int) -> bool:
        """Whether the next look already has a corner of its face. If not, it is taken to have one now."""
        face = self.face_of(lead) if self.tidy or self.crowded else -1
        if face not in self._faces:
            if face >= 0:
                self._faces.append(face)
            return False
        if self.tidy:
            corner = self._corners.add(*self._leads.pose(lead))
            self._corners.kind[corner] = SPARE
            self._spare_leads.append(lead)
            self.rows.append(corner)
        return True

    def unexplained(self) -> list[int]:
        """Once the rest of the look has been read: the corners whose leads are left. All are given up."""
        left = []
        for lead, corner in zip(self._spare_leads, self.rows):
            if self._leads.kind[lead]:
                left.append(corner)
            self._leads.kind[lead] = self._corners.kind[corner] = 0
        self._faces, self._spare_leads, self.rows = [], [], []
        return left
