"""Numbers that bend the rules. A deck, a stake or a voucher adds to one, as in `hand_size:1`.

A joker may give those that are marked LASTING, as in `always hand_size 1`. Read these with `Engine.perk`.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Annotated

    from picopoker.games.balatro.rules.vocabulary import LASTING

HAND_SIZE: "Annotated[str, LASTING]" = const("hand_size")
"""More cards in the hand."""
HANDS: "Annotated[str, LASTING]" = const("hands")
"""More hands a round."""
DISCARDS: "Annotated[str, LASTING]" = const("discards")
"""More discards a round."""
FOUR_FINGERS: "Annotated[str, LASTING]" = const("four_cards")
"""Four cards make a straight or a flush."""
SHORTCUT: "Annotated[str, LASTING]" = const("shortcut")
"""A straight may skip a rank at each step."""
SPLASH: "Annotated[str, LASTING]" = const("splash")
"""Every played card scores."""
SMEARED: "Annotated[str, LASTING]" = const("smeared")
"""The red suits count as one, and so do the black."""
PAREIDOLIA: "Annotated[str, LASTING]" = const("all_faces")
"""Every card is a face card."""
DOUBLED_ODDS: "Annotated[str, LASTING]" = const("oops")
"""How many times each "1 time in" chance is doubled."""
CREDIT: "Annotated[str, LASTING]" = const("credit")
"""Dollars of debt allowed."""
FREE_REROLLS: "Annotated[str, LASTING]" = const("chaos")
"""Free rerolls in each shop."""
EXTRA_INTEREST: "Annotated[str, LASTING]" = const("moon")
"""More dollars of interest for each $5."""
SHOWMAN: "Annotated[str, LASTING]" = const("showman")
"""What is owned can be offered again."""
FREE_PLANETS: "Annotated[str, LASTING]" = const("astronomer")
"""Planets and Celestial Packs are free."""
NO_BOSS_RULE: "Annotated[str, LASTING]" = const("no_boss")
"""Bosses lose their rule."""
STENCILS: "Annotated[str, LASTING]" = const("stencil")
"""More that the measure `free_slots` counts."""

JOKER_SLOTS = const("slots")
"""More joker slots."""
CONSUMABLE_SLOTS = const("item_slots")
"""More consumable slots."""
SHOP_SLOTS = const("shop_slots")
"""More cards on offer in a shop."""
DISCOUNT = const("discount")
"""Percent off every price."""
REROLL_PRICE = const("reroll")
"""Dollars on a shop's first reroll."""
BOSS_REROLLS = const("boss_rolls")
"""How often an ante's boss may be changed."""
INTEREST_CAP = const("interest")
"""Dollars on the most interest."""
EDITION_RATE = const("editions")
"""How many more times as often a joker has an edition."""
TAROT_RATE = const("tarot")
"""More weight for tarots among a shop's cards, where jokers weigh 200."""
PLANET_RATE = const("planet")
"""Likewise for planets."""
SPECTRAL_RATE = const("spectral")
"""Likewise for spectrals."""
CARD_RATE = const("card")
"""Likewise for playing cards."""
ILLUSION = const("illusion")
"""A shop's playing cards may be enhanced."""
OMEN_GLOBE = const("omen")
"""Arcana Packs may hold spectrals."""
TELESCOPE = const("telescope")
"""Celestial Packs hold the most played hand's planet."""
OBSERVATORY = const("observe")
"""An unused planet gives its hand x1.5 mult."""
GREEN_DECK = const("green")
"""Unused hands and discards pay in place of interest."""
ANAGLYPH_DECK = const("anaglyph")
"""Each boss gives a Double Tag."""
PLASMA_DECK = const("plasma")
"""Chips and mult are averaged, and targets are doubled."""
SCALING = const("scaling")
"""How fast targets rise, from 0 to 2."""
NO_SMALL_REWARD = const("no_reward")
"""Small blinds pay nothing."""
ETERNAL_JOKERS = const("eternal")
"""Jokers for sale may be eternal."""
PERISHABLE_JOKERS = const("perishable")
"""Jokers for sale may be perishable."""
RENTAL_JOKERS = const("rental")
"""Jokers for sale may be rented."""
ECTOPLASMS = const("ectoplasm")
"""How many have been used. Each costs one more card of hand size than the last."""
