"""What to discard, and the chance of beating the blind, by dealing from the cards that are left.

A few plans are tried on the same draws: keep a suit, the matched ranks, or the makings of a straight.
The best is then played out to the end of the round. Hands here are lists of shapes.
"""

from micropython import const

from picopoker.games.balatro.turns.shapes import RANK_BITS, SUIT_SHIFT, classify, highest, straight
from picopoker.hands import MAX_PLAYED, STRAIGHT_FLUSH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.helps.model import Model

_FIRST_DRAWS = const(24)  # for every plan
_MORE_DRAWS = const(32)  # for the best two
_ROUNDS = const(40)
_MOST_TURNS = const(240)  # of all those rounds together
_RUN = const(7)
_BITS_SET = bytes([bin(bits).count("1") for bits in range(32)])
# The plans.
_SUIT = const(0)
_MATCHED = const(1)
_STRAIGHT = const(2)
_SECOND_SUIT = const(3)
_BEST_MATCH = const(4)


def _lowest_first(card: int) -> int:
    return card & RANK_BITS


class Planner:
    """`held` and `pile` are cards as the ledger has them."""

    def __init__(self, model: "Model", held: list[int], pile: list[int]) -> None:
        self.model = model
        self.hand, self.pile = [model.shape(card) for card in held], [model.shape(card) for card in pile]
        self._shapes, self._cards = self.hand + self.pile, held + pile
        self._worths: list[dict[int, int]] = [{} for _ in range(8)]  # by kind of hand, then by rank or suit
        self._size, self._shuffle = model.hand_size(), 1
        self.worth = self.wanted = 0

    def _deal(self, start: int, count: int) -> list[int]:
        """Shuffles as far as it needs to. It is no business of the run's seed."""
        pile, chance = self.pile, self._shuffle
        for at in range(start, min(start + count, len(pile))):
            chance = chance * 3331 % 65537
            other = at + chance % (len(pile) - at)
            pile[at], pile[other] = pile[other], pile[at]
        self._shuffle = chance
        return pile[start : start + count]

    def _worth(self, key: int, wanted: int, hand: list[int]) -> int:
        """The first hand of each kind and top rank is weighed, and stands for the rest."""
        model, shapes = self.model, []  # type: Model, list[int]
        for card in sorted(hand, key=_lowest_first, reverse=True):
            if card & wanted and len(shapes) < MAX_PLAYED:
                shapes.append(card)
                wanted &= ~card if key & 7 == _RUN else -1
        kind, contained, _ = classify(shapes, model.least, model.leap)
        cards = [self._cards[self._shapes.index(shape)] for shape in shapes]
        if model.run.rule == "five":
            cards += [self._cards[self._shapes.index(shape)] for shape in hand if shape not in shapes][
                : MAX_PLAYED - len(cards)
            ]
        worth = 0
        if not model.forbids(kind, len(cards)):
            frame = model.frame(-(contained << 4 | kind) - 1, cards, [])
            worth = model.estimate(frame, model.in_order(cards[: len(shapes)]))
        if kind != STRAIGHT_FLUSH:
            self._worths[key & 7][key] = worth
        return worth

    def _consider(self, key: int, wanted: int, hand: list[int]) -> None:
        """The key's low bits are the kind of hand: 1 to 4 of a rank, two ranks, a straight or a flush."""
        worth = self._worths[key & 7].get(key)
        if worth is None:
            worth = self._worth(key, wanted, hand)
        if worth > self.worth:
            self.worth, self.wanted = worth, wanted

    def look(self, hand: list[int]) -> int:
        """About what its best play scores. That play's cards then meet the mask `wanted`."""
        one = two = three = four = suits = 0
        for card in hand:
            suits += card >> SUIT_SHIFT
            card &= RANK_BITS
            if one & card:
                four |= three & card
                three |= two & card
                two |= card
            one |= card
        self.one, self.two, self.three, self.suits, self.worth = one, two, three, suits, -1
        top = highest(four or three or two or one) or -1
        size, least, leap = 4 if four else 3 if three else 2 if two else 1, self.model.least, self.model.leap
        self._consider(top << 3 | size, top, hand)
        if two & ~top and size < 4:
            self._consider(top << 3 | size + 3, top | highest(two & ~top), hand)
        if flush := suits + (8 - least) * 0x1111 & 0x8888:
            flush = (flush & -flush) << SUIT_SHIFT - 3
            self._consider(flush << 3, flush, hand)
        if (leap or one & one >> 1 & one >> 2 & (one >> 3 | one >> 12)) and (
            run := straight(one, least, leap)
        ):
            self._consider(highest(run) << 3 | _RUN, run, hand)
        return self.worth

    def _spare(self, hand: list[int], plan: int) -> list[int]:
        """The cards that the plan throws from the hand last looked at: at most five, the lowest first."""
        most = wanted = 0
        if plan == _STRAIGHT:
            ranks = self.one << 1 | self.one >> 12
            for low in range(10):
                if _BITS_SET[ranks >> low & 31] >= most:
                    most, wanted = _BITS_SET[ranks >> low & 31], (31 << low >> 1 | (not low) << 12)
        elif plan in (_SUIT, _SECOND_SUIT):
            suits = self.suits
            for _ in range(1 + (plan == _SECOND_SUIT)):
                suits, most = suits & ~(15 * (wanted >> SUIT_SHIFT)), 0
                for shift in range(0, 16, 4):
                    if suits >> shift & 15 >= most:
                        most, wanted = suits >> shift & 15, 1 << SUIT_SHIFT + shift
        else:
            wanted = highest(self.three or self.two or self.one)
            wanted |= highest(self.two & ~wanted) if plan == _MATCHED else 0
        spare = []
        for card in hand:
            if not card & wanted:
                spare.append(card)
            elif plan == _STRAIGHT:
                wanted &= ~card
        return sorted(spare, key=_lowest_first)[:MAX_PLAYED] if len(spare) > MAX_PLAYED else spare

    def _draws(self, kept: int) -> int:
        return 3 if self.model.run.rule == "three" else max(0, self._size - kept)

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
        usual, plan, spare = yield from self._choose(
            max(1, need * rough // real), hand[forced] if forced >= 0 else 0
        )
        mean = usual * real // rough
        throws = run.discards > 0 and (
            hands == 1 or 4 * mean > 5 * total or total * hands < need < mean * hands
        )
        if not throws:
            spare, need, hands = [hand[place] for place in best], need - total, hands - 1
        chance = yield from self._play_out(
            spare, need * rough // real + 1, hands, run.discards - throws, plan, usual
        )
        thrown = []
        for place in sorted(
            range(len(hand)), key=lambda place: (place != forced, hand[place] & RANK_BITS, place)
        ):
            if throws and hand[place] in spare:
                spare.remove(hand[place])
                thrown.append(place)
        return thrown, min(99, chance), mean

    def _choose(self, need: int, forced: int) -> "Generator[int, None, tuple[int, int, list[int]]]":
        """Yields its progress. Returns the mean score after the best discard, its plan, and its shapes."""
        last_hand = not self.model.run.hands
        trials: list[list] = []  # type: ignore[type-arg]
        for plan in range(5):
            spare = self._spare(self.hand, plan) or sorted(self.hand, key=_lowest_first)[:1]
            if forced and forced not in spare:
                spare = [forced] + spare[: MAX_PLAYED - 1]
            if all([sorted(spare) != sorted(trial[3]) for trial in trials]):
                kept = _without(self.hand, spare)
                trials.append([0, 0, plan, spare, kept, self._draws(len(kept))])
        for draw in range(_FIRST_DRAWS + _MORE_DRAWS):
            if draw == _FIRST_DRAWS:
                trials = sorted(trials, reverse=True)[:2]
            drawn = self._deal(0, max([trial[5] for trial in trials]))
            for trial in trials:
                worth = min(need, self.look(trial[4] + drawn[: trial[5]]))
                trial[0] += worth + (4 * need if last_hand and worth == need else 0)
                trial[1] += worth
            if draw & 1:
                yield 50 * draw // (_FIRST_DRAWS + _MORE_DRAWS)
        _, total, plan, spare, _, _ = max(trials)
        return total // (_FIRST_DRAWS + _MORE_DRAWS), plan, spare

    def _play_out(
        self, gone: list[int], need: int, hands: int, discards: int, plan: int, usual: int
    ) -> "Generator[int, None, int]":
        """In percent, once `gone` have left the hand. A hand well below the `usual` score is discarded."""
        plan = {_SECOND_SUIT: _SUIT, _BEST_MATCH: _MATCHED}.get(plan, plan)
        start, wins, rounds, turns = _without(self.hand, gone), 0, 0, 0
        while rounds < _ROUNDS and turns < _MOST_TURNS:
            hand, dealt, short, plays, throws = start, 0, need, hands, discards
            while plays and short > 0:
                count = self._draws(len(hand))
                hand, dealt = hand + self._deal(dealt, count), dealt + count
                if not hand:
                    break
                worth, wanted = self.look(hand), self.wanted
                spare = self._spare(hand, plan)
                if (
                    throws
                    and spare
                    and worth < short
                    and (plays == 1 or (worth * plays < short and worth < usual))
                ):
                    throws -= 1
                else:  # kickers go with the play, to see more cards
                    plays, short = plays - 1, short - worth
                    played = [card for card in hand if card & wanted]
                    spare = (played + [card for card in spare if not card & wanted])[:MAX_PLAYED]
                hand = _without(hand, spare)
                turns += 1
            wins += short <= 0
            rounds += 1
            turns += 1
            yield 50 + 50 * rounds // _ROUNDS
        return 100 * wins // rounds


def _without(hand: list[int], gone: list[int]) -> list[int]:
    rest = hand[:]
    for card in gone:
        rest.remove(card)
    return rest
