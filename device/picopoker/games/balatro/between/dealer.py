"""Draws jokers, consumables, cards, tags, vouchers and bosses from one stream of a run's chance."""

from micropython import const

from picopoker.games.balatro.rules import catalogue, tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import MARKS
from picopoker.games.balatro.rules.run import LAST_ANTE, listed

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.run import Run, Thing

EDITIONS = ("foil", "holographic", "polychrome", "negative")
RARITIES = ("common", "uncommon", "rare", "legendary")
_WHEN_ALL_ARE_OWNED = {"tarot": "Strength", "planet": "Pluto", "spectral": "Sigil"}
_BOSSES_REMEMBERED = const(24)


def new_joker(name: str) -> "Thing":
    joker: Thing = {"kind": "joker", "name": name}
    if first := tables.joker(name)[3]:
        joker["value"] = int(first.lstrip("x+$"))
    return joker


def new_card(face: int) -> "Thing":
    return {"kind": "card", "name": catalogue.written(face), "face": face}


class Dealer:
    def __init__(self, run: "Run", stream: str) -> None:
        self.run, self.stream, self.engine = run, stream, Engine(run)

    def roll(self, sides: int) -> int:
        return self.run.roll(self.stream, sides)

    def weighted(self, weights: "tuple[int, ...]", sides: int = 0) -> int:
        """The place of one of the weights. If `sides` is more than their sum, -1 has the rest."""
        roll = self.roll(sides or sum(weights))
        for place, weight in enumerate(weights):
            roll -= weight
            if roll < 0:
                return place
        return -1

    def is_free(self, name: str) -> bool:
        """Whether the player neither owns it nor has it on offer."""
        run = self.run
        seen = [thing["name"] for thing in run.jokers + run.consumables + run.offers + run.choices]
        return name not in seen or "showman" in self.engine.perks

    def _has_voucher(self, name: str) -> bool:
        return self.run.vouchers.startswith(name + ",") or f",{name}," in self.run.vouchers

    def allows(self, name: str) -> bool:
        run = self.run
        if self._has_voucher(name):
            return False
        (kind, number, _), rule = tables.item(name), tables.rule(name)
        ante = max(1, run.blind // 3 + 1)
        if kind == "boss":
            return number == LAST_ANTE if ante % LAST_ANTE == 0 else number <= min(ante, LAST_ANTE - 1)
        if kind == "voucher":
            offered = [offer["name"] for offer in run.offers]
            if name in offered or ("after" in rule and not self._has_voucher(rule["after"])):
                return False
        elif kind == "tag":
            if number > ante:
                return False
        elif not self.is_free(name) or (kind == "planet" and rule["level"] not in run.known_hands()):
            return False
        return bool(rule.get("spare", 0) <= run.spare())

    def item(self, kind: str, pool: list[str] | None = None) -> str:
        pool = catalogue.names(tables.ITEMS, kind) if pool is None else pool
        while pool:
            name = self.run.pick(self.stream, pool)
            if self.allows(name):
                return name
        return _WHEN_ALL_ARE_OWNED.get(kind, "")

    def boss(self) -> None:
        """One of those that have been met least."""
        run, bosses, met = self.run, catalogue.names(tables.ITEMS, "boss"), 0
        others = [name for name in bosses if name != run.boss]
        while not (boss := self.item("boss", [name for name in others if run.bosses.count(name) == met])):
            met += 1
        run.boss, run.bosses = boss, ",".join(listed(run.bosses)[-_BOSSES_REMEMBERED:] + [boss, ""])

    def joker(self, rarity: str = "", for_sale: bool = False) -> "Thing":
        pool = catalogue.names(tables.JOKERS, rarity or RARITIES[self.weighted((70, 25, 5))])
        name = "Joker"
        while pool:
            drawn = self.run.pick(self.stream, pool)
            if self.is_free(drawn):
                gate = tables.joker(drawn)[4][0]
                if gate[0] != "offer" or not self.engine.weigh(0, gate):
                    name = drawn
                    break
        joker, perk, flags = new_joker(name), self.run.perk, tables.joker(name)[2]
        rate = 1 + perk("shine")
        edition = self.weighted((20 * rate, 14 * rate, 6 * rate - 3, 3), 1000)
        if edition >= 0:
            joker["edition"] = EDITIONS[edition]
        if for_sale:
            sticker = self.weighted((30, 30), 100)
            if sticker == 0 and perk("eternal") and "e" not in flags:
                joker["eternal"] = True
            elif sticker == 1 and perk("perishable") and "p" not in flags:
                joker["perishable"] = 5
            if self.roll(100) < 30 and perk("rental"):
                joker["rental"] = True
        return joker

    def thing(self, kind: str, for_sale: bool = False) -> "Thing":
        """`kind` is joker, a rarity, or a kind of consumable."""
        if kind == "joker" or kind in RARITIES:
            return self.joker("" if kind == "joker" else kind, for_sale)
        return {"kind": kind, "name": self.item(kind)}

    def edition(self) -> str:
        """As The Wheel of Fortune and Aura give them."""
        return EDITIONS[self.weighted((50, 35, 15))]

    def enhancement(self, stone: bool = True) -> int:
        while (bits := MARKS["bonus"] * (1 + self.roll(8))) == MARKS["stone"] and not stone:
            pass
        return bits

    def seal(self) -> int:
        return MARKS["red"] * (1 + self.roll(4))
