"""The second witness: where each view saw card face. The cards that were read must account for all of it.

A view's `faces` has a byte for each place: how surely it is face, whether another card lies on that one, and
the card's size.
"""

import micropython
from micropython import const

from picopoker.vision.card import BELIEVED, COVERED, SPANNED
from picopoker.vision.locate import USUAL_CARD

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from viper import ptr8

    from picopoker.vision.card import Cards
    from picopoker.vision.locate import Box, Pose, View

    # Its weight, its place, and its card's height.
    Piece = tuple[int, int, int, int]

WEIGHT = const(3)  # bits: 1 to 3
OVERLAID = const(4)
_PERHAPS_OVERLAID = const(8)
_SIZE_SHIFT = const(4)  # in quarters of an octave
# The locator's outputs for a place, and the least that gives each weight.
_SIZE_OUTPUT = const(11)
_FACE_OUTPUT = const(14)
_OVERLAID_OUTPUT = const(15)
_FAINT = const(58)
_LIKELY = const(65)
_PLAIN = const(73)
_FAINTLY_OVERLAID = const(59)
_LIKELY_OVERLAID = const(63)
# How far a card's face may seem to pass its outline, in 64ths of an index: one corner fixes it less well.
_SPANNED_SLACK = const(12)
_LOOSE_SLACK = const(20)
_HUGE_CARD = const(110)  # in view pixels. The locator cannot see such a card whole
_BELOW_THE_INDEX = const(24)  # in 64ths of it
_LEAST_MEAN_WEIGHT = const(9)  # in quarters, of the faces of the cards that were read
_MOST_PIECES = const(30)


@micropython.viper
def _map_faces(arena: object, faces: object, count: int) -> int:
    outputs = ptr8(arena)
    places = ptr8(faces)
    for place in range(count):
        at = 16 * place
        face = outputs[at + _FACE_OUTPUT]
        overlaid = outputs[at + _OVERLAID_OUTPUT]
        bits = _PERHAPS_OVERLAID if overlaid >= _FAINTLY_OVERLAID else 0
        if face >= _FAINT:
            bits |= 3 if face >= _PLAIN else 2 if face >= _LIKELY else 1
            bits |= OVERLAID if overlaid >= _LIKELY_OVERLAID else 0
            bits |= outputs[at + _SIZE_OUTPUT] >> 3 << _SIZE_SHIFT
        places[place] = bits
    return 0


@micropython.viper
def _erase(faces: object, columns: int, x: int, y: int, pitch: int, sides: object, spared: int) -> int:
    """Clear the places within a parallelogram, from whose centre the first place lies at x and y."""
    places = ptr8(faces)
    side_x = int(sides[0]) >> 2  # type: ignore[index]
    side_y = int(sides[1]) >> 2  # type: ignore[index]
    end_x = int(sides[2]) >> 2  # type: ignore[index]
    end_y = int(sides[3]) >> 2  # type: ignore[index]
    area = side_x * end_y - side_y * end_x
    if area < 0:
        area = 0 - area
    tall = (side_y if side_y > 0 else 0 - side_y) + (end_y if end_y > 0 else 0 - end_y)
    first = 0
    count = int(len(faces))  # type: ignore[arg-type]  # noqa: RUF046 - viper needs the cast
    while first < count:
        down = y >> 2
        if 0 - tall <= down and down <= tall:
            for column in range(columns):
                if places[first + column] != 0 and places[first + column] & spared == 0:
                    across = x + column * pitch >> 2
                    wide = across * end_y - down * end_x
                    long = across * side_y - down * side_x
                    if 0 - area <= wide and wide <= area and 0 - area <= long and long <= area:
                        places[first + column] = 0
        first += columns
        y += pitch
    return 0


@micropython.viper
def _heaviest(faces: object, columns: int) -> int:
    """The weight of the heaviest block of three places by three << 16 | the place in its middle."""
    places = ptr8(faces)
    count = int(len(faces))  # type: ignore[arg-type]  # noqa: RUF046 - viper needs the cast
    best = place = 0
    while place < count:
        if places[place] & WEIGHT:
            column = place % columns
            weight = 0
            for row in range(-1, 2):
                for step in range(-1 if column > 0 else 0, 2 if column < columns - 1 else 1):
                    at = place + row * columns + step
                    if at >= 0 and at < count:
                        weight += places[at] & WEIGHT
            if weight > best >> 16:
                best = weight << 16 | place
        place += 1
    return best


def _clear(view: "View", faces: bytearray, x: int, y: int, sides: "Pose", spared: int = 0) -> None:
    middle = view.pitch >> 1
    _erase(faces, view.columns, view.left + middle - x, view.top + middle - y, view.pitch, sides, spared)


def testify(view: "View", arena: bytearray) -> None:
    """Keep the faces of a view that has just been scanned."""
    view.faces = bytearray(view.columns * view.rows)
    _map_faces(arena, view.faces, len(view.faces))


def overrule(view: "View", box: "Box") -> None:
    left, top, right, bottom = box
    _clear(
        view, view.faces, left + right >> 1, top + bottom >> 1, (right - left >> 1, 0, 0, bottom - top >> 1)
    )


def _at(views: "list[View]", x: int, y: int, bits: int) -> int:
    """The most that any view makes of those bits there."""
    most = 0
    for view in views:
        column, row = (x - view.left) // view.pitch, (y - view.top) // view.pitch
        if view.faces and 0 <= column < view.columns and 0 <= row < view.rows:
            most = max(most, view.faces[row * view.columns + column] & bits)
    return most


def may_be_overlaid(views: "list[View]", x: int, y: int) -> bool:
    return _at(views, x, y, _PERHAPS_OVERLAID) > 0


def _is_huge(view: "View", cards: "Cards", card: int) -> bool:
    return 8 * cards.height[card] > _HUGE_CARD * view.pitch


def is_blind(views: "list[View]", cards: "Cards") -> bool:
    """Whether it saw too little of the cards that were read for its silence about others to count."""
    weights = []
    for card in cards.rows(BELIEVED) if views[0].faces else ():
        if _is_huge(views[0], cards, card):
            continue
        x, y = cards.corners.moved(card, cards.inwards[card] >> 2, _BELOW_THE_INDEX)
        weights.append(max(_at(views, x, y, WEIGHT), _at(views, cards.x[card], cards.y[card], WEIGHT)))
    return 0 in weights or sum(weights) < _LEAST_MEAN_WEIGHT * len(weights) >> 2


def unaccounted(views: "list[View]", cards: "Cards", least: int) -> "list[Piece]":
    """The pieces of face of at least that weight. A card that overlaps no other explains no overlaid one."""
    pieces: list[Piece] = []
    believed = cards.rows(BELIEVED)
    for view in views:
        faces, pitch = bytearray(view.faces), view.pitch
        for card in believed:
            flags, x, y = cards.flags[card], cards.x[card], cards.y[card]
            if view.shows(x, y, -cards.height[card]):
                slack = 16 * pitch // cards.size[card] + (_SPANNED_SLACK if flags & SPANNED else _LOOSE_SLACK)
                is_huge = _is_huge(view, cards, card)
                _clear(
                    view, faces, x, y, cards.sides(card, slack), 0 if flags & COVERED or is_huge else OVERLAID
                )
        while len(pieces) < _MOST_PIECES and (heaviest := _heaviest(faces, view.columns)) >> 16 >= least:
            row, column = divmod(heaviest & 0xFFFF, view.columns)
            place = faces[heaviest & 0xFFFF]
            x, y = view.left + column * pitch + (pitch >> 1), view.top + row * pitch + (pitch >> 1)
            height = view.size_of(2 * (place >> _SIZE_SHIFT) + 1, USUAL_CARD)
            pieces.append((heaviest >> 16, x, y, height))
            reach = max(height >> 1, pitch + 8)
            _clear(view, faces, x, y, (reach, 0, 0, reach))
    return pieces
