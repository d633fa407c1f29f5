"""Scores one hand exactly, in the game's order: its base, each card, each held card, then each joker."""

from micropython import const

from picopoker.games.balatro.round.effects import EFFECTS, rewrite
from picopoker.games.balatro.rules import chance, levels, tables, things
from picopoker.games.balatro.rules.context import FACE
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import (
    DEBUFFED,
    EDITION,
    ENHANCEMENT,
    EXTRA_CHIP,
    FOIL,
    GLASS_CARD,
    GOLD_SEAL,
    HOLOGRAPHIC,
    LUCKY_CARD,
    MARK_NAMES,
    POLYCHROME,
    RED_SEAL,
    SEAL,
    STEEL_CARD,
    STONE_CARD,
    rank_chips,
)
from picopoker.games.balatro.rules.vocabulary import bosses, events, items, kinds, perks
from picopoker.games.balatro.tally.arithmetic import CHIPS, MULT, TIMES, Tally, balanced
from picopoker.games.balatro.tally.numbers import figure
from picopoker.games.balatro.tally.steps import AGAIN, DEBUFFED_CARD, FIRST_HELD, NO_CARD, NO_JOKER
from picopoker.hands import EVERY_SHAPE, HAND_NAMES, MAX_PLAYED, STONE, check_size, classify

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, ScoredHand

# What a mark does when its card scores, or its joker has its turn.
_MARK_GAINS = {
    "bonus": (CHIPS, 30), "mult": (MULT, 4), "glass": (TIMES, 200),
    FOIL: (CHIPS, 50), HOLOGRAPHIC: (MULT, 10), POLYCHROME: (TIMES, 150),
}  # fmt: skip
_STONE_CHIPS = const(50)
_STEEL_FACTOR = const(150)
_OBSERVATORY_FACTOR = const(150)
_GOLD_SEAL_DOLLARS = const(3)
_LUCKY_MULT = const(20)
_LUCKY_MULT_ODDS = const(5)
_LUCKY_DOLLARS = const(20)
_LUCKY_DOLLARS_ODDS = const(15)
_GLASS_ODDS = const(4)
_NO_HAND = const(-1)


class Scorer(Engine):
    """The run's `hands` must already be one fewer. Set `steps` to have the count written down."""

    effects = dict(Engine.effects, **EFFECTS.functions)

    def __init__(self, run: "Run", rolling: bool) -> None:
        super().__init__(run, rolling)
        self.needed, self.gap = self.straight_rules()
        self.always_scoring = EVERY_SHAPE if self.perk(perks.SPLASH) else STONE  # a mask of shapes
        self.ox_hand = levels.most_played(run) if run.boss_rule == bosses.OX else _NO_HAND

    def forbids(self, hand: int, how_many: int) -> bool:
        rule, earlier = self.run.boss_rule, self.run.round_hands
        if rule == bosses.PSYCHIC:
            return how_many < MAX_PLAYED
        if rule == bosses.MOUTH:
            return bool(earlier) and HAND_NAMES[hand] != earlier[0]
        return rule == bosses.EYE and HAND_NAMES[hand] in earlier

    def lay(self, played: list[int], held: list[int]) -> None:
        """Start afresh, and find the hand. The cards come from `look_up`."""
        check_size(len(played), "card_count")
        self.reset()
        self.played, self.held, self.how_many = played[:], held[:], len(played)
        shapes = [self.shape(card) for card in played]
        self.hand, self.contained, mask = classify(shapes, self.needed, self.gap)
        self.forbidden = self.forbids(self.hand, self.how_many)
        mask = 0 if self.forbidden else mask | self.always_scoring
        self.scoring = [place for place in range(self.how_many) if shapes[place] & mask]
        self.cards = [played[place] for place in self.scoring]
        self.level = levels.level_of(self.run, self.hand)
        self.place = self.first_card = self.first_face = NO_CARD
        self.destroyed, self.copies, self.base = [], (), (0, 0)

    def score(self, played: list[int], held: list[int]) -> int:
        self.lay(played, held)
        self.open()
        tally = self.tally = Tally(*self.base)
        if self.forbidden:
            self.fire(events.HAND_FORBIDDEN)
        else:
            for place in self.scoring:
                self.score_card(place)
            for place in range(len(self.held)):
                self.hold_card(place)
            self.take_turns()
            if self.perk(perks.PLASMA_DECK):
                both = balanced(tally.chips, tally.mult, tally.scale)
                rewrite(self, NO_JOKER, "Plasma Deck", "balanced", both, both, 1)
            self._destroy_cards()
        self._turn_to(NO_CARD)
        self.fire(events.AFTER_HAND)
        return tally.total()

    def summary(self, names: list[str]) -> "ScoredHand":
        """The hand that was last scored. `names` are its physical cards."""
        return {
            "cards": names,
            "faces": self.played,
            "hand": HAND_NAMES[self.hand],
            "level": self.level,
            "forbidden": self.forbidden,
            "scoring": self.scoring,
            "base": list(self.base),
            "chips": self.tally.chips,
            "mult": figure(self.tally.mult, self.tally.scale),
            "total": self.tally.total(),
            "earned": self.earned,
            "chancy": self.chancy,
        }

    def open(self) -> None:
        """All that comes before the first card. It ends with the hand's `base` chips and mult."""
        rule, hand = self.run.boss_rule, self.hand
        is_lowered = rule == bosses.ARM and self.level > 1
        self.boss_hit = is_lowered or rule == bosses.FLINT or hand == self.ox_hand
        if rule == bosses.TOOTH:
            self.money -= self.how_many
        elif hand == self.ox_hand:
            self.money = 0
        if self.forbidden:
            return
        self.level -= is_lowered
        self.fire(events.BEFORE_HAND)
        chips, mult = levels.chips_and_mult(hand, self.level)
        self.base = ((chips + 1) // 2, (mult + 1) // 2) if rule == bosses.FLINT else (chips, mult)
        self.first_card = self.scoring[0]
        for place in self.scoring:
            if self.matches(self.played[place], FACE):
                self.first_face = place
                break

    def _turn_to(self, place: int) -> None:
        self.place = place
        if self.steps:
            self.steps.place = place

    def _apply_mark(self, slot: int, mark: str) -> None:
        if mark in _MARK_GAINS:
            operation, amount = _MARK_GAINS[mark]
            self.gain(slot, mark, operation, amount)

    def _retriggers(self, event: str) -> list[int]:
        """For each time that the card acts again, the joker that makes it, or NO_JOKER for its red seal."""
        slots = [NO_JOKER] if self.card & SEAL == RED_SEAL else []
        for slot, source, clause in self.clauses.get(event, ()):
            slots += [slot] * (clause.amount * self.weigh(source, clause))
        return slots

    def score_card(self, place: int) -> None:
        self._turn_to(place)
        self.card = self.played[place]
        if self.card & DEBUFFED:
            self.caption(NO_JOKER, "", DEBUFFED_CARD)
            return
        self._trigger()
        for slot in self._retriggers(events.CARD_AGAIN):
            self.caption(slot, "red" if slot == NO_JOKER else "", AGAIN)
            self._trigger()

    def _trigger(self) -> None:
        card = self.played[self.place]
        chips = _STONE_CHIPS if card & ENHANCEMENT == STONE_CARD else rank_chips(card)
        self.gain(NO_JOKER, "", CHIPS, chips + card // EXTRA_CHIP)
        if card & ENHANCEMENT == LUCKY_CARD:
            self._try_luck()
        elif card & ENHANCEMENT:
            self._apply_mark(NO_JOKER, MARK_NAMES[card & ENHANCEMENT])
        if card & SEAL == GOLD_SEAL:
            self.pay(NO_JOKER, "goldseal", _GOLD_SEAL_DOLLARS)
        if card & EDITION:
            self._apply_mark(NO_JOKER, MARK_NAMES[card & EDITION])
        self.fire(events.CARD_SCORES)

    def _try_luck(self) -> None:
        wins_mult = self.is_lucky(chance.LUCKY, _LUCKY_MULT_ODDS)
        wins_money = self.is_lucky(chance.LUCKY, _LUCKY_DOLLARS_ODDS)
        if wins_mult:
            self.gain(NO_JOKER, "lucky", MULT, _LUCKY_MULT)
        if wins_money:
            self.pay(NO_JOKER, "lucky", _LUCKY_DOLLARS)
        if wins_mult or wins_money:
            self.fire(events.LUCKY_CARD)

    def hold_card(self, place: int) -> None:
        self._turn_to(FIRST_HELD + place)
        self.card = self.held[place]
        may_act = self.card & ENHANCEMENT == STEEL_CARD or events.CARD_HELD in self.clauses
        if self.card & DEBUFFED or not may_act:
            return
        self._trigger_held()
        for slot in self._retriggers(events.HELD_AGAIN):
            if self.steps:
                self.steps.retrigger = slot
            self._trigger_held()
        if self.steps:
            self.steps.retrigger = None

    def _trigger_held(self) -> None:
        if self.card & ENHANCEMENT == STEEL_CARD:
            self.gain(NO_JOKER, "steel", TIMES, _STEEL_FACTOR)
        self.fire(events.CARD_HELD)

    def take_turns(self) -> None:
        self._turn_to(NO_CARD)
        for slot, joker in enumerate(self.jokers):
            edition = joker.get("edition", "") if things.is_working(joker) else ""
            if edition and edition != POLYCHROME:
                self._apply_mark(slot, edition)
            self.fire(events.JOKERS_TURN, slot)
            if self.rows[slot].rarity == kinds.UNCOMMON:
                self.fire(events.UNCOMMON_TURN)
            if edition == POLYCHROME:
                self._apply_mark(slot, edition)
        for thing in self.run.consumables if self.perk(perks.OBSERVATORY) else ():
            if tables.item(thing["name"]).amount(items.LEVEL, _NO_HAND) == self.hand:
                self.gain(NO_JOKER, thing["name"], TIMES, _OBSERVATORY_FACTOR)

    def _destroy_cards(self) -> None:
        self.fire(events.HAND_SCORED)
        chancy = self.chancy  # the score is settled by now, whatever the glass does
        for place in self.scoring:
            self._turn_to(place)
            self.card = self.played[place]
            is_glass = self.card & (ENHANCEMENT | DEBUFFED) == GLASS_CARD
            if is_glass and place not in self.destroyed and self.is_lucky(chance.GLASS, _GLASS_ODDS):
                self.destroyed.append(place)
            if place in self.destroyed:
                self.caption(NO_JOKER, "", "destroyed")
                self.fire(events.CARD_LOST)
        self.chancy = chancy
