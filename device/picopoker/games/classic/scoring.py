"""Classic scoring: the hand's chips, plus each scoring card's true rank, times the hand's mult."""

from micropython import const

from picopoker.cards import name, parse
from picopoker.hands import HANDS, classify

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def score(cards: list[int] | str) -> "dict[str, Any]":
    """Score cards, or text such as "KH QD 5S 5C QH".

    `base` is the hand's own chips and mult. Each of `steps` is a card's place, then the chips and mult
    once it is counted.
    """
    if isinstance(cards, str):
        cards = parse(cards)
    hand, _, scoring = classify(cards)
    title, chips, mult = HANDS[hand]
    base = [chips, mult]
    steps = []
    for place in scoring:
        chips += (cards[place] >> 2) + 2
        steps.append([place, chips, mult])
    return {
        "cards": [name(card) for card in cards],
        "hand": title,
        "scoring": scoring,
        "base": base,
        "steps": steps,
        "chips": chips,
        "mult": mult,
        "total": chips * mult,
    }
