"""The effects that act at once, wherever they are legal. `round/` and `shop/` define the others.

Each function is given the context, the slot of the joker that acts, and the clause's amount.
"""

from micropython import const

from picopoker.games.balatro.rules.vocabulary import CHANGE, PAYMENT, Words
from picopoker.games.balatro.tally.steps import MONEY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.context import Context

EFFECTS = Words()

# Blueprint and Brainstorm use another joker's value, but take no part in changing it or in what that costs.
NOT_COPIED = ("grow", "set", "drain", "aim", "start_count", "vanish", "go_extinct", "eat", "kill")


@EFFECTS.define(MONEY, PAYMENT)
def _money(context: "Context", slot: int, amount: int) -> None:
    """Pays that many dollars."""
    context.pay(slot, "", amount)


@EFFECTS.define("grow", CHANGE)
def _grow(context: "Context", slot: int, amount: int) -> None:
    """Adds to the joker's value, which never falls below 0."""
    context.values[slot] = max(0, context.values[slot] + amount)
    if amount > 0:
        context.caption(slot, "", "grows")


@EFFECTS.define("set", CHANGE)
def _set(context: "Context", slot: int, amount: int) -> None:
    """Sets the joker's value."""
    context.values[slot] = amount
