"""Puts a finished search into words: the cards in reading order, the doubts, and advice."""

from array import array

from micropython import const

from picopoker.vision.card import FIRST_SUIT, RANKS, SUITS, Card, pooled
from picopoker.vision.corner import Corner
from picopoker.vision.layout import in_rows

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.vision.search import Search

MOST_CARDS = const(9)
_SURELY_A_CARD = const(24)
# Beside cards that are smaller or fainter than these, others go unseen.
_SMALLEST_SEEN = const(22)  # a card's height in the first view, in pixels
_FAINTEST_SEEN = const(24)  # levels between black and paper
# The percentage of readings that are right, for each whole unit of lead over the next likeliest.
_CONFIDENCE = (50, 75, 85, 90, 98, 99)


def _unread(mark: Corner) -> Card:
    """A card of which only the outline is known."""
    x, y = mark.moved(-16, -22)
    corner = Corner(x, y, mark.axes[2] // 5, mark.axes[3] // 5, 0)
    corner.centre = mark.x, mark.y
    corner.scores = array("h", [row == 13 for row in range(FIRST_SUIT + 4)])
    return Card([corner])


def _outline(card: Card, search: "Search") -> list[list[int]]:
    """Of the card, in photo pixels; or of its index, if that is all that shows."""
    corner = card.corners[0]
    across_x, across_y, down_x, down_y = corner.axes
    x, y, inwards, lower = corner.x, corner.y, 0, 0
    if card.spanned or not search.is_covered(card):
        inwards, lower = card.place(corner)
        x, y, inwards, lower = card.x, card.y, min(200, abs(inwards)), min(280, abs(lower))
    across_x, across_y = (inwards + 21) * across_x >> 6, (inwards + 21) * across_y >> 6
    down_x, down_y = (lower + 45) * down_x >> 6, (lower + 45) * down_y >> 6
    return [
        [(x + side * across_x + end * down_x) >> 3, (y + side * across_y + end * down_y) >> 3]
        for side, end in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]


def _options(card: Card) -> list[str]:
    scores = pooled(card.corners)
    ranks = sorted([(-score, rank) for rank, score in enumerate(scores[:13])])[:3]
    pairs = sorted(
        [(cost - scores[FIRST_SUIT + suit], 4 * rank + suit) for cost, rank in ranks for suit in range(4)]
    )
    return [RANKS[number >> 2] + SUITS[number & 3] for _, number in pairs[:3]]


def _flaw(card: Card) -> str | None:
    """What about the photo may have made this card hard to read."""
    exposure = card.corners[0].exposure
    paper, ink, sharpest = exposure >> 16, exposure >> 8 & 255, exposure & 255
    if card.size < 8 * 16:
        return "far"
    if paper > 170 and 3 * ink > 2 * paper:
        return "glare"
    if 0 < paper < 70:
        return "dark"
    return "blurred" if 4 * sharpest < paper - ink else None


def _may_have_missed(search: "Search") -> bool:
    for card in search.cards:
        # In a fan, two copies of a card can pass for one with four indices.
        if card not in search.settled and search.is_covered(card):
            ways = [corner.cosine(card.corners[0]) > 0 for corner in card.corners if corner.right_hand < -40]
            if len(set(ways)) < len(ways):
                return True
    return bool(search.suspects or search.leads_above(16)) or any(
        [0 <= mark.heat < _SURELY_A_CARD for mark in search.unexplained]
    )


def report(search: "Search") -> "dict[str, Any]":
    found = search.cards + [_unread(mark) for mark in search.unexplained if mark.heat >= _SURELY_A_CARD]
    advice = [_flaw(card) for card in found + search.suspects if not card.clear]
    if len(found) > MOST_CARDS:
        advice.append("too many")
        found = sorted(found, key=lambda card: (-card.legible, card.x, card.y))[:MOST_CARDS]
    elif not found:
        advice.append("no cards")
    elif _may_have_missed(search):
        advice.append("missed")
    elif 8 * max([card.height for card in found]) < _SMALLEST_SEEN * search.views[0].pitch:
        advice.append("far")
    if search.cards and (faint := search.faintness(False)) and faint[1] - faint[0] < _FAINTEST_SEEN:
        advice.append("dark" if faint[0] < 128 else "glare")
    rows, cards = in_rows(found), []
    ordered: list[Card] = sum(rows, [])  # noqa: RUF017
    names = [RANKS[card.rank] + SUITS[card.suit] if card.rank < 13 else "??" for card in ordered]
    for card, name in zip(ordered, names):
        outline, doubt = _outline(card, search), None
        if name == "??":
            inside = all([0 <= 8 * x <= search.width and 0 <= 8 * y <= search.height for x, y in outline])
            doubt = "unread" if inside else "cut off"
            advice.append(None if inside else doubt)
        elif not card.clear or names.count(name) > 1:
            doubt = "twice" if card.clear else "unsure"
        cards.append(
            {
                "card": name,
                "sure": not doubt,
                "doubt": doubt,
                "options": _options(card) if doubt and card.corners[0].looks else [],
                "confidence": _CONFIDENCE[min(card.margin >> 4, len(_CONFIDENCE) - 1)]
                if card.rank < 13
                else 0,
                "outline": outline,
            }
        )
    sure = not advice and all([card["sure"] for card in cards])
    if not any([card.clear for card in found]):
        levels = search.views[0].levels
        advice.append("dark" if max(levels) < 50 else "glare" if min(levels) > 220 else None)
    return {
        "cards": cards,
        "rows": list(map(len, rows)),
        "sure": sure,
        "advice": sorted(set(filter(None, advice))),
    }
