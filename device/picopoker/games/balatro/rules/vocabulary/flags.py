"""The letters in a joker's `flags` field."""

from micropython import const

NOT_COPIED = const("n")
"""Blueprint and Brainstorm cannot copy it."""
NEVER_ETERNAL = const("e")
"""It is never eternal."""
NEVER_PERISHABLE = const("p")
"""It is never perishable."""
NEEDS_HELD = const("h")
"""The board must be shown the held cards."""
NEEDS_DISCARDS = const("d")
"""The board must be shown the discarded cards."""
