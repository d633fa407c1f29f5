"""The effects that change what the player owns. They wait in a run's `pending` until their event is over.

Each function is given the run, the joker that acts, and the clause's argument and amount.
"""

from micropython import const

from picopoker.cards import ACE, RANK_SHIFT, RANKS, SUIT_MASK, SUITS, name
from picopoker.games.balatro.rules import chance, levels, things
from picopoker.games.balatro.rules.engine import EVERY_JOKER, Engine
from picopoker.games.balatro.rules.ledger import ENHANCEMENT, MARKS, NEGATIVE, RANK_AND_SUIT, STONE_CARD
from picopoker.games.balatro.rules.vocabulary import (
    ADD_COPY,
    CHANGE,
    CREATE,
    NEXT_HEART,
    SELLING,
    STARTING,
    Words,
    events,
    kinds,
)
from picopoker.games.balatro.shop import boss_rules, owning
from picopoker.games.balatro.shop.pools import Pools
from picopoker.games.balatro.state import IN_ROUND, SET_ASIDE
from picopoker.games.balatro.tally.numbers import dollars
from picopoker.games.balatro.tally.steps import MONEY, NO_JOKER
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

EFFECTS = Words()


def trigger(run: "Run", event: str, only: int = EVERY_JOKER, card: int = 0) -> None:
    """Let the jokers answer something that has happened outside a hand."""
    engine = Engine(run)
    engine.card = card
    engine.fire(event, only)
    engine.commit()
    carry_out_pending(run)


def carry_out_pending(run: "Run") -> None:
    pending, run.pending, jokers = run.pending, [], run.jokers[:]
    for slot, effect, argument, amount in pending:
        if slot != NO_JOKER and owning.slot_of(run.jokers, jokers[slot]) is None:
            continue  # an earlier effect has removed the joker
        if effect == MONEY:  # it has been paid already
            run.tell(jokers[slot]["name"], "pays " + dollars(amount))
        elif effect == ADD_COPY:
            owning.add_card(run, amount, True)
        elif effect == NEXT_HEART:
            boss_rules.debuff_another_joker(run)
        else:
            EFFECTS.functions[effect](run, None if slot == NO_JOKER else jokers[slot], argument, amount)


def gain(run: "Run", thing: "Thing") -> None:
    """A joker or a consumable, for which there is room."""
    if thing["kind"] == kinds.JOKER:
        run.jokers.append(thing)
        trigger(run, events.JOKER_GAINED, len(run.jokers) - 1)
    else:
        run.consumables.append(thing)


def create(run: "Run", kind: str, count: int = 1) -> None:
    for _ in range(count):
        if things.has_room(run, kind):
            thing = Pools(run, chance.GIFTS).thing(kind)
            gain(run, thing)
            run.tell(thing["name"], "is yours")


def _others(run: "Run", joker: "Thing") -> "list[Thing]":
    return [other for other in run.jokers if other is not joker]


@EFFECTS.define(CREATE, CHANGE)
def _create(run: "Run", joker: "Thing | None", kind: str, amount: int) -> None:
    """Creates so many random things of that GIFT, as far as there is room."""
    create(run, kind, amount)


@EFFECTS.define("aim", CHANGE)
def _aim(run: "Run", joker: "Thing", what: str, amount: int) -> None:
    """Draws a new AIM for the measures `aimed` and `aimed_hand`."""
    if what in ("hand", "other_suit"):
        pool = [HAND_NAMES[hand] for hand in levels.known_hands(run)] if what == "hand" else list(SUITS)
        joker["aim"] = chance.take(run, chance.AIMS, [aim for aim in pool if aim != joker.get("aim")])
        return
    owned = [card for card in run.ledger if card != SET_ASIDE and card & ENHANCEMENT != STONE_CARD]
    card = chance.take(run, chance.AIMS, owned or [ACE << RANK_SHIFT]) & RANK_AND_SUIT
    aims = {"rank": RANKS[card >> RANK_SHIFT], "suit": SUITS[card & SUIT_MASK], "card": name(card)}
    joker["aim"] = aims[what]


@EFFECTS.define("start_count", CHANGE)
def _start_count(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """The measure `every` counts discarded cards from now."""
    joker["gained_at"] = run.cards_discarded


@EFFECTS.define("vanish", CHANGE)
def _vanish(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """The joker is destroyed."""
    owning.lose_joker(run, joker, "is gone")


@EFFECTS.define("go_extinct", CHANGE)
def _go_extinct(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """The joker is destroyed, and the measure `extinct` is 1 from then on."""
    run.michel_extinct = True
    owning.lose_joker(run, joker, "is gone")


@EFFECTS.define("eat", CHANGE)
def _eat(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Destroys the joker to its right. Its own value grows by the amount times that one's sell value."""
    slot = owning.slot_of(run.jokers, joker) or 0
    for eaten in run.jokers[slot + 1 : slot + 2]:
        if not eaten.get("eternal"):
            joker["value"] += amount * things.sell_value(run, eaten)
            owning.lose_joker(run, eaten, "is eaten")


@EFFECTS.define("kill", CHANGE)
def _kill(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Destroys another joker at random."""
    if mortal := [other for other in _others(run, joker) if not other.get("eternal")]:
        owning.lose_joker(run, chance.take(run, chance.JOKERS, mortal), "is destroyed")


@EFFECTS.define("copy_joker", SELLING)
def _copy_joker(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """A copy of another joker takes the place of the one that is sold."""
    others, slots_left = _others(run, joker), things.joker_slots(run) - (joker.get("edition") == NEGATIVE)
    if 0 < len(others) < slots_left:
        owning.copy_joker(run, chance.take(run, chance.JOKERS, others))


@EFFECTS.define("copy_item", CHANGE)
def _copy_item(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Creates a negative copy of a consumable."""
    if 0 < len(run.consumables) < things.MOST_CONSUMABLES:
        twin = chance.take(run, chance.JOKERS, run.consumables[:]).copy()
        twin["edition"] = NEGATIVE
        run.consumables.append(twin)
        run.tell(twin["name"], "is copied")


@EFFECTS.define("steal", STARTING)
def _steal(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """The round gains so many hands, and loses all its discards."""
    run.hands, run.discards = run.hands + amount, 0


@EFFECTS.define("add_card", STARTING)
def _add_card(run: "Run", joker: "Thing", mark: str, amount: int) -> None:
    """Adds a random card with that ADDITION, if a card is set aside to stand for it."""
    if run.cards_set_aside():
        pools, is_sealed = Pools(run, chance.GIFTS), mark == "seal"
        bits = pools.seal() if is_sealed else MARKS[mark]
        owning.add_card(run, pools.card() | bits, is_sealed)
        trigger(run, events.CARD_ADDED)


@EFFECTS.define("gift", CHANGE)
def _gift(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Every joker and consumable sells for so much more."""
    for thing in run.jokers + run.consumables:
        thing["sell_bonus"] = thing.get("sell_bonus", 0) + amount


@EFFECTS.define("double_tag", SELLING)
def _double_tag(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Gives a Double Tag."""
    owning.require_room_for_tag(run)
    owning.gain_tag(run, owning.DOUBLE_TAG)


@EFFECTS.define("disable", CHANGE)
def _disable(run: "Run", joker: "Thing", _: str, amount: int) -> None:
    """Switches off the rule of a boss that is being played."""
    if run.phase == IN_ROUND:
        boss_rules.switch_off(run)
