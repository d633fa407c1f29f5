"""Reading order: row by row from the top, and left to right in a row."""

from micropython import const

from picopoker.vision.corner import length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Card


def _side_by_side(first: "Card", second: "Card") -> bool:
    """Whether they are level to within half a card, overlap as in a fan, or are neighbours in a slanting row."""
    across, down, height = (
        abs(first.x - second.x),
        abs(first.y - second.y),
        (first.height + second.height) // 2,
    )
    if 5 * down < 2 * height or 2 * length(across, down) < height:
        return True
    return 5 * down < 3 * across and 2 * across < 3 * height and 3 * down < 2 * height


def _leftmost_upper_index(card: "Card") -> tuple[int, int]:
    return min([(corner.x, corner.y) for corner in card.corners if corner.down[1] > 0] or [(card.x, card.y)])


def in_rows(cards: "list[Card]") -> "list[list[Card]]":
    rows: "list[list[Card]]" = []
    # A row grows by its right-hand end, so it may slant or curve.
    for card in sorted(cards, key=lambda card: (card.x, card.y, card.legible)):
        open_rows = [row for row in rows if _side_by_side(row[-1], card)]
        if open_rows:
            min(open_rows, key=lambda row: abs(row[-1].y - card.y)).append(card)
        else:
            rows.append([card])
    for row in rows:
        # A fan's centres bunch together, and the indices along its top tell the order.
        if any(2 * first.distance(second.x, second.y) < first.height for first, second in zip(row, row[1:])):
            row.sort(key=_leftmost_upper_index)
    return sorted(rows, key=lambda row: (sum([card.y for card in row]) // len(row), row[0].x))
