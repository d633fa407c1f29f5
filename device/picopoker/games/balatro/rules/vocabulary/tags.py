"""What a tag does. It is the first word of its row, and the tag is used up when it acts."""

from micropython import const

RARITY = const("rarity")
"""The next shop has a free joker of that RARITY."""
EDITION = const("edition")
"""The next joker on offer that has none gets that EDITION, and is free."""
PACK = const("pack")
"""Opens the pack of that NAME."""
MONEY = const("money")
"""Pays for that SOURCE."""
INVESTMENT = const("investment")
"""Pays $N after the next boss."""
VOUCHER = const("voucher")
"""The next shop has one more voucher."""
COUPON = const("coupon")
"""The next shop's first cards and packs are free."""
D6 = const("d6")
"""The next shop's rerolls start at $0."""
NEW_BOSS = const("new_boss")
"""Changes the boss."""
DOUBLE = const("double")
"""Becomes a copy of the next other tag."""
JUGGLE = const("juggle")
"""The hand is N cards larger for a round."""
TOP_UP = const("top_up")
"""Creates N common jokers."""
ORBITAL = const("orbital")
"""A random hand gains N levels."""
