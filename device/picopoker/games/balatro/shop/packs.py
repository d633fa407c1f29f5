"""Opening and closing packs, and the tags that act as soon as no pack is open."""

from micropython import const

from picopoker.games.balatro.rules import chance, levels, tables
from picopoker.games.balatro.rules.ledger import MARKS, in_the_deck
from picopoker.games.balatro.rules.packing import pack
from picopoker.games.balatro.rules.vocabulary import events, items, kinds, perks, tags
from picopoker.games.balatro.shop import antes, effects
from picopoker.games.balatro.shop.owning import spend_tag
from picopoker.games.balatro.shop.pools import EDITIONS, NONE_OF_THEM, Pools, new_card
from picopoker.games.balatro.tally.numbers import dollars

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run, Thing

_ENHANCED_PERCENT = const(40)
_SEALED_PERCENT = const(20)
_EDITIONS_IN_1000 = (40, 28, 12)
_SECRETS_IN_1000 = const(3)
_OMEN_PERCENT = const(20)
_DOLLARS_A_SKIP = const(5)
_MOST_DOUBLED = const(40)


def _playing_card(pools: Pools) -> int:
    card = pools.card()
    if pools.happens(_ENHANCED_PERCENT):
        card |= pools.enhancement()
    if pools.happens(_SEALED_PERCENT):
        card |= pools.seal()
    edition = pools.weighted(_EDITIONS_IN_1000, 1000)
    return card if edition == NONE_OF_THEM else card | MARKS[EDITIONS[edition]]


def _choice(pools: Pools, kind: str) -> "Thing":
    run = pools.run
    if kind == kinds.PLAYING_CARD:
        return new_card(_playing_card(pools))
    if kind == kinds.PLANET and run.perk(perks.TELESCOPE) and run.plays and not run.choices:
        return {"kind": kind, "name": levels.planet_of(levels.most_played(run))}
    for name, also_among in (("The Soul", kinds.TAROT), ("Black Hole", kinds.PLANET)):
        if (
            kind in (kinds.SPECTRAL, also_among)
            and pools.roll(1000) < _SECRETS_IN_1000
            and pools.is_unseen(name)
        ):
            return {"kind": kinds.SPECTRAL, "name": name}
    is_omen = kind == kinds.TAROT and run.perk(perks.OMEN_GLOBE) and pools.happens(_OMEN_PERCENT)
    return pools.thing(kinds.SPECTRAL if is_omen else kind, True)


def open_pack(run: "Run", name: str) -> None:
    """The board deals the hand that tarots and spectrals work on, so the deck can stay on the table."""
    row = tables.item(name)
    run.pack, run.picks, kind = name, row.amount(items.PICKS, 1), row.argument(items.CONTENTS)
    effects.trigger(run, events.PACK_OPENED)
    pools = Pools(run, chance.PACKS)
    for _ in range(row.amount(items.SIZE)):
        run.choices.append(_choice(pools, kind))
    if kind in (kinds.TAROT, kinds.SPECTRAL):
        deck = in_the_deck(run)
        run.in_hand = min(len(deck), pools.engine.hand_size())
        run.held = pack(sorted([chance.take(run, chance.DEALS, deck) for _ in range(run.in_hand)]))


def move_on(run: "Run") -> None:
    """Close any pack, and let the tags that are due act. One of them may open another."""
    run.pack, run.held, run.choices = "", "", []
    run.picks = run.in_hand = 0
    while source := spend_tag(run, tags.MONEY):
        amount = {
            "hands": sum(run.plays.values()),
            "discards": run.discards_saved,
            "skips": _DOLLARS_A_SKIP * run.blinds_skipped,
            "double": max(0, min(_MOST_DOUBLED, run.money)),
        }[source]
        run.money += amount
        run.tell("The tag", "pays " + dollars(amount))
    while count := spend_tag(run, tags.TOP_UP):
        effects.create(run, kinds.COMMON, int(count))
    hand = None  # doubled tags all choose the same
    while count := spend_tag(run, tags.ORBITAL):
        hand = chance.take(run, chance.TAGS, levels.known_hands(run)) if hand is None else hand
        run.tell("The tag", "takes " + levels.level_up(run, hand, int(count)))
    while spend_tag(run, tags.NEW_BOSS) is not None:
        antes.reroll_boss(run)
    if name := spend_tag(run, tags.PACK):
        open_pack(run, name)
