"""What a photo's letters say of its deck: whether a V is a jack or a queen, and if they are known."""

from micropython import const

from picopoker.vision.card import BELIEVED, Cards
from picopoker.vision.corner import CONFIRMED, DISPUTED, NO_OPINION, RESCUED, TAUGHT_KIND
from picopoker.vision.likeness import PLAIN_GLYPH

# The rows of 1, D and R, and of B and H. An A says nothing, as some French decks print one too.
_FRENCH, _DUTCH = (13, 15, 16), (17, 18)
_ACE = const(12)
# Log-odds in 512ths: the most that one card may say, and what settles it.
_LOUDEST = const(3072)
_DECISIVE = const(2304)
_UNFAMILIAR = const(-38)  # the mean belief in an unknown letter


def language(cards: Cards, found: list[int], chosen: str | None) -> str | None:
    """The photo's own letters decide, and then the player's choice. None if neither does."""
    french = 0
    for card in found:
        if cards.letter[card] in _FRENCH + _DUTCH:
            scores = cards.corners.pooled(cards.corners_of(card))
            for_french, for_dutch = [max([scores[row] for row in rows]) for rows in (_FRENCH, _DUTCH)]
            lead = max(for_french, scores[_ACE]) - max(for_dutch, scores[_ACE])
            french += max(-_LOUDEST, min(lead, _LOUDEST))
    if abs(french) >= _DECISIVE:
        return "french" if french > 0 else "dutch"
    return chosen if chosen in ("french", "dutch") else None


def _is_unfamiliar(cards: Cards, found: list[int]) -> bool:
    """A deck has one typeface: where several letters seem unknown, one that seems known may be misread."""
    beliefs = [cards.corners.strange[row] for card in found for row in cards.corners_of(card)]
    return len(found) > 1 and sum(beliefs) > _UNFAMILIAR * len(beliefs)


def _is_plain(cards: Cards, card: int) -> bool:
    rows = cards.corners_of(card)
    return cards.corners.pooled(rows)[cards.letter[card]] >= (NO_OPINION + PLAIN_GLYPH) * len(rows)


def _has_another_end(cards: Cards, card: int) -> bool:
    """Whether its other end has been read as another card."""
    near = cards.near(cards.x[card], cards.y[card], cards.height[card] >> 2, BELIEVED)
    return any([cards.corners.cosine(card, other) < 0 for other in near])


def doubted(cards: Cards, found: list[int]) -> list[int]:
    """Those that the deck's lettering puts in doubt.

    A letter that needed a lesson shows that this is the taught deck, where others may need one too. Without
    such a letter it may be any deck, and a lesson's mere suggestion is not enough.
    """
    kinds, in_doubt = [cards.vouched(card) & TAUGHT_KIND for card in found], []
    is_taught_deck, is_unfamiliar = RESCUED in kinds, _is_unfamiliar(cards, found)
    for card, kind in zip(found, kinds):
        if kind == CONFIRMED:
            is_doubted = not is_taught_deck and (is_unfamiliar or cards.seems_unknown(card))
        elif kind:
            is_doubted = not is_taught_deck or _has_another_end(cards, card)
        else:
            is_disputed = DISPUTED in [cards.corners.taught[row] for row in cards.corners_of(card)]
            is_doubted = is_disputed or is_unfamiliar or (is_taught_deck and not _is_plain(cards, card))
        if is_doubted:
            in_doubt.append(card)
    return in_doubt
