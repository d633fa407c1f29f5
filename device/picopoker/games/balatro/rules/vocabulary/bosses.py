"""The bosses' rules, named after the boss that has each. A boss's rule is the first word of its row."""

from micropython import const

DEBUFF = const("debuff")
"""The cards of SIGNS score nothing."""
PILLAR = const("pillar")
"""Cards that were played earlier in the ante score nothing."""
LEAF = const("leaf")
"""No card scores until a joker is sold."""
PSYCHIC = const("psychic")
"""A hand of fewer than five cards is forbidden."""
EYE = const("eye")
"""A kind of hand that was already played this round is forbidden."""
MOUTH = const("mouth")
"""Any other kind than the round's first hand is forbidden."""
FLINT = const("flint")
"""A hand's own chips and mult are halved."""
ARM = const("arm")
"""A played hand loses a level."""
NEEDLE = const("needle")
"""The round has one hand."""
WATER = const("water")
"""The round has no discards."""
WALL = const("wall")
"""Its only rule is its `target`, which falls to the usual one if the rule is switched off."""
TOOTH = const("tooth")
"""Each played card costs $1."""
OX = const("ox")
"""The most played hand takes all the money, before it scores."""
HOOK = const("hook")
"""Each hand first discards two held cards."""
MANACLE = const("manacle")
"""The hand is one card smaller."""
SERPENT = const("serpent")
"""Three cards are drawn after each move."""
ACORN = const("acorn")
"""The jokers are shuffled and hidden."""
BELL = const("bell")
"""One held card must be in the next move."""
HEART = const("heart")
"""Another joker is debuffed for each hand."""
