"""What the frames of one picture add up to. The table has not moved between them, but their errors differ."""

from micropython import const

from picopoker.watching.sighting import is_same_place

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.watch import Seen, Watch

_RADII_A_CARD = const(4)  # a gap's radius is this share of a card's height
# Around each card's centre, in percent of its height. They differ so that each frame is read at a new scale.
_MARGINS = (110, 170, 100, 140)
_FLAWED_MARGIN = const(100)  # more, if there is no telling where a card may have been missed


def _vanished(watch: "Watch", seen: "Sequence[Seen]") -> "list[Seen]":
    """A card that was read surely must be there. An unsure one is given up when two frames lack it."""
    cards = [one[0] for one in seen]
    vanished = [one for one in watch.vouched if one[0] not in cards]
    for one in watch.seen:
        _, x, y, height, _, is_sure = one
        if not (is_sure or any([is_same_place(height, x - other[1], y - other[2]) for other in seen])):
            vanished.append(one)
    return vanished


def weigh(
    watch: "Watch", seen: "Sequence[Seen]", gaps: "list[list[int]]"
) -> "tuple[list[Seen], list[list[int]], list[Seen]]":
    """A new frame's cards and gaps in the light of the earlier ones, and all that are now vouched for."""
    cards, known = [one[0] for one in seen], [one[0] for one in watch.vouched]
    weighed = [
        (card, x, y, height, row, is_sure or (card in known and cards.count(card) == 1))
        for card, x, y, height, row, is_sure in seen
    ]
    gaps = gaps + [[x, y, height // _RADII_A_CARD] for _, x, y, height, _, _ in _vanished(watch, seen)]
    return weighed, gaps, list(watch.vouched) + [one for one in seen if one[-1] and one[0] not in known]


def close_up(
    seen: "Sequence[Seen]", gaps: "list[list[int]]", is_flawed: bool, frames: int
) -> "Sequence[int]":
    """The part of the next frame to read: left, top, right and bottom. With no card in sight, all of it."""
    if not seen:
        return ()
    percent = _MARGINS[frames % len(_MARGINS)] + _FLAWED_MARGIN * is_flawed
    spots = [(x, y, height) for _, x, y, height, _, _ in seen]
    spots += [(x, y, radius * _RADII_A_CARD) for x, y, radius in gaps]
    across = [x + side * height * percent // 100 for x, _, height in spots for side in (-1, 1)]
    down = [y + side * height * percent // 100 for _, y, height in spots for side in (-1, 1)]
    return min(across), min(down), max(across), max(down)
