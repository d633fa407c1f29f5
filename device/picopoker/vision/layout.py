"""Reading order: row by row from the top, and left to right in a row."""

from micropython import const

from picopoker.vision.corner import length

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.vision.card import Card


def _side_by_side(first: "Card", second: "Card") -> bool:
    """Whether they are about level, overlap as in a fan, or are neighbours in a slanting row."""
    across, down, height = (
        abs(first.x - second.x),
        abs(first.y - second.y),
        (first.height + second.height) >> 1,
    )
    if 5 * down < 2 * height or 2 * length(across, down) < height:
        return True
    return 5 * down < 3 * across and 2 * across < 3 * height and 3 * down < 2 * height


def _fan_order(card: "Card") -> tuple[int, int]:
    return min([(corner.x, corner.y) for corner in card.corners if corner.axes[3] > 0] or [(card.x, card.y)])


def in_rows(cards: "list[Card]") -> "list[list[Card]]":
    rows: list[list[Card]] = []
    fans = []
    # A row grows by its right-hand end, so it may slant or curve.
    for _, number in sorted([(card.x, number) for number, card in enumerate(cards)]):
        card = cards[number]
        if open_rows := [row for row in rows if _side_by_side(row[-1], card)]:
            row = min(open_rows, key=lambda row: abs(row[-1].y - card.y))
            if 2 * length(row[-1].x - card.x, row[-1].y - card.y) < card.height:
                fans.append(row)
            row.append(card)
        else:
            rows.append([card])
    for row in fans:  # a fan's centres bunch together, and the indices along its top tell the order
        row.sort(key=_fan_order)
    return sorted(rows, key=lambda row: (row[0].y + row[-1].y, row[0].x))
