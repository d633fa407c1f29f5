"""Decides which corners belong to one card."""

from micropython import const

from picopoker.vision.card import Card, fit
from picopoker.vision.corner import Corner, length

_TOO_COSTLY = const(100)


def _clash(first: Corner, second: Corner, trust_sides: bool) -> bool:
    """Whether no card could have both corners."""
    cosine, size = first.cosine(second), first.size
    if -9 < cosine < 9 or not size < 2 * second.size < 4 * size:
        return True
    x, y = second.x - first.x, second.y - first.y
    if cosine < 0:
        return 2 * (x * first.axes[2] + y * first.axes[3]) < size * size
    return length(x, y) < size or (trust_sides and first.right_hand * second.right_hand > 600)


def _quarter(card: Card, corner: Corner) -> tuple[bool, bool]:
    across, down = card.place(corner)
    return across > 0, down > 0


def _join_cost(first: Card, second: Card) -> int:
    """How unlikely it is that two cards are one."""
    if second.spanned:
        first, second = second, first
    sizes, alike = first.size + second.size, first.rank == second.rank and first.suit == second.suit
    apart = 32 * length(first.x - second.x, first.y - second.y) // sizes
    count = len(first.corners) + len(second.corners)
    # Which side a lone corner's card lies may be misjudged, but not how far off it is.
    if alike and first.spanned and len(second.corners) == 1:
        one, other = first.corners[0], second.corners[0]
        spokes = length(one.x - first.x, one.y - first.y) - length(other.x - first.x, other.y - first.y)
        apart = min(apart, 16 + 32 * abs(spokes) // sizes)
    if apart > (80 if alike and not first.spanned else 36):
        return _TOO_COSTLY
    for one in first.corners:
        for other in second.corners:
            if _clash(one, other, not alike or count == 2) or (
                first.spanned and _quarter(first, one) == _quarter(first, other)
            ):
                return _TOO_COSTLY
    if alike:
        return apart
    dissent = fit(first.corners) + fit(second.corners) - fit(first.corners + second.corners)
    return 20 + apart + dissent // 48


def _join(cards: list[Card], alike: bool) -> None:
    """Join those cards that read alike, or any that can be, likeliest pair first."""
    while True:
        least, pair = _TOO_COSTLY, None
        for card in cards:
            x, y, reach = card.x, card.y, card.size * 8 if alike else card.size * 3
            for other in cards:
                if other is card:
                    break
                if length(x - other.x, y - other.y) < reach and (cost := _join_cost(card, other)) < least:
                    least, pair = cost, (card, other)
        if not pair:
            return
        cards.remove(pair[0])
        cards[cards.index(pair[1])] = Card(pair[1].corners + pair[0].corners)


def fuse(corners: list[Corner], intact: list[Card]) -> list[Card]:
    """`intact` cards, made of some of the corners, may grow but are not taken apart."""
    readings: dict[int, list[Card]] = {}
    used = [corner for card in intact for corner in card.corners]
    for card in intact + [Card([corner]) for corner in corners if corner not in used]:
        readings.setdefault(4 * card.rank + card.suit, []).append(card)
    cards = []
    for reading in sorted(readings):
        _join(readings[reading], True)
        cards += readings[reading]
    if not all([card.spanned and card.clear for card in cards]):
        _join(cards, False)
    return cards
