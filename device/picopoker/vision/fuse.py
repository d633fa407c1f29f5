"""Decides which corners belong to one card."""

from micropython import const

from picopoker.vision.card import Card
from picopoker.vision.corner import Corner, length
from picopoker.vision.templates import FIRST_SUIT

_TOO_COSTLY = const(100)


def _clash(first: Corner, second: Corner, trust_sides: bool) -> bool:
    """Whether no card could have both corners."""
    cosine = first.cosine(second)
    if abs(cosine) < 9 or 2 * first.size < second.size or 2 * second.size < first.size:
        return True
    x, y = second.x - first.x, second.y - first.y
    if cosine < 0:
        return 2 * (x * first.down[0] + y * first.down[1]) < first.size * first.size
    same_side = (
        min(first.right_hand, second.right_hand) > 24 or max(first.right_hand, second.right_hand) < -24
    )
    return (same_side and trust_sides) or length(x, y) < first.size


def _join_cost(first: Card, second: Card) -> int:
    """How unlikely it is that two cards are one."""
    sizes = first.size + second.size
    if abs(first.x - second.x) > 4 * sizes:
        return _TOO_COSTLY
    if len(first.corners) < len(second.corners):
        first, second = second, first
    apart, alike = (
        32 * first.distance(second.x, second.y) // sizes,
        first.rank == second.rank and first.suit == second.suit,
    )
    stray = first.spanned and len(second.corners) == 1
    if alike and stray:  # which side its card lies may be misjudged, but not how far off it is
        spoke = first.distance(first.corners[0].x, first.corners[0].y)
        apart = min(
            apart, 16 + 32 * abs(first.distance(second.corners[0].x, second.corners[0].y) - spoke) // sizes
        )
    if apart > (80 if alike and not (first.spanned or second.spanned) else 36):
        return _TOO_COSTLY
    if any(_clash(one, other, not (alike and stray)) for one in first.corners for other in second.corners):
        return _TOO_COSTLY
    if alike:
        return apart
    both = list(map(sum, zip(first.scores, second.scores)))
    dissent = -max(both[:FIRST_SUIT]) - max(both[FIRST_SUIT:])
    for card in (first, second):
        dissent += card.scores[card.rank] + card.scores[FIRST_SUIT + card.suit]
    return 20 + apart + dissent * 2 // 3


def fuse(cards: list[Card]) -> list[Card]:
    """Join the cards that are one, likeliest pairs first."""
    costs = []
    for one, card in enumerate(cards):
        for other in range(one):
            if (cost := _join_cost(card, cards[other])) < _TOO_COSTLY:
                costs.append((cost, one, other))
    parts = cards
    for _, one, other in sorted(costs):
        first, second = cards[one], cards[other]
        untouched = first is parts[one] and second is parts[other]
        if first is not second and (untouched or _join_cost(first, second) < _TOO_COSTLY):
            joined = Card(first.corners + second.corners)
            cards = [joined if card is first or card is second else card for card in cards]
    cards = [card for number, card in enumerate(cards) if cards.index(card) == number]
    return fuse(cards) if len(cards) < len(parts) and not all(card.spanned for card in cards) else cards
