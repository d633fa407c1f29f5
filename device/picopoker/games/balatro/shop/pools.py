"""Draws jokers, consumables, cards, tags, vouchers and bosses from one stream of a run's chance."""

from micropython import const

from picopoker.cards import DECK_SIZE
from picopoker.games.balatro.rules import catalogue, chance, levels, tables
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.rules.ledger import (
    BONUS_CARD,
    ENHANCEMENTS,
    FOIL,
    HOLOGRAPHIC,
    NEGATIVE,
    POLYCHROME,
    RED_SEAL,
    SEALS,
    STONE_CARD,
    written,
)
from picopoker.games.balatro.rules.packing import has_name, pack_names, unpack_names
from picopoker.games.balatro.rules.things import new_joker
from picopoker.games.balatro.rules.vocabulary import events, flags, items, kinds, perks
from picopoker.games.balatro.state import LAST_ANTE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

EDITIONS = (FOIL, HOLOGRAPHIC, POLYCHROME, NEGATIVE)
NONE_OF_THEM = const(-1)
_WHEN_ALL_ARE_OWNED = {kinds.TAROT: "Strength", kinds.PLANET: "Pluto", kinds.SPECTRAL: "Sigil"}
_BOSSES_REMEMBERED = const(24)
_RARITY_WEIGHTS = (70, 25, 5)
_GIVEN_EDITION_WEIGHTS = (50, 35, 15)
_STICKER_PERCENT = const(30)
_PERISHABLE_ROUNDS = const(5)


def new_card(card: int) -> "Thing":
    return {"kind": kinds.PLAYING_CARD, "name": written(card), "card": card}


class Pools:
    def __init__(self, run: "Run", stream: str) -> None:
        self.run, self._stream = run, stream
        self.engine = Engine(run)  # made here, as the C stack has no room for that in the middle of a draw

    def roll(self, sides: int) -> int:
        return chance.roll(self.run, self._stream, sides)

    def happens(self, percent: int) -> bool:
        return self.roll(100) < percent

    def weighted(self, weights: "tuple[int, ...]", out_of: int = 0) -> int:
        """The place of one of the weights. If `out_of` is more than their sum, NONE_OF_THEM has the rest."""
        roll = self.roll(out_of or sum(weights))
        for place, weight in enumerate(weights):
            roll -= weight
            if roll < 0:
                return place
        return NONE_OF_THEM

    def is_unseen(self, name: str) -> bool:
        """Whether the player neither owns it nor has it on offer."""
        run = self.run
        seen = [thing["name"] for thing in run.jokers + run.consumables + run.offers + run.choices]
        return name not in seen or perks.SHOWMAN in self.engine.perks

    def allows(self, name: str) -> bool:
        if has_name(self.run.vouchers, name):  # which spares reading its row
            return False
        run, row, ante = self.run, tables.item(name), max(1, self.run.ante())
        if row.kind == kinds.BOSS:
            return (
                row.number == LAST_ANTE if ante % LAST_ANTE == 0 else row.number <= min(ante, LAST_ANTE - 1)
            )
        if row.amount(items.SET_ASIDE) > run.cards_set_aside():
            return False
        if row.kind == kinds.TAG:
            return row.number <= ante
        if row.kind == kinds.VOUCHER:
            first = row.argument(items.AFTER)
            is_new = name not in [offer["name"] for offer in run.offers]
            return is_new and (not first or has_name(run.vouchers, first))
        if row.kind == kinds.PLANET and row.amount(items.LEVEL) not in levels.known_hands(run):
            return False
        return self.is_unseen(name)

    def item(self, kind: str) -> str:
        """Empty if there is none to be had."""
        pool = catalogue.rows(tables.ITEMS, kind)
        while pool:
            name = catalogue.name_at(tables.ITEMS, chance.take(self.run, self._stream, pool))
            if self.allows(name):
                return name
        return _WHEN_ALL_ARE_OWNED.get(kind, "")

    def change_boss(self) -> None:
        """To one of those that have been met least."""
        run, met = self.run, 0
        others = [name for name in catalogue.items(kinds.BOSS) if name != run.boss]
        while True:
            pool = [name for name in others if run.bosses.count(name) == met]
            while pool:
                boss = chance.take(run, self._stream, pool)
                if self.allows(boss):
                    run.boss = boss
                    run.bosses = pack_names(unpack_names(run.bosses)[-_BOSSES_REMEMBERED:] + [boss])
                    return
            met += 1

    def _joker_name(self, rarity: str) -> str:
        pool = catalogue.rows(tables.JOKERS, rarity or kinds.RARITIES[self.weighted(_RARITY_WEIGHTS)])
        while pool:
            name = catalogue.name_at(tables.JOKERS, chance.take(self.run, self._stream, pool))
            if self.is_unseen(name):
                first = tables.joker(name).clauses[0]
                if not (first.event == events.OFFER and self.engine.weigh(0, first)):
                    return name
        return "Joker"

    def joker(self, rarity: str = "", for_sale: bool = False) -> "Thing":
        joker, rate = new_joker(self._joker_name(rarity)), 1 + self.run.perk(perks.EDITION_RATE)
        edition = self.weighted((20 * rate, 14 * rate, 6 * rate - 3, 3), 1000)
        if edition != NONE_OF_THEM:
            joker["edition"] = EDITIONS[edition]
        if for_sale:
            self._add_stickers(joker)
        return joker

    def _add_stickers(self, joker: "Thing") -> None:
        """The dice are rolled at every stake, so that a seed has the same shops at each."""
        perk, its_flags, roll = self.run.perk, tables.joker(joker["name"]).flags, self.roll(100)
        if roll < _STICKER_PERCENT:
            if perk(perks.ETERNAL_JOKERS) and flags.NEVER_ETERNAL not in its_flags:
                joker["eternal"] = True
        elif (
            roll < 2 * _STICKER_PERCENT
            and perk(perks.PERISHABLE_JOKERS)
            and flags.NEVER_PERISHABLE not in its_flags
        ):
            joker["perishable"] = _PERISHABLE_ROUNDS
        if self.happens(_STICKER_PERCENT) and perk(perks.RENTAL_JOKERS):
            joker["rental"] = True

    def thing(self, kind: str, for_sale: bool = False) -> "Thing":
        """`kind` is a kind of consumable, a rarity, or JOKER for one of any rarity."""
        if kind in kinds.CONSUMABLES:
            return {"kind": kind, "name": self.item(kind)}
        return self.joker("" if kind == kinds.JOKER else kind, for_sale)

    def card(self) -> int:
        return self.roll(DECK_SIZE)

    def edition(self) -> str:
        """As The Wheel of Fortune and Aura give them."""
        return EDITIONS[self.weighted(_GIVEN_EDITION_WEIGHTS)]

    def enhancement(self, may_be_stone: bool = True) -> int:
        while True:
            mark = BONUS_CARD * (1 + self.roll(ENHANCEMENTS))  # they are numbered from this one
            if may_be_stone or mark != STONE_CARD:
                return mark

    def seal(self) -> int:
        return RED_SEAL * (1 + self.roll(SEALS))  # likewise
