"""Finds the highest-scoring play among the held cards, and the order to lay it in.

Eight cards allow 8,800 ordered plays. The model weighs each of their 218 sets in one likely order, then
tries the orders that matter for the best few sets, and the real scorer decides among the best of those.
A place is a position in the held hand, and a mask has a bit for each place in a set.
"""

from micropython import const

from picopoker.games.balatro.hints.model import (
    AS_FIRST_CARD,
    AS_FIRST_FACE,
    BASE_MULT,
    FRACTION_BITS,
    NOTHING,
    ONE,
)
from picopoker.games.balatro.rules.context import FACE
from picopoker.games.balatro.rules.vocabulary import HELD_CARDS, HOW_MANY
from picopoker.hands import HAND_NAMES, MAX_PLAYED, RANK_BITS, classify
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.hints.model import Fold, Frame, Model

NONE_FORCED = const(-1)
_MOST_WEIGHED = const(12)  # cards
_SETS_KEPT = const(10)
_PLAYS_SCORED = const(4)
_SETS_A_PAUSE = const(16)
_SIGNATURES_KEPT = const(17)  # of one hand
_USUAL_FRAME = (60, 4, 0, ONE, 0)
# A frame's key holds, from its lowest bit: how many cards, the hands that they contain, and the rest.
_CONTAINED_SHIFT = const(3)
_REST_SHIFT = const(11)
_MOST_GROWTH = const(1000)  # that is told apart, for one play
_NONE_HELD: "list[Fold]" = []


class _Play:
    """A set of cards that is among the best so far. Of equal estimates, the fewest cards rank highest."""

    def __init__(self, estimate: int, mask: int, count: int, order: list[int], frame: "Frame") -> None:
        self.estimate, self.mask, self.frame = estimate, mask, frame
        self.order = order  # of the scoring cards alone
        self.tie_break = -count, -mask


class Search:
    """`cards` are all that are held, from `look_up`. One place may be `forced` into every play."""

    def __init__(self, model: "Model", cards: list[int], forced: int) -> None:
        self.model, self.cards, self.forced = model, cards, forced
        places = range(len(cards))
        self.shapes = [model.shape(card) for card in cards]
        self.is_face = [model.matches(card, FACE) for card in cards]
        # Each card's fold in no role, as the first face if it is one, and as the first card of all.
        self.folds = [model.fold(card) for card in cards]
        roles = [AS_FIRST_FACE * is_face for is_face in self.is_face]
        self.face_folds = [model.fold(card, role) for card, role in zip(cards, roles)]
        self.first_folds = [model.fold(card, role | AS_FIRST_CARD) for card, role in zip(cards, roles)]
        self.growth = [model.growth.get(card, 0) for card in cards]
        # How much better each does as the first card of an ordinary hand.
        self.gains = [
            model.estimate(_USUAL_FRAME, [first]) * ONE // max(1, model.estimate(_USUAL_FRAME, [later]))
            for first, later in zip(self.first_folds, self.face_folds)
        ]
        # Each card that acts while it is held: its bit in a mask, and its fold.
        held_folds = [(1 << place, model.held_fold(cards[place], False)) for place in places]
        self.acting = [(bit, fold) for bit, fold in held_folds if fold != NOTHING]
        # For Raised Fist: from the lowest card up, its bit, and `acting` while it is the lowest that is held.
        ranks = [(self.shapes[at] & RANK_BITS, -at) for at in places if model.asks_lowest]
        could_be_lowest = [-at for rank, at in sorted(ranks) if rank][: MAX_PLAYED + 1]
        self.lows = [(1 << place, self._acting_with_lowest(place)) for place in could_be_lowest]
        self._tells_counts = bool(model.needs & HOW_MANY or model.run.boss_rule)
        self._codes = model.codes(cards)
        self._signatures: list[dict[int, int]] = [{} for _ in HAND_NAMES]  # then by the scoring cards' codes

    def at(self, places: list[int]) -> list[int]:
        return [self.cards[place] for place in places]

    def rest(self, mask: int) -> list[int]:
        return [card for place, card in enumerate(self.cards) if not mask >> place & 1]

    def in_likely_order(self, places: list[int]) -> list[int]:
        """Cards that add come before those that multiply, and plain ones before faces."""

        def lateness(place: int) -> tuple[int, bool, int]:
            _, times, more = self.folds[place]
            return (times - ONE) * 1024 // max(1, more + 1), self.is_face[place], place

        return sorted_by(places, lateness)

    def pool(self) -> list[int]:
        """The places to choose from. Of a very large hand, those with most company in rank and suit."""
        shapes = self.shapes
        company = [
            sum([(3 if both & RANK_BITS else 1) for other in shapes if (both := shape & other)])
            for shape in shapes
        ]
        places = sorted_by(range(len(shapes)), lambda place: (place != self.forced, -company[place]))
        return self.in_likely_order(places[:_MOST_WEIGHED])

    def _folds_in_order(self, order: list[int]) -> "list[Fold]":
        folds, face_seen = [self.first_folds[order[0]]], self.is_face[order[0]]
        for place in order[1:]:
            folds.append((self.folds if face_seen else self.face_folds)[place])
            face_seen = face_seen or self.is_face[place]
        return folds

    def _folds_of_rest(self, mask: int) -> "list[Fold]":
        """Of the cards that stay in the hand, in order."""
        acting, folds = self.acting, []
        for lowest, acting_with_it in self.lows:
            if not mask & lowest:
                acting = acting_with_it
                break
        for bit, fold in acting:
            if not mask & bit:
                folds.append(fold)
        return folds

    def _acting_with_lowest(self, place: int) -> "list[tuple[int, Fold]]":
        others = [(bit, fold) for bit, fold in self.acting if bit != 1 << place]
        return sorted(others + [(1 << place, self.model.held_fold(self.cards[place], True))])

    def _sign(self, known: dict[int, int], order: list[int], codes: int, mask: int) -> int:
        """Many sets have the same sum of `codes`, so the latest answers are `known`."""
        if self.model.needs & HELD_CARDS:
            return self.model.signature(self.at(order), self.rest(mask))
        if len(known) == _SIGNATURES_KEPT:
            known.clear()
        known[codes] = self.model.signature(self.at(order), [])
        return known[codes]

    def _weigh(self, places: list[int], shapes: list[int], mask: int, floor: int) -> _Play | None:
        """None if it is under the floor. This is the inner loop, so it inlines `Model.estimate`."""
        model, count = self.model, len(places)
        hand, contained, wanted = classify(shapes, model.needed, model.gap)
        if model.run.boss_rule and model.forbids(hand, count):
            return None
        wanted |= model.always_scoring
        order: list[int] = []
        all_shapes, gains = self.shapes, self.gains
        rest, first, gain = 0, 0, ONE
        for place in places:
            if all_shapes[place] & wanted:
                if gains[place] > gain:
                    first, gain = len(order), gains[place]
                order.append(place)
                rest += self.growth[place]
        if first:
            order.insert(0, order.pop(first))
        if model.watched:
            known, codes = self._signatures[hand], 0
            for place in order:
                codes += self._codes[place]
            signature = known[codes] if codes in known else self._sign(known, order, codes, mask)
            rest += signature * _MOST_GROWTH
        key = rest << _REST_SHIFT | contained << _CONTAINED_SHIFT | count * self._tells_counts
        frame = model.frames[hand].get(key) or model.frame(hand, key, self.at(places), self.rest(mask))

        chips, mult, folds = 0, frame[BASE_MULT] * ONE, self.first_folds
        for place in order:
            more_chips, times, more = folds[place]
            chips += more_chips
            mult = (mult * times >> FRACTION_BITS) + more
            folds = self.folds if folds is self.folds or self.is_face[place] else self.face_folds
        for more_chips, times, more in self._folds_of_rest(mask) if self.acting or self.lows else _NONE_HELD:
            chips += more_chips
            mult = (mult * times >> FRACTION_BITS) + more
        estimate = model.conclude(frame, chips, mult)
        return _Play(estimate, mask, count, order, frame) if estimate >= floor else None

    def _best_sets(self) -> "Generator[int, None, list[_Play]]":
        """Walks through every set by adding the next card of the pool, or else dropping the last one."""
        pool, floor = self.pool(), -1
        kept: list[_Play] = []
        picks: list[int] = []  # positions in the pool
        places: list[int] = []
        shapes: list[int] = []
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
            if not weighed % _SETS_A_PAUSE:
                yield 90 * weighed // sets
            if (self.forced < 0 or mask >> self.forced & 1) and (
                play := self._weigh(places, shapes, mask, floor)
            ):
                floor = _keep(kept, play)
        return kept

    def _multiplies(self, place: int) -> bool:
        _, times, _ = self.folds[place]
        return times != ONE

    def _orders(self, order: list[int]) -> list[list[int]]:
        """Each card as the first, and after each that is no face, each face as the first face."""
        roles, is_face, likely = self.model.roles, self.is_face, self.in_likely_order(order)
        orders = [likely]
        for first in likely if roles else ():
            rest = [place for place in likely if place != first]
            orders.append([first] + rest)
            for face in rest if roles & AS_FIRST_FACE and not is_face[first] else ():
                if is_face[face]:
                    adding = [at for at in rest if not (is_face[at] or self._multiplies(at))]
                    orders.append(
                        [first] + adding + [face] + [at for at in rest if at != face and at not in adding]
                    )
        return orders

    def _find_best_order(self, play: _Play) -> None:
        orders, held = self._orders(play.order), self._folds_of_rest(play.mask)
        estimates = [self.model.estimate(play.frame, self._folds_in_order(order) + held) for order in orders]
        play.estimate = max(estimates)
        play.order = orders[estimates.index(play.estimate)]

    def simplest(self, order: list[int], total: int) -> list[int]:
        """The cards as they are held, if that order scores as much."""
        as_held, mask = sorted(order), sum([1 << place for place in order])
        is_as_good = as_held == order or self.model.score(self.at(as_held), self.rest(mask)) >= total
        return as_held if is_as_good else order

    def run(self) -> "Generator[int, None, list[int]]":
        """Yields its progress, and returns the places to play, in order."""
        plays = yield from self._best_sets()
        plays = [play for play in plays if 2 * play.estimate >= plays[0].estimate]
        for play in plays:
            self._find_best_order(play)
            yield 92
        plays = sorted_by(plays, lambda play: (play.estimate, play.tie_break))[::-1]
        best, tie_break, chosen = -1, (0, 0), [max(0, self.forced)]
        for play in plays[:_PLAYS_SCORED]:
            if 0 < plays[0].estimate == best and play.estimate < best * 7 // 8:
                break  # the model was right about the best, and the rest are well behind
            kickers = [at for at in range(len(self.cards)) if play.mask >> at & 1 and at not in play.order]
            total = self.model.score(self.at(play.order + kickers), self.rest(play.mask))
            if (total, play.tie_break) > (best, tie_break):
                best, tie_break, chosen = total, play.tie_break, play.order + kickers
            yield 96
        return self.simplest(chosen, best)


def _keep(kept: list[_Play], play: _Play) -> int:
    """Add it to the best sets, where those that differ only in kickers count once. Returns their floor."""
    for place, other in enumerate(kept):
        if other.estimate == play.estimate and other.order == play.order:
            if play.tie_break > other.tie_break:
                kept[place] = play
            break
    else:
        place, rank = len(kept), (play.estimate, play.tie_break)
        while place and (kept[place - 1].estimate, kept[place - 1].tie_break) < rank:
            place -= 1
        kept.insert(place, play)
        del kept[_SETS_KEPT:]
    return kept[-1].estimate if len(kept) == _SETS_KEPT else -1
