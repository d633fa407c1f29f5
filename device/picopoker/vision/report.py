"""Puts a finished search into words: the cards in reading order, the doubts, and advice."""

from micropython import const

from picopoker.vision.card import Card
from picopoker.vision.corner import Corner
from picopoker.vision.layout import in_rows
from picopoker.vision.templates import FIRST_SUIT, NO_RANK

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.vision.search import Search

RANKS, SUITS = "23456789TJQKA", "SHCD"
MOST_CARDS = const(9)
_SURELY_A_CARD = const(24)
# The percentage of readings that are right, for each whole unit of lead over the next likeliest.
_CONFIDENCE = (50, 73, 88, 95, 98, 99)


def _unread(mark: Corner) -> Card:
    """A card of which only the outline is known."""
    corner = Corner(0, 0, mark.down[0] // 5, mark.down[1] // 5, mark.heat)
    x, y = corner.card_centre()
    corner.x, corner.y = mark.x - x, mark.y - y
    corner.scores = [int(row == NO_RANK) for row in range(FIRST_SUIT + 4)]
    return Card([corner])


def _options(card: Card) -> list[str]:
    scores = card.scores
    pairs = [
        (-scores[rank] - scores[FIRST_SUIT + suit], rank, suit)
        for rank in range(NO_RANK)
        for suit in range(4)
    ]
    return [RANKS[rank] + SUITS[suit] for _, rank, suit in sorted(pairs)[:3]]


def _describe(card: Card, search: "Search") -> "dict[str, Any]":
    (across_x, across_y), (down_x, down_y) = card.half_sides()
    outline = [
        [(card.x + side * across_x + end * down_x) >> 3, (card.y + side * across_y + end * down_y) >> 3]
        for side, end in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    name = "??" if card.rank == NO_RANK else RANKS[card.rank] + SUITS[card.suit]
    doubt = None
    if not card.clear:
        inside = all(0 <= 8 * x <= search.width and 0 <= 8 * y <= search.height for x, y in outline)
        doubt = "unsure" if name != "??" else "unread" if inside else "cut off"
    elif any(
        other is not card and other.rank == card.rank and other.suit == card.suit for other in search.cards
    ):
        doubt = "twice"
    return {
        "card": name,
        "sure": not doubt,
        "doubt": doubt,
        "options": _options(card) if doubt and card.corners[0].looks else [],
        "confidence": 0 if name == "??" else _CONFIDENCE[min(card.margin >> 4, len(_CONFIDENCE) - 1)],
        "outline": outline,
    }


def _flaws(card: Card) -> list[str]:
    """What about the photo may have made this card hard to read."""
    exposure = card.corners[0].exposure
    paper, ink, sharpest = exposure >> 16, exposure >> 8 & 255, exposure & 255
    if card.size < 8 * 16:
        return ["far"]
    if paper > 170 and 3 * ink > 2 * paper:
        return ["glare"]
    if 0 < paper < 70:
        return ["dark"]
    return ["blurred"] if 4 * sharpest < paper - ink else []


def report(search: "Search") -> "dict[str, Any]":
    found = search.cards + [_unread(mark) for mark in search.unexplained(_SURELY_A_CARD)]
    kept = sorted(found, key=lambda card: (-card.legible, card.x, card.y))[:MOST_CARDS]
    rows = in_rows(kept)
    cards = [_describe(card, search) for row in rows for card in row]
    advice = [flaw for card in kept + search.suspects if not card.clear for flaw in _flaws(card)]
    missed = search.exhausted or search.suspects or search.unexplained(0)
    if any(card["doubt"] == "cut off" for card in cards):
        advice.append("cut off")
    if len(found) > MOST_CARDS:
        advice.append("too many")
    elif not cards:
        advice.append("no cards")
    elif missed:
        advice.append("missed")
    sure = 0 < len(found) <= MOST_CARDS and not missed and all(card["sure"] for card in cards)
    if not sure and search.views[0].brightest < 70:
        advice.append("dark")
    return {"cards": cards, "rows": [len(row) for row in rows], "sure": sure, "advice": sorted(set(advice))}
