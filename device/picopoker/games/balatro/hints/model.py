"""A quick estimate of a score, made by probing the scorer. It knows no joker by name.

Whatever one card does to a hand, with all the jokers that it sets off, comes down to three numbers: it adds
`chips`, and turns mult into `mult * times + more`. Those three are its fold. The rest is the play's frame:
the hand's base chips and mult, and the fold of the jokers' turns. Each is probed once, and used for many
plays. Mult, times and more are in sixteenths, so that they stay small integers.
"""

from micropython import const

from picopoker.cards import SUIT_MASK
from picopoker.games.balatro.round.effects import EFFECTS
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules.context import FACE
from picopoker.games.balatro.rules.measures import ANY, FIRST_CARD, FIRST_FACE, LOWEST, MEASURES
from picopoker.games.balatro.rules.vocabulary import (
    CARDS,
    HAND,
    HELD_CARDS,
    HOW_MANY,
    RETRIGGER,
    SO_FAR,
    TALLY,
    events,
    perks,
)
from picopoker.games.balatro.tally.arithmetic import TIMES, Tally, balanced
from picopoker.games.balatro.tally.steps import MONEY, NO_CARD
from picopoker.hands import HAND_NAMES, MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.tables import Clause
    from picopoker.games.balatro.state import Run

    Fold = tuple[int, int, int]  # chips, times, more
    Frame = tuple[int, int, int, int, int]  # base chips and mult, then the fold of the jokers' turns

FRACTION_BITS = const(4)
ONE = const(1 << FRACTION_BITS)
NOTHING = (0, ONE, 0)  # the fold of a card that does nothing
# Places in a Frame.
_BASE_CHIPS = const(0)
BASE_MULT = const(1)
_JOKER_CHIPS = const(2)
_JOKER_TIMES = const(3)
_JOKER_MORE = const(4)
# The roles that a scoring card's place may give it.
AS_FIRST_CARD = const(1)
AS_FIRST_FACE = const(2)
_ROLE_BITS = const(2)

_OF_THE_HAND = (events.BEFORE_HAND, events.JOKERS_TURN, events.UNCOMMON_TURN)
_OF_ONE_CARD = (events.LUCKY_CARD, events.CARD_SCORES, events.CARD_AGAIN, events.CARD_HELD, events.HELD_AGAIN)
_BEYOND_ONE_CARD = CARDS | HOW_MANY | HAND | HELD_CARDS | SO_FAR
_LARGEST_TOLD_APART = const(99)
_MOST_FRAMES = const(17)  # of one hand
_LOWEST_CARD = const(0)


class _Probe(Tally):
    """A tally that also keeps the product of its factors. It starts at 1 x 1, as no real one is ever 0."""

    is_a_fold = True
    factors: "Tally | None" = None

    def __init__(self) -> None:
        self.chips = self.mult = self.scale = 1

    def apply(self, operation: str, amount: int) -> None:
        Tally.apply(self, operation, amount)
        if operation == TIMES:
            self.factors = self.factors or Tally(0, 1)
            self.factors.apply(TIMES, amount)

    def become(self, chips: int, mult: int, scale: int) -> None:
        self.is_a_fold = False


class Model(Scorer):
    """It is `reliable` unless a joker does what folds and frames cannot express. None in the table does."""

    def __init__(self, run: "Run") -> None:
        super().__init__(run, False)
        self.reliable = True
        self.roles = 0  # those that some joker asks about
        self.asks_lowest = self._changes_cards = False
        self.needs = 0  # all that the jokers' measures need
        # The measures of a whole hand that look at its cards, with the largest value that must be told apart.
        self.watched: dict[tuple[str, str, int], int] = {}
        for event in _OF_THE_HAND + _OF_ONE_CARD:
            for _, source, clause in self.clauses.get(event, ()):
                if clause.effect in self.effects or clause.effect == RETRIGGER:  # others come after the score
                    self._study(source, clause)
        self.forget()
        self.lay([_LOWEST_CARD], [])
        self.open()

    def _study(self, source: int, clause: "Clause") -> None:
        effect_needs = EFFECTS.needs.get(clause.effect, 0)
        if effect_needs & CARDS:
            self._changes_cards = True
            self.reliable &= not clause.measures
        if clause.event == events.CARD_HELD:
            self.reliable &= bool(effect_needs & TALLY) or clause.effect == MONEY
        for word, argument, sign, number in clause.measures:
            needs = MEASURES.needs.get(word, 0)
            self.needs |= needs
            self.roles |= AS_FIRST_CARD * (word == FIRST_CARD) | AS_FIRST_FACE * (word == FIRST_FACE)
            self.asks_lowest |= word == LOWEST
            if clause.event in _OF_ONE_CARD:
                self.reliable &= not needs & _BEYOND_ONE_CARD
            elif needs & (CARDS | HELD_CARDS):
                largest = number + 1 if sign and sign != "/" else _LARGEST_TOLD_APART
                key = word, argument, source
                self.watched[key] = max(largest, self.watched.get(key, 0))

    def forget(self) -> None:
        self._folds: list[dict[int, Fold]] = [{}, {}, {}, {}]  # by suit, so that none needs a large block
        self.frames: list[dict[int, Frame]] = [{} for _ in HAND_NAMES]  # likewise by hand
        # For the cards that have one: how much their scoring adds to the jokers' values and to the money.
        self.growth: dict[int, int] = {}

    def _start_probe(self) -> _Probe:
        probe = self.tally = _Probe()
        return probe

    def _fold_of(self, probe: _Probe) -> "Fold":
        self.reliable &= probe.is_a_fold
        times = probe.factors.mult * ONE // probe.factors.scale if probe.factors else ONE
        return probe.chips - 1, times, probe.mult * ONE // probe.scale - times

    def fold(self, card: int, role: int = 0) -> "Fold":
        """What a scoring card does, in these roles."""
        key, folds = card << _ROLE_BITS | role & self.roles, self._folds[card & SUIT_MASK]
        if key not in folds:
            self.played, self.scoring, self.cards = [card], [0], [card]
            before = self._grown()
            if self._changes_cards:
                self.fire(events.BEFORE_HAND)
            if self.cards == [card]:  # so what has just grown would have for any card
                before = self._grown()
            self.first_card = 0 if role & AS_FIRST_CARD else NO_CARD
            self.first_face = 0 if role & AS_FIRST_FACE else NO_CARD
            probe = self._start_probe()
            self.score_card(0)
            folds[key] = self._fold_of(probe)
            if self._grown() != before:
                self.growth.setdefault(card, self._grown() - before)
        return folds[key]

    def _grown(self) -> int:
        return sum(self.values) + self.money if self.needs & SO_FAR else 0

    def held_fold(self, card: int, as_lowest: bool) -> "Fold":
        self.held = [card] if as_lowest else [card, _LOWEST_CARD]
        probe = self._start_probe()
        self.hold_card(0)
        return self._fold_of(probe)

    def signature(self, cards: list[int], held: list[int]) -> int:
        """A number that is the same for two plays only if each watched measure is."""
        self.cards, self.held, self.boss_hit, signature = cards, held, False, 0
        for (word, argument, source), largest in self.watched.items():
            found = MEASURES.functions[word](self, argument, source)
            signature = signature * (largest + 1) + min(found, largest)
        return signature

    def codes(self, cards: list[int]) -> list[int]:
        """A number for each card. Two plays have one signature if their scoring cards' numbers have one sum.

        Mostly the watched measures only count cards, and then cards that count alike can share a number.
        """
        if any([word != ANY for word, _, _ in self.watched]):
            return [1 << place for place in range(len(cards))]
        codes = [0] * len(cards)
        for _, signs, _ in self.watched:
            for place, card in enumerate(cards):
                codes[place] = codes[place] * (MAX_PLAYED + 1) + self.matches(card, signs)
        return codes

    def frame(self, hand: int, key: int, played: list[int], held: list[int]) -> "Frame":
        """That of this play, which then stands for all of its hand and `key`. Fold its cards first."""
        frames = self.frames[hand]
        if key not in frames:
            if len(frames) == _MOST_FRAMES:
                frames.clear()
            self.lay(played, held)
            self.open()
            self._start_probe()
            for place in self.scoring:
                if played[place] in self.growth:
                    self.score_card(place)
            probe = self._start_probe()
            self.take_turns()
            frames[key] = self.base + self._fold_of(probe)
        return frames[key]

    def estimate(self, frame: "Frame", folds: "list[Fold]") -> int:
        chips, mult = 0, frame[BASE_MULT] * ONE
        for more_chips, times, more in folds:
            chips += more_chips
            mult = (mult * times >> FRACTION_BITS) + more
        return self.conclude(frame, chips, mult)

    def conclude(self, frame: "Frame", chips: int, mult: int) -> int:
        """The total, from the chips that the cards add and the mult that they leave."""
        chips += frame[_BASE_CHIPS] + frame[_JOKER_CHIPS]
        mult = (mult * frame[_JOKER_TIMES] >> FRACTION_BITS) + frame[_JOKER_MORE]
        if perks.PLASMA_DECK in self.perks:
            chips = balanced(chips, mult, ONE)
            return chips * chips
        return chips * mult >> FRACTION_BITS

    def in_order(self, cards: list[int]) -> "list[Fold]":
        """The folds of these scoring cards, each in the role that its place gives it."""
        folds, open_roles = [], self.roles
        for card in cards:
            is_first_face = open_roles & AS_FIRST_FACE and self.matches(card, FACE)
            role = open_roles if is_first_face else open_roles & AS_FIRST_CARD
            folds.append(self.fold(card, role))
            open_roles &= ~role
        return folds
