"""Finds the highest-scoring play among the held cards, and the order to lay it in.

Eight cards allow 8,800 ordered plays; fewer than 1,500 are worth trying. Only two cards of a play are
special: the first that scores, and the first face. The others just add, so they belong before that face,
where its factor multiplies them too. What a card does in each role is worked out once.
"""

from micropython import const

from picopoker.errors import InputError
from picopoker.poker.balatro.scoring import FACES, matches
from picopoker.poker.hands import MAX_PLAYED, classify

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from picopoker.poker.balatro.run import Run
    from picopoker.poker.balatro.scoring import Effect

_MAX_HELD = const(9)
_FIRST = const(1)
_FIRST_FACE = const(2)


def best_play(run: "Run", held: str, duplicates: bool = False) -> "dict[str, Any]":
    """The best play from the held cards, scored and in order."""
    for play in search(run, held, duplicates):
        best = play
    return run.scorer().score(best)


def search(run: "Run", text: object, duplicates: bool) -> "Iterator[list[int]]":
    """Yield the best play so far after each set of cards, so that a server can breathe in between.

    Of equal scores, the play with the fewest cards wins.
    """
    held = run.unplayed(text, duplicates)
    if not 1 <= len(held) <= _MAX_HELD:
        raise InputError(f"A hint needs 1 to {_MAX_HELD} cards, not {len(held)}")
    scorer = run.scorer()
    bases = [scorer.base(hand) for hand in range(len(run.levels))]
    roles = {
        card: [
            _fold(scorer.card_effects(card, role & _FIRST > 0, role & _FIRST_FACE > 0)) for role in range(4)
        ]
        for card in held
        if not scorer.debuffs(card)
    }
    faces = [card for card in roles if matches(card, FACES)]
    best, best_total = held[:1], -1
    for count in range(1, min(len(held), MAX_PLAYED) + 1):
        for cards in _combinations(held, count):
            hand, contained, scoring = classify(cards)
            if scorer.forbids(hand, count):
                continue
            _, base_chips, base_mult = bases[hand]
            late_chips, late_times, late_mult = _fold(scorer.hand_effects(contained, count))
            live = [cards[place] for place in (range(count) if scorer.splash else scoring)]
            live = [card for card in live if card in roles]
            for order in _orders(live, faces):
                chips, mult = base_chips + late_chips, base_mult
                first, first_face = _FIRST, _FIRST_FACE
                for card in order:
                    if first_face and card in faces:
                        first |= first_face
                        first_face = 0
                    more_chips, times, more_mult = roles[card][first]
                    chips += more_chips
                    mult = mult * times + more_mult
                    first = 0
                total = chips * (mult * late_times + late_mult)
                if total > best_total:
                    best, best_total = order + _without(cards, order), total
            yield best
    yield best


def _fold(effects: "Iterable[Effect]") -> tuple[int, int, int]:
    """Reduce effects to (+chips, times, +mult): they turn mult into mult * times + that."""
    chips, factor, mult = 0, 1, 0
    for _, _, more_chips, more_mult, times in effects:
        chips += more_chips
        factor *= times
        mult = (mult + more_mult) * times
    return chips, factor, mult


def _orders(cards: list[int], faces: list[int]) -> "Iterator[list[int]]":
    yield cards  # First, so that a tie leaves the cards as the player holds them.
    if len(cards) < 2:
        return
    plain = [card for card in cards if card not in faces]
    pictures = _without(cards, plain)
    for face in pictures:
        yield [face] + _without(cards, [face])
    endings = [[face] + _without(pictures, [face]) for face in pictures] or [[]]
    for lead in plain:
        opening = [lead] + _without(plain, [lead])
        for ending in endings:
            yield opening + ending


def _without(cards: list[int], taken: list[int]) -> list[int]:
    rest = cards[:]
    for card in taken:
        rest.remove(card)
    return rest


def _combinations(cards: list[int], count: int) -> "Iterator[list[int]]":
    for mask in range(1 << len(cards)):
        if bin(mask).count("1") == count:
            yield [card for place, card in enumerate(cards) if mask >> place & 1]
