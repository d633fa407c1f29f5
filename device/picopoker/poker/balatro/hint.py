"""Finds the highest-scoring play among the held cards, and the order to lay it in.

Eight cards allow 8,800 ordered plays, but only two cards of a play are special: the lead, which scores
first, and the first face. The others just add, so their order is free, except that those which can should
come before that face, whose factor then multiplies them too. That leaves at most nine orders for each of
218 sets of cards, and each is a few sums. A joker that multiplies on other cards would need more.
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

    # Effects folded together: they add the chips, and turn mult into mult * times + more.
    Fold = tuple[int, int, int]
    # Whether a card is a face; then what it does as an ordinary card, as the lead, and as the first face.
    Roles = tuple[bool, Fold, Fold, Fold]

_MAX_HELD = const(9)
_NONE = const(-1)


def best_play(run: "Run", held: str, duplicates: bool = False) -> "dict[str, Any]":
    """The best play from the held cards, scored and in order."""
    for play in search(run, held, duplicates):
        best = play
    return run.scorer().score(best)


def search(run: "Run", text: object, duplicates: bool) -> "Iterator[list[int]]":
    """Yield the best play so far after each set of cards, so that a server can breathe in between.

    Of equal scores, the fewest cards win, and then the order in which they are held.
    """
    held = run.unplayed(text, duplicates)
    if not 1 <= len(held) <= _MAX_HELD:
        raise InputError(f"A hint needs 1 to {_MAX_HELD} cards, not {len(held)}")
    scorer = run.scorer()
    roles: dict[int, Roles] = {}
    for card in held:
        if not scorer.debuffs(card):
            face, effects = matches(card, FACES), scorer.card_effects
            ordinary, lead = _fold(effects(card, False, False)), _fold(effects(card, True, face))
            roles[card] = face, ordinary, lead, _fold(effects(card, False, True)) if face else ordinary

    best = as_held = held[:1]
    best_total = -1
    for count in range(1, MAX_PLAYED + 1):
        known = {}  # What the hand and the whole-hand jokers give, by the hands contained.
        for cards in _combinations(held, count):
            hand, contained, scoring = classify(cards)
            if scorer.forbids(hand, count):
                continue
            if contained not in known:
                known[contained] = scorer.base(hand)[1:] + _fold(scorer.hand_effects(contained, count))
            live = []
            for place in range(count):
                if cards[place] in roles and (scorer.splash or place in scoring):
                    live.append(cards[place])
            total, first, first_face = _best_order(live, roles, known[contained])
            if total > best_total:
                best, best_total, as_held = _arrange(cards, first, first_face, roles), total, cards
            yield best
    yield as_held if scorer.score(as_held)["total"] >= best_total else best


def _best_order(live: list[int], roles: "dict[int, Roles]", fixed: tuple[int, ...]) -> tuple[int, int, int]:
    """The highest total of these scoring cards, its lead, and the first face if that comes later."""
    all_chips, base_mult, late_chips, late_times, late_mult = fixed
    all_chips += late_chips
    plain_mult = face_mult = faces = 0
    for card in live:
        face, (chips, _, mult), _, _ = roles[card]
        all_chips += chips
        faces += face
        face_mult += mult * face
        plain_mult += mult * (not face)
    best = all_chips * (base_mult * late_times + late_mult), _NONE, _NONE
    for lead in live:
        face, ordinary, (chips, times, mult), _ = roles[lead]
        chips += all_chips - ordinary[0]
        mult += base_mult * times + plain_mult - ordinary[2]
        if face or not faces:
            total = chips * ((mult + face_mult) * late_times + late_mult)
            if total > best[0]:
                best = total, lead, _NONE
            continue
        for card in live:
            face, ordinary, _, (more_chips, times, more_mult) = roles[card]
            if face:
                final_mult = mult * times + more_mult + face_mult - ordinary[2]
                total = (chips + more_chips - ordinary[0]) * (final_mult * late_times + late_mult)
                if total > best[0]:
                    best = total, lead, card
    return best


def _arrange(cards: list[int], lead: int, first_face: int, roles: "dict[int, Roles]") -> list[int]:
    return sorted(
        cards, key=lambda card: (card != lead, card not in roles or roles[card][0], card != first_face)
    )


def _fold(effects: "Iterable[Effect]") -> "Fold":
    chips, factor, mult = 0, 1, 0
    for _, _, more_chips, more_mult, times in effects:
        chips += more_chips
        factor *= times
        mult = (mult + more_mult) * times
    return chips, factor, mult


def _combinations(cards: list[int], count: int) -> "Iterator[list[int]]":
    """Step through the masks with `count` bits set (Gosper's hack)."""
    mask = (1 << count) - 1
    while mask < 1 << len(cards):
        chosen = []
        for place in range(len(cards)):
            if mask >> place & 1:
                chosen.append(cards[place])
        yield chosen
        lowest = mask & -mask
        carried = mask + lowest
        mask = carried | (carried ^ mask) // lowest >> 2
