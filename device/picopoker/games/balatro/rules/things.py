"""Jokers and consumables: making one, finding room for it, and what it costs and sells for."""

from micropython import const

from picopoker.games.balatro.rules import tables
from picopoker.games.balatro.rules.ledger import EDITION, FOIL, HOLOGRAPHIC, MARK_NAMES, NEGATIVE, POLYCHROME
from picopoker.games.balatro.rules.vocabulary import kinds, perks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

# With negative ones too. The heap sets these limits, not the game.
MOST_JOKERS = const(10)
MOST_CONSUMABLES = const(6)
_JOKER_SLOTS = const(5)
_CONSUMABLE_SLOTS = const(2)
_EDITION_PRICES = {FOIL: 2, HOLOGRAPHIC: 3, POLYCHROME: 5, NEGATIVE: 5}
_VALUE_PREFIXES = const("x+$")  # they say how a joker's value is shown


def new_joker(name: str) -> "Thing":
    joker: Thing = {"kind": kinds.JOKER, "name": name}
    if first := tables.joker(name).first_value:
        joker["value"] = int(first.lstrip(_VALUE_PREFIXES))
    return joker


def is_working(joker: "Thing") -> bool:
    return not joker.get("debuffed") and joker.get("perishable") != 0


def _negatives(owned: "list[Thing]") -> int:
    return len([thing for thing in owned if thing.get("edition") == NEGATIVE])


def joker_slots(run: "Run") -> int:
    return min(MOST_JOKERS, _JOKER_SLOTS + run.perk(perks.JOKER_SLOTS) + _negatives(run.jokers))


def consumable_slots(run: "Run") -> int:
    slots = _CONSUMABLE_SLOTS + run.perk(perks.CONSUMABLE_SLOTS) + _negatives(run.consumables)
    return min(MOST_CONSUMABLES, slots)


def has_room(run: "Run", kind: str) -> bool:
    """For one more of that kind of consumable, or else for a joker."""
    if kind in kinds.CONSUMABLES:
        return len(run.consumables) < consumable_slots(run)
    return len(run.jokers) < joker_slots(run)


def price(run: "Run", thing: "Thing") -> int:
    if thing.get("rental"):
        return 1
    kind, name, edition = thing["kind"], thing["name"], thing.get("edition", "")
    if kind == kinds.PLAYING_CARD:
        listed, edition = 1, MARK_NAMES.get(thing["card"] & EDITION, "")
    else:
        listed = tables.joker(name).price if kind == kinds.JOKER else tables.item(name).number
    half_dollars = 2 * (listed + _EDITION_PRICES.get(edition, 0)) + 1  # the game rounds with half a dollar
    return max(1, half_dollars * (100 - run.perk(perks.DISCOUNT)) // 200)


def sell_value(run: "Run", thing: "Thing") -> int:
    grown = thing["value"] if thing["name"] == "Egg" else 0
    return max(1, price(run, thing) // 2) + thing.get("sell_bonus", 0) + grown
