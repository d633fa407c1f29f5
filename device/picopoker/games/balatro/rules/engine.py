"""Runs the jokers' clauses, and adds up their perks. The run is not changed until `commit`."""

from micropython import const

from picopoker.games.balatro.rules import tables, things
from picopoker.games.balatro.rules.context import Context
from picopoker.games.balatro.rules.effects import EFFECTS, NOT_COPIED
from picopoker.games.balatro.rules.held import MOST_HELD, could_hold
from picopoker.games.balatro.rules.ledger import PURPLE_SEAL
from picopoker.games.balatro.rules.measures import MEASURES
from picopoker.games.balatro.rules.vocabulary import ACTS_AS, bosses, events, flags, kinds, perks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.tables import Clause
    from picopoker.games.balatro.state import Run, Thing

EVERY_JOKER = const(-1)
RIGHT_NEIGHBOUR = const("right")  # as the POSITION of `acts_as`
_HAND_SIZE = const(8)
_HANDS = const(4)
_DISCARDS = const(3)

_measures = MEASURES.functions


class Engine(Context):
    # Any other effect is left in `pending`, for `shop/effects.py`.
    effects = EFFECTS.functions

    def __init__(self, run: "Run", rolling: bool = True) -> None:
        super().__init__(run, rolling)
        self.rows = list(map(tables.joker, [joker["name"] for joker in self.jokers]))
        # By event: the slot that acts, the slot whose row and value it uses, and the clause. The two slots
        # differ only for a joker that acts as another.
        self.clauses: dict[str, list[tuple[int, int, Clause]]] = {}
        for slot in range(len(self.jokers)):
            self._add_clauses(slot)
        for _, source, clause in self.clauses.pop(events.ALWAYS, ()):
            self.perks[clause.effect] = self.perk(clause.effect) + clause.amount * self.weigh(source, clause)

    def _add_clauses(self, slot: int) -> None:
        source = slot
        for _ in self.jokers:  # a longer chain is a loop
            if source == len(self.jokers) or not things.is_working(self.jokers[source]):
                return
            row = self.rows[source]
            if row.clauses[0].effect != ACTS_AS:
                break
            source = source + 1 if row.clauses[0].argument == RIGHT_NEIGHBOUR else 0
        else:
            return
        if source == slot or flags.NOT_COPIED not in row.flags:
            for clause in row.clauses:
                if source == slot or not (clause.event == events.ALWAYS or clause.effect in NOT_COPIED):
                    self.clauses.setdefault(clause.event, []).append((slot, source, clause))

    def weigh(self, source: int, clause: "Clause") -> int:
        """The product of the clause's measures. At 0 the clause does not act."""
        weight = 1
        for word, argument, sign, number in clause.measures:
            found = _measures[word](self, argument, source)
            if sign == "/":
                found //= number
            elif sign:
                found = found < number if sign == "<" else found > number if sign == ">" else found == number
            if found <= 0:
                return 0
            weight *= found
        return weight

    def fire(self, event: str, only: int = EVERY_JOKER) -> None:
        """Run the event's clauses from left to right, or `only` those of one slot."""
        for slot, source, clause in self.clauses.get(event, ()):
            if (only < 0 or slot == only) and (weight := self.weigh(source, clause)):
                if effect := self.effects.get(clause.effect):
                    effect(self, slot, clause.amount * weight)
                else:
                    self.pending.append((slot, clause.effect, clause.argument, clause.amount * weight))

    def commit(self) -> None:
        """Write the values, the money and the pending effects into the run."""
        for joker, value in zip(self.jokers, self.values):
            if "value" in joker:
                joker["value"] = value
        self.run.money, self.run.pending = self.money, self.pending

    def has_flag(self, flag: str) -> bool:
        return any([flag in row.flags and things.is_working(one) for row, one in zip(self.rows, self.jokers)])

    def needs_discards(self) -> bool:
        """Whether a discard must name its cards."""
        run = self.run
        return (
            self.has_flag(flags.NEEDS_DISCARDS)
            or run.boss_rule == bosses.BELL
            or could_hold(run, PURPLE_SEAL)
        )

    def hand_size(self) -> int:
        run = self.run
        size = _HAND_SIZE + self.perk(perks.HAND_SIZE) + run.juggled - (run.boss_rule == bosses.MANACLE)
        return max(1, min(MOST_HELD, size))

    def hands_and_discards(self) -> tuple[int, int]:
        """For each round, before any boss."""
        return max(1, _HANDS + self.perk(perks.HANDS)), max(0, _DISCARDS + self.perk(perks.DISCARDS))

    def cost(self, offer: "Thing") -> int:
        of_planets = offer["kind"] == kinds.PLANET or "Celestial" in offer["name"]
        is_free = offer.get("free") or (of_planets and self.perk(perks.FREE_PLANETS))
        return 0 if is_free else things.price(self.run, offer)

    def has_free_reroll(self) -> bool:
        return self.run.free_rerolls < self.perk(perks.FREE_REROLLS)

    def reroll_cost(self) -> int:
        return 0 if self.has_free_reroll() else self.run.reroll_price
