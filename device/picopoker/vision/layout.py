"""Reading order: row by row from the top, and left to right in a row."""

from picopoker.vision.card import COVERED, Cards
from picopoker.vision.table import highest_first, length


def _side_by_side(cards: Cards, one: int, other: int) -> bool:
    """Whether they are about level, overlap as in a fan, or are neighbours in a slanting row."""
    across, down = abs(cards.x[one] - cards.x[other]), abs(cards.y[one] - cards.y[other])
    height = (cards.height[one] + cards.height[other]) >> 1
    if 5 * down < 2 * height or 2 * length(across, down) < height:
        return True
    return 5 * down < 3 * across and 2 * across < 3 * height and 3 * down < 2 * height


def _is_below(cards: Cards, upper: int, lower: int) -> bool:
    """Whether it is the next card down a cascade."""
    corners, across, down = (
        cards.corners,
        abs(cards.x[lower] - cards.x[upper]),
        cards.y[lower] - cards.y[upper],
    )
    upright = (
        abs(corners.down_y[lower]) > 3 * abs(corners.down_x[lower]) and abs(corners.cosine(upper, lower)) > 14
    )
    return (
        upright
        and 3 * across < 2 * down
        and cards.size[upper] < 2 * down
        and 3 * down < 2 * cards.height[upper]
    )


def _fan_order(cards: Cards, card: int) -> tuple[int, int]:
    """A fan's centres bunch together, and the indices along its top tell the order."""
    corners = cards.corners
    rows, length_of_edge = cards.corners_of(card), 2 * cards.lower[card]
    tops = [corners.x[row] for row in rows if corners.down_y[row] > 0]
    return min(tops or [corners.moved(row, 0, length_of_edge)[0] for row in rows]), card


def in_rows(cards: Cards, found: list[int]) -> list[list[int]]:
    """A downward cascade takes its top card's place in a row."""
    cascades: dict[int, list[int]] = {}
    for card in reversed(highest_first(found, cards.y)):
        tops = (
            [top for top in cascades if _is_below(cards, cascades[top][-1], card)]
            if cards.flags[card] & COVERED
            else []
        )
        cascades.setdefault(min(tops or [card]), []).append(card)
    rows: list[list[int]] = []
    # A row grows by its right-hand end, so it may slant or curve.
    for card in reversed(highest_first(list(cascades), cards.x)):
        ends = [
            (abs(cards.y[row[-1]] - cards.y[card]), row)
            for row in rows
            if _side_by_side(cards, row[-1], card)
        ]
        if ends:
            min(ends)[1].append(card)
        else:
            rows.append([card])
    for row in rows:
        if any([cards.flags[card] & COVERED for card in row]):
            row[:] = [card for _, card in sorted([_fan_order(cards, card) for card in row])]
    levels = sorted([(cards.y[row[0]] + cards.y[row[-1]], cards.x[row[0]], row) for row in rows])
    return [[card for top in row for card in cascades[top]] for _, _, row in levels]
