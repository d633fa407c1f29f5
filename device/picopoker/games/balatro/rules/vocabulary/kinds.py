"""The second field of a row: an item's kind, or a joker's rarity."""

from micropython import const

JOKER = const("joker")
PLAYING_CARD = const("card")
PLANET = const("planet")
TAROT = const("tarot")
SPECTRAL = const("spectral")
SECRET = const("secret")  # a spectral that turns up only in packs, and rarely
PACK = const("pack")
VOUCHER = const("voucher")
TAG = const("tag")
BOSS = const("boss")
DECK = const("deck")
STAKE = const("stake")
CONSUMABLES = (PLANET, TAROT, SPECTRAL)

COMMON = const("common")
UNCOMMON = const("uncommon")
RARITIES = (COMMON, UNCOMMON, "rare", "legendary")
