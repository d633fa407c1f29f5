"""What to discard, and the chance of beating the blind, by dealing from the cards that are left.

A few plans are tried on the same draws: keep a suit, the matched ranks, or the makings of a straight.
The best is then played out to the end of the round. Hands here are lists of shapes, as in `hands.py`.
"""

from micropython import const

from picopoker.cards import ACE, SUITS
from picopoker.games.balatro.hints.best_play import NONE_FORCED
from picopoker.games.balatro.round.laying import to_draw
from picopoker.games.balatro.rules.vocabulary import bosses
from picopoker.hands import (
    COUNTER_BITS,
    EVERY_SHAPE,
    MAX_PLAYED,
    RANK_BITS,
    STRAIGHT_FLUSH,
    SUIT_SHIFT,
    classify,
    flush,
    highest,
    straight,
)
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.hints.model import Model

_FIRST_DRAWS = const(24)  # for every plan
_ALL_DRAWS = const(56)  # for the best two
_ROUNDS = const(40)
_MOST_MOVES = const(240)  # of all those rounds together
_LAST_HAND_BONUS = const(4)  # with one hand left, reaching the target counts this much more than nearing it

# The plans.
_KEEP_SUIT = const(0)
_KEEP_MATCHES = const(1)
_KEEP_STRAIGHT = const(2)
_KEEP_SECOND_SUIT = const(3)
_KEEP_BEST_MATCH = const(4)
_PLANS = const(5)

# The patterns that a hand is searched for. Those from 1 to 4 are so many of a rank.
_FLUSH = const(0)
_AND_A_PAIR = const(3)  # is added to those, for two pair and a full house
_STRAIGHT = const(7)
_PATTERNS = const(8)

_FIVE_RANKS = const(0b11111)
_STRAIGHTS = const(10)
_COUNTER = const(0b1111)
_BITS_SET = bytes([bin(bits).count("1") for bits in range(_FIVE_RANKS + 1)])
# A small generator of its own, so that the advice neither reads nor moves the run's chance.
_MULTIPLIER = const(3331)
_MODULUS = const(65537)


def _rank(shape: int) -> int:
    return shape & RANK_BITS


def _without(hand: list[int], gone: list[int]) -> list[int]:
    rest = hand[:]
    for shape in gone:
        rest.remove(shape)
    return rest


class _Trial:
    """One plan's discard, and what has come of it so far."""

    def __init__(self, plan: int, discard: list[int], kept: list[int], draws: int) -> None:
        self.plan, self.discard, self.kept, self.draws = plan, discard, kept, draws
        self.merit = self.total = 0

    def rank(self) -> tuple[int, int, int]:
        return self.merit, self.total, self.plan


class Planner:
    """`held` and `pile` are cards from `look_up`."""

    def __init__(self, model: "Model", held: list[int], pile: list[int]) -> None:
        self.model = model
        self.hand, self.pile = [model.shape(card) for card in held], [model.shape(card) for card in pile]
        self._shapes, self._cards = self.hand + self.pile, held + pile
        self._worths: list[dict[int, int]] = [{} for _ in range(_PATTERNS)]  # then by top rank, or by suit
        self._hand_size, self._random = model.hand_size(), 1
        self.worth = self.scoring = 0  # of the best play of the hand last looked at, and its mask of shapes

    def _deal(self, start: int, count: int) -> list[int]:
        """Those cards of the pile, which is shuffled only as far as that needs."""
        pile, random = self.pile, self._random
        for at in range(start, min(start + count, len(pile))):
            random = random * _MULTIPLIER % _MODULUS
            other = at + random % (len(pile) - at)
            pile[at], pile[other] = pile[other], pile[at]
        self._random = random
        return pile[start : start + count]

    def _cards_of(self, shapes: list[int]) -> list[int]:
        return [self._cards[self._shapes.index(shape)] for shape in shapes]

    def _weigh(self, pattern: int, top: int, scoring: int) -> int:
        """The first hand of each pattern and top rank is weighed, and stands for the rest."""
        model, hand = self.model, self._looked_at
        shapes: list[int] = []
        for shape in sorted_by(hand, lambda shape: -_rank(shape)):
            if shape & scoring and len(shapes) < MAX_PLAYED:
                shapes.append(shape)
                if pattern == _STRAIGHT:
                    scoring &= ~shape  # one card of each rank
        kind, contained, _ = classify(shapes, model.needed, model.gap)
        cards = self._cards_of(shapes)
        if model.run.boss_rule == bosses.PSYCHIC:
            kickers = [shape for shape in hand if shape not in shapes]
            cards += self._cards_of(kickers[: MAX_PLAYED - len(cards)])
        worth = 0
        if not model.forbids(kind, len(cards)):
            folds = model.in_order(cards[: len(shapes)])
            worth = model.estimate(model.frame(kind, contained, cards, []), folds)
        if kind != STRAIGHT_FLUSH:  # which is too rare to stand for other straights or flushes
            self._worths[pattern][top] = worth
        return worth

    def _consider(self, pattern: int, top: int, scoring: int) -> None:
        worth = self._worths[pattern].get(top)
        if worth is None:
            worth = self._weigh(pattern, top, scoring)
        if worth > self.worth:
            self.worth, self.scoring = worth, scoring

    def look(self, hand: list[int]) -> int:
        """About what the hand's best play scores."""
        once = twice = thrice = four_times = counters = 0  # as in `hands.classify`
        for shape in hand:
            counters += shape >> SUIT_SHIFT
            shape &= RANK_BITS
            if once & shape:
                four_times |= thrice & shape
                thrice |= twice & shape
                twice |= shape
            once |= shape
        self._once, self._twice, self._thrice, self._counters, self.worth = once, twice, thrice, counters, -1
        self._looked_at = hand
        top = highest(four_times or thrice or twice or once) or EVERY_SHAPE
        of_a_rank = 4 if four_times else 3 if thrice else 2 if twice else 1
        needed, gap = self.model.needed, self.model.gap
        self._consider(of_a_rank, top, top)
        if twice & ~top and not four_times:
            self._consider(of_a_rank + _AND_A_PAIR, top, top | highest(twice & ~top))
        if suit := flush(counters, needed):
            self._consider(_FLUSH, suit, suit)
        four_in_a_row = once & once >> 1 & once >> 2 & (once >> 3 | once >> ACE)  # quick, and mostly false
        if (gap or four_in_a_row) and (ranks := straight(once, needed, gap)):
            self._consider(_STRAIGHT, highest(ranks), ranks)
        return self.worth

    def _worth_keeping(self, plan: int) -> int:
        """The mask of the shapes that the plan keeps, of the hand last looked at."""
        most = wanted = 0
        if plan == _KEEP_STRAIGHT:
            ranks = self._once << 1 | self._once >> ACE  # with the ace low too
            for low in range(_STRAIGHTS):
                if _BITS_SET[ranks >> low & _FIVE_RANKS] >= most:
                    most = _BITS_SET[ranks >> low & _FIVE_RANKS]
                    wanted = _FIVE_RANKS << low >> 1 | (not low) << ACE
        elif plan in (_KEEP_SUIT, _KEEP_SECOND_SUIT):
            counters = self._counters
            for _ in range(1 + (plan == _KEEP_SECOND_SUIT)):
                counters &= ~(_COUNTER * (wanted >> SUIT_SHIFT))  # without the longest suit
                most = 0
                for shift in range(0, len(SUITS) * COUNTER_BITS, COUNTER_BITS):
                    if counters >> shift & _COUNTER >= most:
                        most, wanted = counters >> shift & _COUNTER, 1 << SUIT_SHIFT + shift
        else:
            wanted = highest(self._thrice or self._twice or self._once)
            if plan == _KEEP_MATCHES:
                wanted |= highest(self._twice & ~wanted)
        return wanted

    def _unwanted(self, hand: list[int], plan: int) -> list[int]:
        """What the plan discards from the hand last looked at. Of more than five, the lowest."""
        wanted, unwanted = self._worth_keeping(plan), []
        for shape in hand:
            if not shape & wanted:
                unwanted.append(shape)
            elif plan == _KEEP_STRAIGHT:
                wanted &= ~shape
        return sorted_by(unwanted, _rank)[:MAX_PLAYED] if len(unwanted) > MAX_PLAYED else unwanted

    def advise(
        self, best: list[int], total: int, forced: int
    ) -> "Generator[int, None, tuple[list[int], int, int]]":
        """Yields its progress. `best` are the places of the best play, which scores `total`.

        Returns the places to discard (none: play), the chance in percent, and the mean score after a discard.
        """
        run, hand = self.model.run, self.hand
        need, hands = run.target - run.score, run.hands + 1
        # Worths overlook held cards and fine points of order, so they are scaled to the one real score.
        rough = self.look(hand)
        real, rough = (total, rough) if total > rough > 0 else (1, 1)
        trial = yield from self._choose(
            max(1, need * rough // real), 0 if forced == NONE_FORCED else hand[forced]
        )
        usual, gone = trial.total // _ALL_DRAWS, trial.discard
        mean = usual * real // rough
        is_much_better = 4 * mean > 5 * total or total * hands < need < mean * hands
        discards = run.discards > 0 and (hands == 1 or is_much_better)
        if not discards:
            gone, need, hands = [hand[place] for place in best], need - total, hands - 1
        chance = yield from self._play_out(
            gone, need * rough // real + 1, hands, run.discards - discards, trial.plan, usual
        )
        places = []
        for place in sorted_by(range(len(hand)), lambda place: (place != forced, _rank(hand[place]))):
            if discards and hand[place] in gone:
                gone.remove(hand[place])
                places.append(place)
        return places, min(99, chance), mean

    def _choose(self, need: int, forced: int) -> "Generator[int, None, _Trial]":
        """Yields its progress, and returns the best discard. `forced` is a shape that must go, or 0."""
        is_last_hand = not self.model.run.hands
        trials: list[_Trial] = []
        for plan in range(_PLANS):
            discard = self._unwanted(self.hand, plan) or sorted_by(self.hand, _rank)[:1]
            if forced and forced not in discard:
                discard = [forced] + discard[: MAX_PLAYED - 1]
            if all([sorted(discard) != sorted(trial.discard) for trial in trials]):
                kept = _without(self.hand, discard)
                trials.append(
                    _Trial(plan, discard, kept, to_draw(self.model.run, self._hand_size, len(kept)))
                )
        for draw in range(_ALL_DRAWS):
            if draw == _FIRST_DRAWS:
                trials = sorted_by(trials, _Trial.rank)[::-1][:2]
            drawn = self._deal(0, max([trial.draws for trial in trials]))
            for trial in trials:
                worth = min(need, self.look(trial.kept + drawn[: trial.draws]))
                trial.merit += worth + (_LAST_HAND_BONUS * need if is_last_hand and worth == need else 0)
                trial.total += worth
            if draw % 2:
                yield 50 * draw // _ALL_DRAWS
        return sorted_by(trials, _Trial.rank)[-1]

    def _play_out(
        self, gone: list[int], need: int, hands: int, discards: int, plan: int, usual: int
    ) -> "Generator[int, None, int]":
        """The chance in percent, once `gone` have left the hand. Below the `usual` score it discards."""
        plan = {_KEEP_SECOND_SUIT: _KEEP_SUIT, _KEEP_BEST_MATCH: _KEEP_MATCHES}.get(plan, plan)
        start, wins, rounds, moves = _without(self.hand, gone), 0, 0, 0
        while rounds < _ROUNDS and moves < _MOST_MOVES:
            hand, dealt, short, hands_left, discards_left = start, 0, need, hands, discards
            while hands_left and short > 0:
                count = to_draw(self.model.run, self._hand_size, len(hand))
                hand, dealt = hand + self._deal(dealt, count), dealt + count
                if not hand:
                    break
                worth, scoring = self.look(hand), self.scoring
                leaving = self._unwanted(hand, plan)
                is_behind = worth < short and (
                    hands_left == 1 or (worth * hands_left < short and worth < usual)
                )
                if discards_left and leaving and is_behind:
                    discards_left -= 1
                else:  # kickers go with the play, to see more cards
                    hands_left, short = hands_left - 1, short - worth
                    played = [shape for shape in hand if shape & scoring]
                    leaving = (played + [shape for shape in leaving if not shape & scoring])[:MAX_PLAYED]
                hand = _without(hand, leaving)
                moves += 1
            wins += short <= 0
            rounds += 1
            moves += 1
            yield 50 + 50 * rounds // _ROUNDS
        return 100 * wins // rounds
