"""Decides which corners belong to one card."""

from micropython import const

from picopoker.vision.card import MEANINGS, SPANNED, Cards
from picopoker.vision.corner import JOINED, Corners
from picopoker.vision.table import PARALLEL, length

_TOO_COSTLY = const(100)
# How far apart two cards' centres may seem if they are one, in sixteenths of an index.
_ALIKE_APART = const(80)
_SPANNED_APART = const(36)
_UNLIKE_APART = const(28)
_LEVEL = const(32)  # in 64ths of an index
# From an index on one side of a card to one on the other, in sixteenths of what they expect.
_NARROWEST = const(10)
_WIDEST = const(31)
_CROSSWISE = const(9)  # a `cosine` below it is nearer to a right angle than a card's corners can be
_FAIRLY_LEGIBLE = const(40)
_SURE_SIDE = const(48)  # the belief that an index is a right-hand one, or that it is not
_GUESSWORK = const(24)  # a margin
# What it costs to join corners that read differently: a fee, and one for so much score that it gives up.
_UNLIKE_FEE = const(20)
_SCORE_A_COST = const(48)


def _are_rivals(corners: Corners, one: int, other: int, alike: bool) -> bool:
    """Whether they point the same way, and lie on the same side or have a third between them, as in a fan."""
    if corners.cosine(one, other) < _CROSSWISE:
        return False
    x, y = (corners.x[one] + corners.x[other]) >> 1, (corners.y[one] + corners.y[other]) >> 1
    for between in corners.near(x, y, corners.apart(one, x, y) * 3 // 4, JOINED):
        if corners.cosine(one, between) >= PARALLEL and corners.legible[between] > _FAIRLY_LEGIBLE:
            return True
    sides, least = (corners.right_hand[one], corners.right_hand[other]), _SURE_SIDE if alike else 0
    return min(sides) > least or max(sides) < -least


def _clash(corners: Corners, one: int, other: int, alike: bool) -> bool:
    """Whether no card could have both corners. Those that read alike are given the benefit of the doubt."""
    cosine, size = corners.cosine(one, other), corners.size[one]
    if abs(cosine) < _CROSSWISE or not size < 2 * corners.size[other] < 4 * size:
        return True
    across, down = corners.step(one, other)
    span = 16 * abs(across) // (corners.inwards[one] + corners.inwards[other] + 1)
    if span > _WIDEST or (cosine > 0 and span < _NARROWEST):
        return True
    if cosine < 0:
        return down < _LEVEL
    # Corners that point the same way are level, on opposite sides.
    return abs(down) > (abs(across) if alike else _LEVEL)


def _are_alike(cards: Cards, one: int, other: int) -> bool:
    return (
        cards.suit[one] == cards.suit[other] and MEANINGS[cards.letter[one]] == MEANINGS[cards.letter[other]]
    )


def _join_cost(cards: Cards, first: int, second: int) -> int:
    """How unlikely it is that two cards are one."""
    if cards.flags[second] & SPANNED:
        first, second = second, first
    corners, x, y, spanned = cards.corners, cards.x[first], cards.y[first], cards.flags[first] & SPANNED
    sizes, alike = cards.size[first] + cards.size[second], _are_alike(cards, first, second)
    apart = 32 * length(x - cards.x[second], y - cards.y[second]) // sizes
    ones, others = cards.corners_of(first), cards.corners_of(second)
    # Which side a lone corner's card lies may be misjudged, but not how far off it is.
    if (alike or cards.margin[second] < _GUESSWORK) and spanned and len(others) == 1:
        apart = min(apart, 16 + 32 * abs(corners.apart(first, x, y) - corners.apart(second, x, y)) // sizes)
    if apart > (_ALIKE_APART if alike else _UNLIKE_APART):
        return _TOO_COSTLY
    for one in ones:
        for other in others:
            if _clash(corners, one, other, alike):
                return _TOO_COSTLY
            # A side may be misjudged, but a card that is fixed has room for a corner only where it has none.
            if _are_rivals(corners, one, other, alike) and not (
                alike
                and spanned
                and apart < _SPANNED_APART
                and cards.quarter(first, corners.x[one], corners.y[one])
                != cards.quarter(first, corners.x[other], corners.y[other])
            ):
                return _TOO_COSTLY
    if alike:
        return apart
    given_up = cards.fit(ones) + cards.fit(others) - cards.fit(ones + others)
    return _UNLIKE_FEE + apart + given_up // _SCORE_A_COST


def fuse(cards: Cards, corners: list[int]) -> None:
    """Add the corners to the cards, which may grow but are not taken apart. Like readings join first."""
    fresh = [cards.form([corner]) for corner in corners]
    for alike in (True, False):
        waiting = fresh[:]
        for card in waiting:
            least, partner = _TOO_COSTLY, card
            reach = (
                cards.size[card] * (8 if alike or cards.margin[card] < _GUESSWORK else 2)
                if cards.kind[card]
                else 0
            )
            for other in cards.near(cards.x[card], cards.y[card], reach):
                if other != card and (not alike or _are_alike(cards, card, other)):
                    cost = _join_cost(cards, card, other)
                    if cost < least:
                        least, partner = cost, other
            if partner != card:
                waiting.append(cards.form(cards.corners_of(partner) + cards.corners_of(card)))
