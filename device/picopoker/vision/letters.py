"""What a photo's letters say of its deck: whether a V is a jack or a queen, and if they are known."""

from micropython import const

from picopoker.vision.card import Cards

_ACE = const(12)
_FRENCH, _DUTCH = (13, 15, 16), (12, 17, 18)  # the rows of 1, D and R, and of A, B and H
# Log-odds in 512ths: the most that one card may say, and what settles it.
_LOUDEST = const(3072)
_DECISIVE = const(2304)
_UNFAMILIAR = const(-38)  # the mean belief in an unknown letter


def language(cards: Cards, found: list[int], chosen: str | None) -> str | None:
    """The photo's own letters decide, and then the player's choice. None if neither does."""
    french = 0
    for card in found:
        letter = cards.letter[card]
        # Some French decks print an A, so it does not overrule a player who says that this is one.
        if (letter in _FRENCH or letter in _DUTCH) and (letter, chosen) != (_ACE, "french"):
            scores = cards.corners.pooled(cards.corners_of(card))
            lead = max([scores[row] for row in _FRENCH]) - max([scores[row] for row in _DUTCH])
            french += max(-_LOUDEST, min(lead, _LOUDEST))
    if abs(french) >= _DECISIVE:
        return "french" if french > 0 else "dutch"
    return chosen if chosen in ("french", "dutch") else None


def is_unfamiliar(cards: Cards, found: list[int]) -> bool:
    """A deck has one typeface: where several letters seem unknown, one that seems known may be misread."""
    beliefs = [cards.corners.strange[row] for card in found for row in cards.corners_of(card)]
    return len(found) > 1 and sum(beliefs) > _UNFAMILIAR * len(beliefs)
