"""Tarots, planets and spectrals. The words of a consumable's row are carried out in order.

Each function is given the use that is under way, and its word's argument. One that needs CARDS works on those
that an earlier word has chosen.
"""

from micropython import const

from picopoker.cards import RANK_MASK, RANK_SHIFT, RANKS, SUIT_MASK, SUITS, name, names
from picopoker.errors import InputError
from picopoker.games.balatro.rules import chance, held, levels, tables, things
from picopoker.games.balatro.rules.ledger import (
    EDITION,
    MARKS,
    NEGATIVE,
    POLYCHROME,
    marked,
    set_aside,
    tell_of,
    written,
)
from picopoker.games.balatro.rules.packing import pack, unpack
from picopoker.games.balatro.rules.vocabulary import CARDS, Words, events, items, kinds, perks
from picopoker.games.balatro.shop import effects, owning
from picopoker.games.balatro.shop.pools import Pools
from picopoker.games.balatro.state import IN_ROUND, ROUND_OVER
from picopoker.games.balatro.tally.numbers import dollars
from picopoker.hands import HAND_NAMES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.move import Move
    from picopoker.games.balatro.state import Run, Thing

USES = Words()
_RANK_FIELD = const(0b111100)  # of a card


class Use(Pools):
    """One consumable at work."""

    def __init__(self, run: "Run", title: str, move: "Move") -> None:
        super().__init__(run, chance.CONSUMABLES)
        self.title, self.move = title, move
        self.chosen: list[int] = []  # physical cards

    def skip_a_roll(self) -> None:
        """Most changes to cards take a roll, used or not. What a seed brings later depends on that."""
        rolled = self.run.rolled
        self.card()
        self.run.rolled = rolled

    def change(self, physical: int, card: int) -> None:
        self.run.ledger[physical] = card
        tell_of(self.run, physical, "is now " + written(card))

    def pay(self, amount: int) -> None:
        self.run.money += amount
        self.run.tell(self.title, "pays " + dollars(amount))

    def require_room(self, kind: str) -> None:
        if not things.has_room(self.run, kind):
            raise InputError(f"No room for what {self.title} gives", "no_room")


def use(run: "Run", thing: "Thing", move: "Move") -> None:
    kind, title, row = thing["kind"], thing["name"], tables.item(thing["name"])
    this_use = Use(run, title, move)
    for word, argument in row.words:
        if word != items.SET_ASIDE:  # that is for the shop. Once owned, it adds as many cards as it can
            USES.functions[word](this_use, argument)
    if kind != kinds.SPECTRAL and title != "The Fool":
        run.last_used = title
    if kind == kinds.TAROT:
        run.tarots_used += 1
        effects.trigger(run, events.TAROT_USED)
    elif kind == kinds.PLANET:
        if row.amount(items.LEVEL) not in run.planets_used:
            run.planets_used.append(row.amount(items.LEVEL))
        effects.trigger(run, events.PLANET_USED)
    if run.phase == IN_ROUND and not run.in_hand:  # it has destroyed the whole hand
        run.in_hand = min(run.in_pile, this_use.engine.hand_size())
        run.in_pile -= run.in_hand
        if not run.in_hand:
            run.phase = ROUND_OVER


# Choosing cards.


def _take_note_of_hand(use: Use) -> None:
    run = use.run
    if not run.in_hand:
        raise InputError(
            f"{use.title} needs a hand: use it in a round or an Arcana or Spectral Pack", "no_hand"
        )
    if not run.pack:
        held.take_note(run, use.move)
    elif strangers := names(held.without(use.move.cards, unpack(run.held))):
        raise InputError(f"{' '.join(strangers)}: not in the pack's hand", "not_held", cards=strangers)


def _let_player_choose(use: Use, least: int, most: int) -> None:
    _take_note_of_hand(use)
    cards = use.move.cards
    # The ledger has one entry for a card that the deck holds twice, so both change, and only once.
    use.chosen = [card for place, card in enumerate(cards) if card not in cards[:place]]
    if not least <= len(cards) <= most:
        wanted = f"{least} to {most} cards" if least < most else f"{most} card" + "s" * (most > 1)
        code = "card_count" if cards else "need_cards"
        raise InputError(f"{use.title} takes {wanted}: choose on the phone", code, least=least, most=most)


@USES.define(items.CHOOSE)
def _choose(use: Use, most: str) -> None:
    """The player chooses up to N cards."""
    _let_player_choose(use, 1, int(most))


@USES.define(items.EXACTLY)
def _exactly(use: Use, count: str) -> None:
    """The player chooses N cards."""
    _let_player_choose(use, int(count), int(count))


@USES.define("all_held")
def _all_held(use: Use, _: str) -> None:
    """Chooses every held card."""
    _take_note_of_hand(use)
    held.require_known(use.run)
    use.chosen = sorted(set(unpack(use.run.held)))


@USES.define("random")
def _random(use: Use, count: str) -> None:
    """Chooses N held cards at random."""
    _all_held(use, "")
    if int(count) <= len(use.chosen):
        use.chosen = [chance.take(use.run, chance.CONSUMABLES, use.chosen) for _ in range(int(count))]


# Changing them.


@USES.define("mark", CARDS)
def _mark(use: Use, mark: str) -> None:
    """They get that MARK."""
    use.skip_a_roll()
    for physical in use.chosen:
        use.change(physical, marked(use.run.ledger[physical], MARKS[mark]))


@USES.define("edition", CARDS)
def _edition(use: Use, _: str) -> None:
    """They get a random edition."""
    use.skip_a_roll()
    for physical in use.chosen:
        if use.run.ledger[physical] & EDITION:
            raise InputError(f"{name(physical)} has an edition already", "no_target")
        use.change(physical, use.run.ledger[physical] | MARKS[use.edition()])


def _set_bits(use: Use, field: int, like: int) -> None:
    for physical in use.chosen:
        use.change(physical, use.run.ledger[physical] & ~field | like & field)


@USES.define("suit", CARDS)
def _suit(use: Use, suit: str) -> None:
    """They take that SUIT."""
    _set_bits(use, SUIT_MASK, SUITS.index(suit))


@USES.define("any_suit", CARDS)
def _any_suit(use: Use, _: str) -> None:
    """They all take one random suit."""
    _set_bits(use, SUIT_MASK, use.card())


@USES.define("any_rank", CARDS)
def _any_rank(use: Use, _: str) -> None:
    """They all take one random rank."""
    _set_bits(use, _RANK_FIELD, use.card())


@USES.define("rank_up", CARDS)
def _rank_up(use: Use, _: str) -> None:
    """They go up a rank. An ace becomes a 2."""
    use.skip_a_roll()
    for physical in use.chosen:
        card = use.run.ledger[physical]
        rank = ((card >> RANK_SHIFT & RANK_MASK) + 1) % len(RANKS)
        use.change(physical, card & ~_RANK_FIELD | rank << RANK_SHIFT)


@USES.define("become", CARDS)
def _become(use: Use, _: str) -> None:
    """The first becomes a copy of the last."""
    use.skip_a_roll()
    use.change(use.chosen[0], use.run.ledger[use.chosen[-1]])


@USES.define("destroy", CARDS)
def _destroy(use: Use, _: str) -> None:
    """They are destroyed."""
    run = use.run
    for physical in use.chosen:
        card = run.ledger[physical]
        set_aside(run, physical)
        run.in_hand -= unpack(run.held).count(physical)
        run.held = pack([other for other in unpack(run.held) if other != physical])
        run.forced = run.forced.replace(name(physical), "")
        effects.trigger(run, events.CARD_LOST, card=card)


# Adding cards to the hand.


def _add_cards(use: Use, count: str, ranks: str) -> None:
    """Enhanced ones of those ranks, or with no ranks, copies of the first that was chosen."""
    run = use.run
    if not run.cards_set_aside():
        raise InputError("No card is set aside to stand for a copy", "no_spare")
    for _ in range(min(run.cards_set_aside(), int(count))):
        card = run.ledger[use.chosen[0]]
        if ranks:
            card = RANKS.index(ranks[use.roll(len(ranks))]) << RANK_SHIFT | use.roll(len(SUITS))
            card |= use.enhancement(False)
        owning.add_card(run, card, True)
        effects.trigger(run, events.CARD_ADDED)


@USES.define("add_copies", CARDS)
def _add_copies(use: Use, count: str) -> None:
    """Adds N copies of the first."""
    _add_cards(use, count, "")


@USES.define("add_faces", CARDS)
def _add_faces(use: Use, count: str) -> None:
    """Adds N random enhanced face cards."""
    _add_cards(use, count, "JQK")


@USES.define("add_aces", CARDS)
def _add_aces(use: Use, count: str) -> None:
    """Adds N random enhanced aces."""
    _add_cards(use, count, "A")


@USES.define("add_numbers", CARDS)
def _add_numbers(use: Use, count: str) -> None:
    """Adds N random enhanced number cards."""
    _add_cards(use, count, "T98765432")


# Levels, gifts and money.


@USES.define(items.LEVEL)
def _level(use: Use, hand: str) -> None:
    """The hand in that ROW gains a level."""
    use.run.tell(use.title, "takes " + levels.level_up(use.run, int(hand)))


@USES.define("level_all")
def _level_all(use: Use, _: str) -> None:
    """Every hand gains a level."""
    for hand in range(len(HAND_NAMES)):
        levels.level_up(use.run, hand)
    use.run.tell(use.title, "takes all up a level")


@USES.define("create")
def _create(use: Use, kind: str) -> None:
    """Creates a random thing of that GIFT, and is refused if there is no room."""
    use.require_room(kind)
    effects.create(use.run, kind)


@USES.define("also")
def _also(use: Use, kind: str) -> None:
    """Creates a random thing of that GIFT, if there is room."""
    effects.create(use.run, kind)


@USES.define("last_used")
def _last_used(use: Use, _: str) -> None:
    """Creates the last tarot or planet that was used."""
    run = use.run
    if not run.last_used:
        raise InputError("No tarot or planet has been used yet", "no_target")
    kind = tables.item(run.last_used).kind
    use.require_room(kind)
    run.consumables.append({"kind": kind, "name": run.last_used})
    run.tell(run.last_used, "is yours")


@USES.define("money")
def _money(use: Use, amount: str) -> None:
    """Pays $N."""
    use.pay(int(amount))


@USES.define("double")
def _double(use: Use, most: str) -> None:
    """Doubles the player's money, by $N at most."""
    use.pay(max(0, min(int(most), use.run.money)))


@USES.define("sell_value")
def _sell_value(use: Use, most: str) -> None:
    """Pays what the jokers sell for, up to $N."""
    use.pay(min(int(most), sum([things.sell_value(use.run, joker) for joker in use.run.jokers])))


@USES.define("lose_money")
def _lose_money(use: Use, _: str) -> None:
    """The player's money becomes $0."""
    use.run.money = 0


@USES.define("shrink")
def _shrink(use: Use, cards: str) -> None:
    """The hand is N cards smaller for good."""
    use.run.perks[perks.HAND_SIZE] = use.run.perk(perks.HAND_SIZE) - int(cards)


# Jokers.


def _without_edition(use: Use) -> "list[Thing]":
    plain = [joker for joker in use.run.jokers if "edition" not in joker]
    if not plain:
        raise InputError(f"{use.title} needs a joker with no edition", "no_target")
    return plain


def _set_edition(use: Use, joker: "Thing", edition: str) -> None:
    joker["edition"] = edition
    use.run.tell(joker["name"], "is now " + edition)


def _spare_only_one(use: Use, jokers: "list[Thing]") -> "Thing":
    """One of these, at random. Every other joker that is not eternal is destroyed."""
    spared = chance.take(use.run, chance.CONSUMABLES, jokers)
    for joker in use.run.jokers:
        if joker is not spared and not joker.get("eternal"):
            owning.lose_joker(use.run, joker, "is destroyed")
    return spared


@USES.define("wheel")
def _wheel(use: Use, one_in: str) -> None:
    """One time in N, a joker gains a random edition."""
    plain = _without_edition(use)
    if use.engine.is_lucky(chance.CONSUMABLES, int(one_in)):
        _set_edition(use, chance.take(use.run, chance.CONSUMABLES, plain), use.edition())
    else:
        use.run.tell(use.title, "does nothing this time")


@USES.define("ectoplasm")
def _ectoplasm(use: Use, _: str) -> None:
    """A joker turns negative, and the hand shrinks: by one card the first time, then by two, and so on."""
    run = use.run
    _set_edition(use, chance.take(run, chance.CONSUMABLES, _without_edition(use)), NEGATIVE)
    run.perks[perks.ECTOPLASMS] = run.perk(perks.ECTOPLASMS) + 1
    _shrink(use, str(run.perk(perks.ECTOPLASMS)))


@USES.define("hex")
def _hex(use: Use, _: str) -> None:
    """A joker turns polychrome, and the others are destroyed."""
    _set_edition(use, _spare_only_one(use, _without_edition(use)), POLYCHROME)


@USES.define("ankh")
def _ankh(use: Use, _: str) -> None:
    """A joker is copied, and the others are destroyed."""
    if not use.run.jokers:
        raise InputError(f"{use.title} needs a joker", "no_target")
    spared = _spare_only_one(use, use.run.jokers[:])
    use.require_room(kinds.JOKER)
    owning.copy_joker(use.run, spared)
