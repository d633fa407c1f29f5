"""Classic scoring: the hand's chips, plus each scoring card's true rank, times the hand's mult."""

from micropython import const

from picopoker.cards import LOWEST_RANK, RANK_SHIFT, names, parse
from picopoker.hands import BASE_CHIPS, BASE_MULT, HAND_NAMES, check_size, classify, plain_shapes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypedDict

    class Scored(TypedDict):
        cards: list[str]
        hand: str
        scoring: list[int]  # places among the cards
        base: list[int]  # the hand's own chips and mult
        steps: list[list[int]]  # for each scoring card: its place, then the chips and mult once it is counted
        chips: int
        mult: int
        total: int


def score(cards: list[int] | str) -> "Scored":
    """Score cards, or text such as "KH QD 5S 5C QH"."""
    if isinstance(cards, str):
        cards = parse(cards)
    check_size(len(cards))
    shapes = plain_shapes(cards)
    hand, _, mask = classify(shapes)
    scoring = [place for place in range(len(cards)) if shapes[place] & mask]
    chips, mult = BASE_CHIPS[hand], BASE_MULT[hand]
    base = [chips, mult]
    steps = []
    for place in scoring:
        chips += (cards[place] >> RANK_SHIFT) + LOWEST_RANK
        steps.append([place, chips, mult])
    return {
        "cards": names(cards),
        "hand": HAND_NAMES[hand],
        "scoring": scoring,
        "base": base,
        "steps": steps,
        "chips": chips,
        "mult": mult,
        "total": chips * mult,
    }
