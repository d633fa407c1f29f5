"""Finds the highest-scoring play among the held cards, and the order to lay it in.

Eight cards allow 8,800 ordered plays. The model weighs each of their 218 sets in one likely order, then
tries the orders that matter for the best few sets, and the real scorer decides among the best of those.
"""

from micropython import const

from picopoker.games.balatro.helps.model import NOTHING, ONE
from picopoker.games.balatro.turns.shapes import RANK_BITS, classify
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.helps.model import Fold, Model

    # An estimate, a tie-break, the scoring places in order, the frame, and the folds of the held cards.
    Finalist = tuple[int, int, list[int], tuple[int, ...], list[Fold]]

_MOST_WEIGHED = const(12)
_SETS_KEPT = const(10)
_PLAYS_SCORED = const(4)
_SETS_A_STEP = const(16)
_MASK_BITS = const(16)
_NONE_HELD: "list[Fold]" = []
_FACE_TRAIT = const(16)


class Search:
    """`cards` are all that are held, as the ledger has them. One place may be `forced` into every play."""

    def __init__(self, model: "Model", cards: list[int], forced: int) -> None:
        self.model, self.cards, self.forced = model, cards, forced
        words, places = model.words, range(len(cards))
        self.shapes = [model.shape(card) for card in cards]
        self.folds = [model.fold(card) for card in cards]
        self.faces = [model.matches(card, "face") for card in cards]
        self.leads = [model.fold(card, 1 + 2 * face) for card, face in zip(cards, self.faces)]
        self.portraits = [model.fold(card, 2 * face) for card, face in zip(cards, self.faces)]
        # How much better each does as the lead of an ordinary hand.
        usual = (60, 4, 0, ONE, 0)
        self.gains = [
            model.estimate(usual, [lead]) * ONE // model.estimate(usual, [fold])
            for lead, fold in zip(self.leads, self.portraits)
        ]
        self.holds = [model.held_fold(card, False) for card in cards]
        self.acting = [place for place in places if self.holds[place] != NOTHING]
        # For Raised Fist: each ranked card's place and its fold as the lowest, from the lowest up.
        ranked = [(self.shapes[at] & RANK_BITS, -at) for at in places if "lowest" in words]
        self.lows = [(-at, model.held_fold(cards[-at], True)) for rank, at in sorted(ranked) if rank]
        # What the jokers' turns may ask of the scoring cards, and which cards Blackboard dislikes.
        suits = 15 if "rainbow" in words or "twosome" in words else 0
        self.traits = [
            model.suits(card) & suits | _FACE_TRAIT * (face and "faces" in words)
            for card, face in zip(cards, self.faces)
        ]
        self.counts = 7 if "count" in words or model.run.rule else 0  # a mask, if the number played matters
        self.reds = sum([1 << at for at in places if "black" in words and not model.suits(cards[at]) & 5])

    def _rank(self, place: int) -> tuple[int, bool, int]:
        """Cards that add come before those that multiply, and plain ones before faces."""
        _, times, more = self.folds[place]
        return (times - ONE) * 1024 // (more + 1), self.faces[place], place

    def _pool(self) -> list[int]:
        """Of a very large hand, those with most company in rank and suit."""
        shapes = self.shapes
        company = [
            sum([(3 if both & RANK_BITS else 1) for other in shapes if (both := shape & other)])
            for shape in shapes
        ]
        places = sorted(range(len(shapes)), key=lambda place: (place != self.forced, -company[place], place))
        return sorted(places[:_MOST_WEIGHED], key=self._rank)

    def _in_order(self, order: list[int]) -> "list[Fold]":
        if not self.model.roles:
            return [self.folds[place] for place in order]
        folds, face_seen = [self.leads[order[0]]], self.faces[order[0]]
        for place in order[1:]:
            folds.append((self.folds if face_seen else self.portraits)[place])
            face_seen = face_seen or self.faces[place]
        return folds

    def _held_folds(self, mask: int) -> "list[Fold]":
        lowest, low, folds = -1, NOTHING, []
        for place, fold in self.lows:
            if not mask >> place & 1:
                lowest, low = place, fold
                break
        for place in self.acting:
            if 0 <= lowest <= place:
                folds.append(low)
                mask, lowest = mask | 1 << lowest, -1
            if not mask >> place & 1:
                folds.append(self.holds[place])
        if lowest >= 0:
            folds.append(low)
        return folds

    def _weigh(self, places: list[int], shapes: list[int], mask: int, floor: int) -> "Finalist | None":
        """None if it is under the floor. This is the inner loop, so it folds the cards as it goes."""
        model, count = self.model, len(places)
        hand, contained, wanted = classify(shapes, model.least, model.leap)
        if model.run.rule and model.forbids(hand, count):
            return None
        wanted |= model.always
        order: list[int] = []
        all_shapes, gains = self.shapes, self.gains
        traits, lead, gain = 0, 0, ONE
        for place in places:
            if all_shapes[place] & wanted:
                if gains[place] > gain:
                    lead, gain = len(order), gains[place]
                order.append(place)
                traits |= self.traits[place]
        if lead:
            order.insert(0, order.pop(lead))
        key = (contained << 4 | hand) << 3 | count & self.counts
        if traits or self.reds:
            suits = (traits & 15 == 15 and len(order) > 3) << 1 | (traits & 4 != 0 and traits & 11 != 0)
            key |= (traits & _FACE_TRAIT | suits << 1 | (self.reds & ~mask != 0)) << 16
        frame = model.frames.get(key)
        if not frame:
            frame = model.frame(key, self._at(places), self._rest(mask))
        chips, mult, folds = frame[0], frame[1] * ONE, self.leads
        for place in order:
            more_chips, times, more = folds[place]
            chips += more_chips
            mult = (mult * times >> 4) + more
            folds = self.folds if folds is self.folds or self.faces[place] else self.portraits
        held = self._held_folds(mask) if self.acting or self.lows else _NONE_HELD
        for _, times, more in held:
            mult = (mult * times >> 4) + more
        total = model.conclude(frame, chips, mult)
        return (total, -(count << _MASK_BITS | mask), order, frame, held) if total >= floor else None

    def _at(self, places: list[int]) -> list[int]:
        return [self.cards[place] for place in places]

    def _rest(self, mask: int) -> list[int]:
        return [card for place, card in enumerate(self.cards) if not mask >> place & 1]

    def _best_sets(self) -> "Generator[int, None, list[Finalist]]":
        pool, kept, floor = self._pool(), [], -1  # type: list[int], list[Finalist], int
        picks, places, shapes = [], [], []  # type: list[int], list[int], list[int]
        mask = upcoming = weighed = 0
        sets = ways = 1
        for count in range(1, MAX_PLAYED + 1):
            ways = ways * (len(pool) + 1 - count) // count
            sets += ways
        while upcoming < len(pool) or picks:
            if upcoming == len(pool) or len(picks) == MAX_PLAYED:
                upcoming = picks.pop() + 1
                mask ^= 1 << places.pop()
                shapes.pop()
                continue
            place = pool[upcoming]
            picks.append(upcoming)
            places.append(place)
            shapes.append(self.shapes[place])
            mask |= 1 << place
            upcoming += 1
            weighed += 1
            if not weighed % _SETS_A_STEP:
                yield 90 * weighed // sets
            found = (self.forced < 0 or mask >> self.forced & 1) and self._weigh(places, shapes, mask, floor)
            if found:
                floor = _keep(kept, found)
        return kept

    def _orders(self, order: list[int]) -> list[list[int]]:
        """Each card as the lead, and after each that is no face, each face as the first."""
        roles, faces, plain = self.model.roles, self.faces, sorted(order, key=self._rank)
        orders = [plain]
        for lead in plain if roles else ():
            rest = [place for place in plain if place != lead]
            orders.append([lead] + rest)
            for face in rest if roles & 2 and not faces[lead] else ():
                if faces[face]:
                    early = [at for at in rest if not faces[at] and self.folds[at][1] == ONE]
                    orders.append(
                        [lead] + early + [face] + [at for at in rest if at != face and at not in early]
                    )
        return orders

    def run(self) -> "Generator[int, None, list[int]]":
        """Yields its progress, and returns the places to play, in order.

        Of equal scores, the fewest cards win, and then the order in which they are held.
        """
        plays, model = [], self.model
        sets = yield from self._best_sets()
        for rough, tie, order, frame, held in sets:
            if 2 * rough >= sets[0][0]:
                orders = self._orders(order)
                totals = [model.estimate(frame, self._in_order(one) + held) for one in orders]
                plays.append((max(totals), tie, orders[totals.index(max(totals))]))
                yield 92
        plays.sort(reverse=True)
        best, chosen = (-1, 0), [max(0, self.forced)]
        for rough, tie, order in plays[:_PLAYS_SCORED]:
            if 0 < plays[0][0] == best[0] and rough < best[0] * 7 // 8:
                break  # the model was right about the best, and the rest are well behind
            order += [place for place in range(len(self.cards)) if -tie >> place & 1 and place not in order]
            total = model.exactly(self._at(order), self._rest(-tie))
            if (total, tie) > best:
                best, chosen = (total, tie), order
            yield 96
        as_held = sorted(chosen)
        if as_held != chosen and model.exactly(self._at(as_held), self._rest(-best[1])) >= best[0]:
            return as_held
        return chosen


def _keep(kept: "list[Finalist]", found: "Finalist") -> int:
    """Add it to the best sets, where those that differ only in kickers count once. Returns their floor."""
    for place, other in enumerate(kept):
        if other[0] == found[0] and other[2] == found[2]:
            if found[1] > other[1]:
                kept[place] = found
            break
    else:
        place = len(kept)
        while place and kept[place - 1][:2] < found[:2]:
            place -= 1
        kept.insert(place, found)
        del kept[_SETS_KEPT:]
    return kept[-1][0] if len(kept) == _SETS_KEPT else -1
