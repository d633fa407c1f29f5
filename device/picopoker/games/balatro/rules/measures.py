"""What a joker's clause can ask. A clause's amount is multiplied by each of its measures.

Each function is given the context, its argument from the table, and the slot of the joker whose row it is in.
The hint relies on the bits that a measure needs, to tell which plays may score differently.
"""

from micropython import const

from picopoker.cards import RANK_MASK, RANK_SHIFT, SUITS
from picopoker.games.balatro.rules import chance, things
from picopoker.games.balatro.rules.context import ALL_SUITS, BLACK_SUITS, CLUBS
from picopoker.games.balatro.rules.ledger import (
    DEBUFFED,
    ENHANCEMENT,
    MARKS,
    RANK_AND_SUIT,
    STONE_CARD,
    rank_chips,
)
from picopoker.games.balatro.rules.vocabulary import (
    CARD,
    CARDS,
    CHANCE,
    HAND,
    HELD_CARD,
    HELD_CARDS,
    HOW_MANY,
    JOKER,
    SCORING_CARD,
    SO_FAR,
    Words,
    perks,
)
from picopoker.games.balatro.state import BOSS_BLIND, SET_ASIDE
from picopoker.games.balatro.tally.steps import FIRST_HELD
from picopoker.hands import FLUSH, HAND_NAMES, PAIR, QUADS, STRAIGHT, TRIPS, TWO_PAIR

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.context import Context

MEASURES = Words()

# The hint orders the cards with these three in mind.
FIRST_CARD = const("first_card")
FIRST_FACE = const("first_face")
LOWEST = const("lowest")
ANY = const("any")  # the hint is quicker for knowing that this one only counts cards
CONTAINED = {
    "pair": PAIR, "two_pair": TWO_PAIR, "trips": TRIPS, "straight": STRAIGHT, "flush": FLUSH, "quads": QUADS,
}  # fmt: skip
ANY_ENHANCEMENT = const("enhanced")
_NO_RANK = const(99)  # above every rank


# Of one card.


@MEASURES.define("is", CARD)
def _is(context: "Context", signs: str, slot: int) -> int:
    """1 if the card is one of SIGNS."""
    return context.matches(context.card, signs)


@MEASURES.define("enhanced", CARD)
def _enhanced(context: "Context", enhancement: str, slot: int) -> int:
    """1 if the card has that ENHANCEMENT."""
    return context.card & ENHANCEMENT == MARKS[enhancement]


@MEASURES.define("aimed", CARD | JOKER)
def _aimed(context: "Context", _: str, slot: int) -> int:
    """1 if the card has the suit, the rank or both that the joker's `aim` drew."""
    signs = context.jokers[slot].get("aim", "")
    return bool(signs) and all([context.matches(context.card, sign) for sign in signs])


@MEASURES.define(FIRST_CARD, SCORING_CARD)
def _first_card(context: "Context", _: str, slot: int) -> int:
    """1 for the first card that scores."""
    return context.place == context.first_card


@MEASURES.define(FIRST_FACE, SCORING_CARD)
def _first_face(context: "Context", _: str, slot: int) -> int:
    """1 for the first face card that scores."""
    return context.place == context.first_face


@MEASURES.define(LOWEST, HELD_CARD)
def _lowest(context: "Context", _: str, slot: int) -> int:
    """The card's chips if it is the lowest that is held, and the last of equals."""
    held, place = context.held, context.place - FIRST_HELD
    ranks = [
        _NO_RANK if card & ENHANCEMENT == STONE_CARD else card >> RANK_SHIFT & RANK_MASK for card in held
    ]
    is_lowest = ranks[place] == min(ranks) < _NO_RANK and ranks[place] not in ranks[place + 1 :]
    return rank_chips(context.card) if is_lowest else 0


# Of a hand or a discard.


@MEASURES.define("cards", HOW_MANY)
def _cards(context: "Context", _: str, slot: int) -> int:
    """How many cards the player laid down. That is 0 for The Hook's discard."""
    return context.how_many


@MEASURES.define(ANY, CARDS)
def _any(context: "Context", signs: str, slot: int) -> int:
    """How many of the scoring or discarded cards are one of SIGNS."""
    count = 0
    for card in context.cards:
        count += context.matches(card, signs)
    return count


@MEASURES.define("all_suits", CARDS)
def _all_suits(context: "Context", _: str, slot: int) -> int:
    """1 if the scoring or discarded cards have all four suits. Each card supplies one."""
    supplied = wilds = 0
    for card in context.cards:
        suits = context.suits(card)
        if suits == ALL_SUITS:
            wilds += 1
        else:
            lacking = suits & ~supplied
            supplied |= lacking & -lacking  # the first of them
    return bin(supplied).count("1") + wilds >= len(SUITS)


@MEASURES.define("club_plus", CARDS)
def _club_plus(context: "Context", _: str, slot: int) -> int:
    """1 if the scoring or discarded cards have a club and another suit. A wild card supplies either."""
    supplied = wilds = 0
    for card in context.cards:
        suits = context.suits(card)
        if suits == ALL_SUITS:
            wilds += 1
        elif not card & DEBUFFED:
            supplied |= suits
    return (supplied & CLUBS != 0) + (supplied & ~CLUBS != 0) + wilds >= 2


@MEASURES.define("all_black", HELD_CARDS)
def _all_black(context: "Context", _: str, slot: int) -> int:
    """1 if every held card is a spade or a club."""
    return all(context.suits(card) & BLACK_SUITS for card in context.held)


@MEASURES.define("has", HAND)
def _has(context: "Context", hand: str, slot: int) -> int:
    """1 if the hand contains that HAND, as a full house does a pair."""
    return context.contained >> CONTAINED[hand] & 1


@MEASURES.define("plays", HAND)
def _plays(context: "Context", _: str, slot: int) -> int:
    """How often this kind of hand has been played in the run, this time included."""
    return context.run.plays.get(HAND_NAMES[context.hand], 0) + 1


@MEASURES.define("repeated", HAND)
def _repeated(context: "Context", _: str, slot: int) -> int:
    """1 if this kind of hand was already played this round."""
    return HAND_NAMES[context.hand] in context.run.round_hands


@MEASURES.define("outplayed", HAND)
def _outplayed(context: "Context", _: str, slot: int) -> int:
    """1 if another kind of hand has been played more often."""
    plays = context.run.plays
    return any([other > plays.get(HAND_NAMES[context.hand], 0) for other in plays.values()])


@MEASURES.define("aimed_hand", HAND | JOKER)
def _aimed_hand(context: "Context", _: str, slot: int) -> int:
    """1 if this is the kind of hand that the joker's `aim` drew."""
    return context.jokers[slot].get("aim") == HAND_NAMES[context.hand]


@MEASURES.define("boss_hit", HAND | CARDS)
def _boss_hit(context: "Context", _: str, slot: int) -> int:
    """1 if the boss's rule has weakened the hand, taken the money, or debuffed a scoring card."""
    return context.boss_hit or any([card & DEBUFFED for card in context.cards])


# Of the joker, and of chance.


@MEASURES.define("value", JOKER | SO_FAR)
def _value(context: "Context", _: str, slot: int) -> int:
    """What the joker has grown to."""
    return context.values[slot]


@MEASURES.define("every", JOKER)
def _every(context: "Context", count: str, slot: int) -> int:
    """1 if the cards discarded since the joker's `start_count` are a multiple of N."""
    return (context.run.cards_discarded - context.jokers[slot].get("gained_at", 0)) % int(count) == 0


@MEASURES.define("odds", CHANCE)
def _odds(context: "Context", one_in: str, slot: int) -> int:
    """1, one time in N."""
    return context.is_lucky(chance.JOKERS, int(one_in))


@MEASURES.define("dice", CHANCE)
def _dice(context: "Context", sides: str, slot: int) -> int:
    """A random number below N."""
    context.chancy = True
    return chance.roll(context.run, chance.JOKERS, int(sides)) if context.rolling else 0


# Of what the player owns.


@MEASURES.define("dollars", SO_FAR)
def _dollars(context: "Context", _: str, slot: int) -> int:
    """The player's money, with what this hand has earned so far."""
    return context.money


@MEASURES.define("bankroll")
def _bankroll(context: "Context", _: str, slot: int) -> int:
    """The player's money before this hand or event."""
    return context.run.money


@MEASURES.define("jokers")
def _jokers(context: "Context", _: str, slot: int) -> int:
    """How many jokers are owned."""
    return len(context.jokers)


@MEASURES.define("free_slots")
def _free_slots(context: "Context", _: str, slot: int) -> int:
    """How many joker slots are empty, plus the perk `stencil`."""
    return max(0, things.joker_slots(context.run) - len(context.jokers)) + context.perk(perks.STENCILS)


@MEASURES.define("sell_value", JOKER)
def _sell_value(context: "Context", _: str, slot: int) -> int:
    """What the other jokers sell for."""
    values = [things.sell_value(context.run, joker) for joker in context.jokers]
    return sum(values) - values[slot]


@MEASURES.define("own")
def _own(context: "Context", which: str, slot: int) -> int:
    """How many cards of the whole deck are of that SORT."""
    owned = [card & (ENHANCEMENT | RANK_AND_SUIT) for card in context.run.ledger if card != SET_ASIDE]
    if which == ANY_ENHANCEMENT:
        return len([card for card in owned if card & ENHANCEMENT])
    if which in MARKS:
        return [card & ENHANCEMENT for card in owned].count(MARKS[which])
    return sum([context.matches(card, which) for card in owned])


@MEASURES.define("cards_lost")
def _cards_lost(context: "Context", _: str, slot: int) -> int:
    """How many cards fewer the deck has than it started with."""
    run = context.run
    return run.starting_cards - (len(run.ledger) - run.cards_set_aside() + len(context.copies))


@MEASURES.define("set_aside")
def _set_aside(context: "Context", _: str, slot: int) -> int:
    """How many physical cards are set aside, and so could stand for new ones."""
    return context.run.cards_set_aside()


# Of the round and the run.


@MEASURES.define("hands")
def _hands(context: "Context", _: str, slot: int) -> int:
    """Hands left, after any that is being played."""
    return context.run.hands


@MEASURES.define("hands_used")
def _hands_used(context: "Context", _: str, slot: int) -> int:
    """Hands played this round, before any that is being played."""
    return len(context.run.round_hands)


@MEASURES.define("discards")
def _discards(context: "Context", _: str, slot: int) -> int:
    """Discards left."""
    return context.run.discards


@MEASURES.define("discards_used")
def _discards_used(context: "Context", _: str, slot: int) -> int:
    """Discards made this round, before any that is being made."""
    return context.run.discards_used


@MEASURES.define("pile")
def _pile(context: "Context", _: str, slot: int) -> int:
    """Cards left to draw."""
    return context.run.in_pile


@MEASURES.define("boss")
def _boss(context: "Context", _: str, slot: int) -> int:
    """1 if the blind is a boss."""
    return context.run.stage() == BOSS_BLIND


@MEASURES.define("skips")
def _skips(context: "Context", _: str, slot: int) -> int:
    """Blinds skipped in the run."""
    return context.run.blinds_skipped


@MEASURES.define("tarots")
def _tarots(context: "Context", _: str, slot: int) -> int:
    """Tarots used in the run."""
    return context.run.tarots_used


@MEASURES.define("planets")
def _planets(context: "Context", _: str, slot: int) -> int:
    """Different planets used in the run."""
    return len(context.run.planets_used)


@MEASURES.define("extinct")
def _extinct(context: "Context", _: str, slot: int) -> int:
    """1 once a joker has gone by `go_extinct`."""
    return context.run.michel_extinct
