"""Cards as they are dealt, for the adviser and the table alike."""

from micropython import const

from picopoker.cards import RANK_SHIFT, SUIT_MASK, names
from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

HOLE_CARDS = const(2)
FLOP = const(3)  # cards
FULL_BOARD = const(5)
BOARD_SIZES = (0, FLOP, 4, FULL_BOARD)  # by street, from 0 before the flop
NEXT_STREETS = ("flop", "turn", "river", "showdown")  # what comes after each


def street_of(board: list[int]) -> int:
    return max(0, len(board) - FLOP + 1)


def once_each(cards: list[int]) -> list[int]:
    twice = names(sorted({card for card in cards if cards.count(card) > 1}))
    if twice:
        subject = " and ".join(twice) + (" are" if len(twice) > 1 else " is")
        raise InputError(subject + " there twice, and a deck has only one", "repeated_card", cards=twice)
    return cards


def _look_alike(one: int, other: int) -> int:
    return 2 * (one >> RANK_SHIFT == other >> RANK_SHIFT) + (one & SUIT_MASK == other & SUIT_MASK)


def _check_for_a_misreading(cards: list[int], known: list[int], rest: list[int]) -> None:
    """The photo has only some of the known cards. If it seems to be of them all, one has been misread."""
    seen = [card for card in known if card in cards]
    old = min([card for card in known if card not in cards])
    place = cards.index(seen[0]) - known.index(seen[0]) + known.index(old)  # where it should lie
    likeliest = [(_look_alike(old, card), -abs(cards.index(card) - place), card) for card in rest]
    if len(cards) >= len(known) and likeliest:
        likeness, nearness, new = max(likeliest)
        if 2 * len(seen) > len(known) or (likeness and nearness >= -len(known) and len(cards) > len(known)):
            was, now = names([old, new])
            words = f"{was} was read earlier, but this photo has {now} in its place. One of them is misread"
            raise InputError(words, "misread", cards=[was, now])


def without(cards: list[int], known: list[int]) -> list[int]:
    """A photo may show again what is known, but only all of it: a part is a card dealt twice, or misread."""
    rest = [card for card in cards if card not in known]
    if len(cards) - len(rest) not in (0, len(known)):
        _check_for_a_misreading(cards, known, rest)
        once_each(cards + known)
    return rest


def replaced(cards: list[int], replacement: "Sequence[int]") -> list[int]:
    right = {replacement[at]: replacement[at + 1] for at in range(0, len(replacement), 2)}
    return [right.get(card, card) for card in cards]


def in_pairs(cards: list[int]) -> list[list[int]]:
    return [cards[at : at + HOLE_CARDS] for at in range(0, len(cards), HOLE_CARDS)]


def leds_for(board: list[int], best: list[str]) -> int:
    """One for each community card that is among the best five."""
    return sum([1 << place for place, card in enumerate(names(board)) if card in best])
