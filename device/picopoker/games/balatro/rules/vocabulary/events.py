"""When a joker's clause acts. Each event's annotation has the bits that it offers."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Annotated

    from picopoker.games.balatro.rules.vocabulary import (
        CARD,
        CARDS,
        CHANCE,
        CLOSING,
        DISCARDING,
        HELD_CARD,
        HOW_MANY,
        JOKER,
        LASTING,
        OFFERING,
        OPENING,
        PAYMENT,
        PLAYED,
        RESCUING,
        RETRIGGERING,
        SCORING_CARD,
        SELLING,
        SO_FAR,
        STARTING,
        TALLY,
        USUAL,
    )

# A hand, in order.
BEFORE_HAND: "Annotated[str, USUAL | PLAYED | OPENING]" = const("before")
"""A hand is played, and no card has scored yet."""
LUCKY_CARD: "Annotated[str, USUAL | PLAYED | CARD | SCORING_CARD | TALLY]" = const("lucky")
"""A lucky card wins as it scores."""
CARD_SCORES: "Annotated[str, USUAL | PLAYED | CARD | SCORING_CARD | TALLY]" = const("card")
"""A card scores."""
CARD_AGAIN: "Annotated[str, PLAYED | CARD | SCORING_CARD | RETRIGGERING]" = const("card_again")
"""A card has scored, and may score again."""
CARD_HELD: "Annotated[str, USUAL | PLAYED | CARD | HELD_CARD | TALLY]" = const("held")
"""A card that stays in the hand acts."""
HELD_AGAIN: "Annotated[str, PLAYED | CARD | HELD_CARD | RETRIGGERING]" = const("held_again")
"""A held card may act again. At the end of a round, only a clause with no measure makes it."""
JOKERS_TURN: "Annotated[str, USUAL | PLAYED | TALLY]" = const("turn")
"""The cards have acted, and it is this joker's turn, from left to right."""
UNCOMMON_TURN: "Annotated[str, USUAL | PLAYED | TALLY]" = const("uncommon")
"""An uncommon joker has had its turn."""
HAND_SCORED: "Annotated[str, USUAL | PLAYED | CLOSING]" = const("scored")
"""The score is known, and glass cards have yet to break."""
HAND_FORBIDDEN: "Annotated[str, USUAL | PLAYED]" = const("forbidden")
"""The boss forbids the hand. This takes the place of all the events above."""
AFTER_HAND: "Annotated[str, USUAL | PLAYED]" = const("after")
"""The hand is over, even a forbidden one."""

# A discard.
CARD_DISCARDED: "Annotated[str, USUAL | CARD | CARDS | HOW_MANY]" = const("discarded")
"""A card is discarded, by the player or by The Hook."""
DISCARD: "Annotated[str, USUAL | CARDS | HOW_MANY | DISCARDING]" = const("discard")
"""All the cards of a discard have gone."""

# A round, in order.
BLIND_SKIPPED: "Annotated[str, USUAL]" = const("skip_blind")
"""A blind is skipped."""
BLIND_CHOSEN: "Annotated[str, USUAL | STARTING]" = const("blind")
"""A round starts."""
HAND_DEALT: "Annotated[str, USUAL | STARTING]" = const("deal")
"""Its first hand has been drawn."""
DEFEAT: "Annotated[str, JOKER | SO_FAR | RESCUING]" = const("defeat")
"""The last hand has missed the target."""
ROUND_ENDS: "Annotated[str, USUAL]" = const("end")
"""A round ends, and the run goes on."""
CASH_OUT: "Annotated[str, JOKER | SO_FAR | CHANCE | PAYMENT]" = const("cash_out")
"""The round's pay is listed. Interest is worked out first."""

# The shop.
JOKER_GAINED: "Annotated[str, USUAL]" = const("gained")
"""This joker is bought or created."""
JOKER_SOLD: "Annotated[str, USUAL | SELLING]" = const("sold")
"""This joker is sold."""
ANY_SALE: "Annotated[str, USUAL]" = const("any_sale")
"""Another joker, or a consumable, has been sold."""
REROLL: "Annotated[str, USUAL]" = const("reroll")
"""The shop is rerolled."""
PACK_OPENED: "Annotated[str, USUAL]" = const("open_pack")
"""A pack is opened."""
PACK_SKIPPED: "Annotated[str, USUAL]" = const("skip_pack")
"""The rest of a pack is skipped."""
SHOP_LEFT: "Annotated[str, USUAL]" = const("leave_shop")
"""The player leaves the shop."""

# At any time.
PLANET_USED: "Annotated[str, USUAL]" = const("planet")
"""A planet is used."""
TAROT_USED: "Annotated[str, USUAL]" = const("tarot")
"""A tarot is used."""
CARD_ADDED: "Annotated[str, USUAL]" = const("card_added")
"""A playing card joins the deck."""
CARD_LOST: "Annotated[str, USUAL | CARD]" = const("card_lost")
"""A playing card is destroyed."""
ALWAYS: "Annotated[str, JOKER | SO_FAR | LASTING]" = const("always")
"""For as long as the joker is owned and works. The effect is a perk."""
OFFER: "Annotated[str, OFFERING]" = const("offer")
"""The joker has been drawn at random, for a shop, a pack or a gift."""
