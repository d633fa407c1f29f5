"""The full game and the short game. This is the only module that knows how they differ."""

from hashlib import sha256

from micropython import const

from picopoker.games.balatro.rules import catalogue, levels, tables
from picopoker.games.balatro.rules.held import MOST_HELD
from picopoker.games.balatro.rules.things import new_joker
from picopoker.games.balatro.rules.vocabulary import kinds
from picopoker.games.balatro.state import LAST_ANTE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

# The short game has the first rows of the tables. Its seeds depend on their order.
SHORT_JOKERS = const(37)
SHORT_BOSSES = const(20)
_SHORT_OFFERS = const(2)  # jokers, and as many planets


class FullGame:
    refused_actions: tuple[str, ...] = ()
    chooses_blinds = True  # or else a round starts as soon as the shop is left
    keeps_consumables = True  # or else a planet is used as it is bought
    has_fixed_deals = False  # or else its bosses and shops come from the two functions below
    reads_two_rows = True  # whether a photo may show the played cards above the held ones
    most_for_a_hint = MOST_HELD
    board_plays_the_hook = True  # or else the player drops the two cards
    can_run_out_of_cards = True


class ShortGame(FullGame):
    refused_actions = ("use", "take", "skip", "reroll_boss", "endless")
    chooses_blinds = False
    keeps_consumables = False
    has_fixed_deals = True
    reads_two_rows = False
    most_for_a_hint = 9
    board_plays_the_hook = False
    can_run_out_of_cards = False


def of(run: "Run") -> type[FullGame]:
    return FullGame if run.deck else ShortGame


def _draw(pool: list[str], count: int, label: str) -> list[str]:
    """The short game's chance. It has no streams: what is drawn depends only on the label."""
    digest = sha256(label.encode()).digest()
    return [pool.pop((digest[2 * draw] << 8 | digest[2 * draw + 1]) % len(pool)) for draw in range(count)]


def fixed_bosses(seed: str) -> list[str]:
    """A different one for each ante. The last ante has one of its own."""
    names, chosen = catalogue.items(kinds.BOSS)[:SHORT_BOSSES], []
    earliest = [tables.item(name).number for name in names]
    for ante in range(1, LAST_ANTE + 1):
        least = LAST_ANTE if ante == LAST_ANTE else 1
        due = [name for name, first in zip(names, earliest) if least <= first <= ante and name not in chosen]
        chosen += _draw(due, 1, f"{seed} boss {ante}")
    return chosen


def fixed_offers(run: "Run") -> "list[Thing]":
    """Two jokers that the player lacks, then two planets."""
    label, owned = f"{run.seed} {run.blind - 1} {run.reroll_price}", [joker["name"] for joker in run.jokers]
    jokers = [name for name in catalogue.jokers()[:SHORT_JOKERS] if name not in owned]
    offers = [new_joker(name) for name in _draw(jokers, _SHORT_OFFERS, label + " jokers")]
    planets = catalogue.items(kinds.PLANET)
    for name in _draw([planets[hand] for hand in levels.known_hands(run)], _SHORT_OFFERS, label + " planets"):
        offers.append({"kind": kinds.PLANET, "name": name})
    return offers
