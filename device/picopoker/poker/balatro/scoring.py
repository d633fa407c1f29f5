"""Scores one hand: the levelled base, the boss, each scoring card with its jokers, then the other jokers."""

from micropython import const

from picopoker.poker.cards import RANKS, SUITS, name
from picopoker.poker.hands import HANDS, classify

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from picopoker.poker.balatro.tables import Boss, Joker

    # The joker's slot (-1: the card itself), the kind of step, +chips, +mult, the factor on mult.
    Effect = tuple[int, str, int, int, int]

FACES = "JQK"
HAND_NAMES = [hand[0] for hand in HANDS]
NO_BOSS: "Boss" = ("", 0, "", "", 0, "")
# What a planet adds to each hand.
LEVEL_CHIPS = (10, 15, 20, 20, 30, 15, 25, 30, 40, 35, 40, 50)
LEVEL_MULT = (1, 1, 1, 2, 3, 2, 2, 3, 4, 3, 4, 3)


def matches(card: int, ranks_and_suits: str) -> bool:
    return RANKS[card >> 2] in ranks_and_suits or SUITS[card & 3] in ranks_and_suits


def levelled(hand: int, level: int) -> tuple[int, int]:
    _, chips, mult = HANDS[hand]
    return chips + LEVEL_CHIPS[hand] * (level - 1), mult + LEVEL_MULT[hand] * (level - 1)


class Scorer:
    """All that decides a score, the cards aside."""

    def __init__(
        self,
        jokers: "Sequence[Joker]",
        levels: "Sequence[int]",
        discards: int,
        money: int,
        boss: "Boss" = NO_BOSS,
        round_hands: "Sequence[int]" = (),
        ante_cards: str = "",
    ) -> None:
        self.jokers = jokers
        self.levels = levels
        self.discards = discards
        self.money = money
        self.boss = boss
        self.round_hands = round_hands
        self.ante_cards = ante_cards
        self.splash = any(joker[2] == "all cards score" for joker in jokers)

    def forbids(self, hand: int, count: int) -> bool:
        rule = self.boss[2]
        if rule == "one type" and self.round_hands:
            return hand != self.round_hands[0]
        return (rule == "five cards" and count < 5) or (rule == "no repeats" and hand in self.round_hands)

    def debuffs(self, card: int) -> bool:
        if self.boss[2] == "debuff played":
            return name(card) in self.ante_cards
        return matches(card, self.boss[3])

    def base(self, hand: int) -> tuple[int, int, int]:
        """The hand's level, chips and mult, once the boss has had its way."""
        level = self.levels[hand]
        if self.boss[2] == "level down" and level > 1:
            level -= 1
        chips, mult = levelled(hand, level)
        if self.boss[2] == "halve":
            return level, (chips + 1) // 2, (mult + 1) // 2
        return level, chips, mult

    def money_after(self, count: int) -> int:
        return self.money - count if self.boss[2] == "pay per card" else self.money

    def card_effects(self, card: int, first: bool, first_face: bool) -> "Iterator[Effect]":
        rank = (card >> 2) + 2
        triggers = [-1]
        reactions = []
        for slot, (_, _, when, which, chips, mult, times) in enumerate(self.jokers):
            if (when == "retrigger" and matches(card, which)) or (when == "retrigger first" and first):
                triggers += [slot] * times
            elif (when == "each card" and matches(card, which)) or (when == "first face" and first_face):
                reactions.append((slot, "times" if times > 1 else "plus", chips, mult, times))
        for slot in triggers:
            yield slot, "card" if slot < 0 else "again", 11 if rank == 14 else min(rank, 10), 0, 1
            yield from reactions

    def hand_effects(self, contained: int, count: int) -> "Iterator[Effect]":
        for slot, (_, _, when, which, chips, mult, times) in enumerate(self.jokers):
            if when == "if hand has":
                amount = contained >> HAND_NAMES.index(which) & 1
            elif when == "if 1-3 cards":
                amount = count <= 3
            elif when == "if no discards":
                amount = not self.discards
            elif when == "per discard":
                amount = self.discards
            elif when == "per joker":
                amount = len(self.jokers)
            elif when == "per dollar":
                amount = self.money_after(count)
            else:
                amount = when == "always"
            if amount > 0:
                yield slot, "times" if times > 1 else "plus", chips * amount, mult * amount, times

    def score(self, cards: list[int]) -> "dict[str, Any]":
        """Each of `steps` is a card's place, a joker's slot (-1 for neither), a kind, then the chips and
        mult so far. The kinds are card, again, debuffed, plus and times."""
        hand, contained, scoring = classify(cards)
        if self.splash:
            scoring = list(range(len(cards)))
        level, chips, mult = self.base(hand)
        forbidden = self.forbids(hand, len(cards))
        if forbidden:
            scoring = []
            level, chips, mult = self.levels[hand], 0, 0
        base = chips, mult
        steps = []
        face_seen = False
        for place in [] if forbidden else scoring + [-1]:
            card = cards[place]
            if place < 0:
                effects = self.hand_effects(contained, len(cards))
            elif self.debuffs(card):
                steps.append((place, -1, "debuffed", chips, mult))
                continue
            else:
                first_face = not face_seen and matches(card, FACES)
                face_seen = face_seen or first_face
                effects = self.card_effects(card, place == scoring[0], first_face)
            for slot, kind, more_chips, more_mult, times in effects:
                chips += more_chips
                mult = (mult + more_mult) * times
                steps.append((place, slot, kind, chips, mult))
        return {
            "cards": [name(card) for card in cards],
            "jokers": [joker[0] for joker in self.jokers],
            "hand": HAND_NAMES[hand],
            "level": level,
            "forbidden": forbidden,
            "scoring": scoring,
            "base": base,
            "steps": steps,
            "chips": chips,
            "mult": mult,
            "total": chips * mult,
        }
