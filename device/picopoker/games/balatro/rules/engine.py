"""Runs the jokers' clauses. It changes nothing in the run until `commit`, so hints can use it freely."""

from micropython import const

from picopoker.cards import RANKS, SUITS, name
from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.ledger import DEBUFFED, ENHANCEMENT, FACE, GONE, MARKS
from picopoker.games.balatro.rules.run import MOST_HELD

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run, Thing
    from picopoker.games.balatro.rules.tables import Clause

    # A slot, or -1 if no joker acts; an effect and its argument; an amount.
    Deed = tuple[int, str, str, int]

_WILD = MARKS["wild"]
_STONE = MARKS["stone"]
# A joker that acts as another uses its value, but does not change it.
_NOT_COPIED = ("grow", "set", "vanish", "aim", "eat", "kill", "drain")


def is_working(joker: "Thing") -> bool:
    return not joker.get("debuffed") and joker.get("perishable") != 0


class Engine:
    """`rolling` lets it read the run's chance. Without it, all that is not certain fails."""

    def __init__(self, run: "Run", rolling: bool = True) -> None:
        self.run, self.rolling = run, rolling
        self.jokers = run.jokers[:]
        self.rows = [tables.joker(joker["name"]) for joker in self.jokers]
        self.perks = dict(run.perks)
        self.card = 0  # the one that the clauses are looking at
        self.cards: list[int] = []  # those that score, or are discarded
        self.count = 0  # how many were laid down
        self.reset()
        # For each event: the slot that acts, the slot whose row and value it uses, and the clause.
        self.clauses: dict[str, list[tuple[int, int, Clause]]] = {}
        for slot in range(len(self.jokers)):
            self._enlist(slot)
        for _, source, clause in self.clauses.pop("always", ()):
            self.perks[clause[1]] = self.perk(clause[1]) + clause[3] * self.weigh(source, clause)

    def reset(self) -> None:
        self.values: list[int] = [joker.get("value", 0) for joker in self.jokers]
        self.money, self.earned = self.run.money, 0
        self.chancy = False  # whether chance had a say
        self.deeds: list[Deed] = []  # effects beyond values and money

    def _enlist(self, slot: int) -> None:
        source = slot
        for _ in self.jokers:  # a longer chain is a loop
            if source == len(self.jokers) or not is_working(self.jokers[source]):
                return
            _, _, flags, _, clauses = self.rows[source]
            if clauses[0][1] != "mimic":
                break
            source = source + 1 if clauses[0][2] == "right" else 0
        else:
            return
        for clause in clauses:
            if source == slot or not ("n" in flags or clause[0] == "always" or clause[1] in _NOT_COPIED):
                self.clauses.setdefault(clause[0], []).append((slot, source, clause))

    def perk(self, word: str) -> int:
        return self.perks.get(word, 0)

    def hand_size(self) -> int:
        run = self.run
        return max(1, min(MOST_HELD, 8 + self.perk("size") + run.juggled - (run.rule == "cramp")))

    def each_round(self) -> tuple[int, int]:
        """Hands and discards, before any boss."""
        return max(1, 4 + self.perk("hands")), max(0, 3 + self.perk("discards"))

    def cost(self, offer: "Thing") -> int:
        of_planets = offer["kind"] == "planet" or "Celestial" in offer["name"]
        return 0 if offer.get("free") or (of_planets and self.perk("stargazer")) else self.run.price(offer)

    def reroll_cost(self) -> int:
        return 0 if self.run.rerolls < self.perk("chaos") else self.run.reroll_price

    def has_flag(self, flag: str) -> bool:
        return any([flag in row[2] and is_working(joker) for row, joker in zip(self.rows, self.jokers)])

    def odds(self, stream: str, sides: int) -> bool:
        wins = 1 << self.perk("oops")
        self.chancy = self.chancy or wins < sides
        return wins >= sides or (self.rolling and self.run.roll(stream, sides) < wins)

    def suits(self, card: int) -> int:
        """A bit for each suit that the card counts as."""
        if card & ENHANCEMENT == _STONE:
            return 0
        if card & (ENHANCEMENT | DEBUFFED) == _WILD:
            return 0b1111
        return 0b0101 << (card & 1) if "smear" in self.perks else 1 << (card & 3)

    def matches(self, card: int, signs: str) -> bool:
        """`signs` is a suit, some ranks, or "face". A debuffed card is none of them."""
        if card & DEBUFFED:
            return False
        if signs == "face":
            if "faces" in self.perks:
                return True
            signs = "JQK"
        elif signs in SUITS:
            return bool(self.suits(card) >> SUITS.find(signs) & 1)
        return card & ENHANCEMENT != _STONE and RANKS[card >> 2 & 15] in signs

    def judged(self, card: int, physical: str = "") -> int:
        """The card, marked if the boss debuffs it."""
        debuff = self.run.debuff
        if debuff == "used":
            hit = bool(physical) and physical in self.run.used
        else:
            hit = bool(debuff) and (debuff == "all" or self.matches(card, debuff))
        return card | DEBUFFED if hit else card

    def look_up(self, physical: list[int]) -> list[int]:
        ledger = self.run.ledger
        return [
            self.judged(ledger[card], name(card)) if self.run.debuff else ledger[card] for card in physical
        ]

    def measure(self, word: str, argument: str, source: int) -> int:
        run = self.run
        if word == "is" or word == "face":
            return self.matches(self.card, argument or word)
        if word == "value":
            return self.values[source]
        if word == "odds":
            return self.odds("joker", int(argument))
        if word == "count":
            return self.count
        if word == "any" or word == "faces":
            return sum([self.matches(card, argument or "face") for card in self.cards])
        if word == "made":
            return self.card & ENHANCEMENT == MARKS[argument]
        if word == "aimed":
            signs = self.jokers[source].get("target", "")
            return bool(signs) and all([self.matches(self.card, sign) for sign in signs])
        if word == "own":  # a rank, an enhancement, or any enhancement
            owned = [card & (ENHANCEMENT | FACE) for card in run.ledger if card != GONE]
            if len(argument) == 1:
                return sum([self.matches(card, argument) for card in owned])
            kinds = [card & ENHANCEMENT for card in owned]
            return kinds.count(MARKS[argument]) if argument else len(kinds) - kinds.count(0)
        if word == "every":
            return bool((run.throws - self.jokers[source].get("since", 0)) % int(argument) == 0)
        if word == "spare":
            return run.spare()
        if word == "stage":
            return run.blind % 3
        field = getattr(run, word)
        return len(field) if type(field) is list else int(field)

    def weigh(self, source: int, clause: "Clause") -> int:
        """The product of the clause's measures. At 0 it does not act."""
        weight = 1
        for word, argument, sign, number in clause[4]:
            found = self.measure(word, argument, source)
            if sign == "/":
                found //= number
            elif sign:
                found = found < number if sign == "<" else found > number if sign == ">" else found == number
            if found <= 0:
                return 0
            weight *= found
        return weight

    def fire(self, event: str, only: int = -1) -> None:
        """Run the event's clauses from left to right, or `only` those of one slot."""
        for slot, source, clause in self.clauses.get(event, ()):
            if (only < 0 or slot == only) and (weight := self.weigh(source, clause)):
                self.apply(slot, clause[1], clause[2], clause[3] * weight)

    def apply(self, slot: int, effect: str, argument: str, amount: int) -> None:
        if effect == "grow":
            self.values[slot] = max(0, self.values[slot] + amount)
        elif effect == "set":
            self.values[slot] = amount
        else:
            if effect == "money":
                self.money += amount
                self.earned += amount
            self.deeds.append((slot, effect, argument, amount))

    def commit(self) -> None:
        """Write the values and the money into the run. The deeds are the caller's to carry out."""
        for joker, value in zip(self.jokers, self.values):
            if "value" in joker:
                joker["value"] = value
        self.run.money = self.money
