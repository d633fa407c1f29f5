"""The other words of items.txt. Each one's annotation has the kinds of item that may use it."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Annotated

    from picopoker.games.balatro.rules.vocabulary.kinds import BOSS, DECK, PACK, SPECTRAL, STAKE, TAG, VOUCHER

TARGET: "Annotated[str, BOSS]" = const("target")
"""Its target is N times the small blind's, in place of twice."""
SET_ASIDE: "Annotated[str, SPECTRAL, TAG, VOUCHER]" = const("set_aside")
"""It is offered only while N cards are set aside, since those stand for any that it adds."""
AFTER: "Annotated[str, VOUCHER]" = const("after")
"""It is offered only once the voucher of that NAME is owned."""
ANTES_BACK: "Annotated[str, VOUCHER]" = const("back")
"""Takes the run back N antes."""
GIFT: "Annotated[str, DECK]" = const("gift")
"""The run starts with the voucher or consumable of that NAME."""
MONEY: "Annotated[str, DECK, STAKE, VOUCHER]" = const("money")
"""Gives $N."""
LEDGER: "Annotated[str, DECK]" = const("ledger")
"""The run's cards start in that LAYOUT."""
CONTENTS: "Annotated[str, PACK]" = const("of")
"""It holds things of that KIND."""
SIZE: "Annotated[str, PACK]" = const("size")
"""It holds N of them."""
PICKS: "Annotated[str, PACK]" = const("picks")
"""N may be taken, in place of one."""
WEIGHT: "Annotated[str, PACK]" = const("weight")
"""How often a shop has it: N, up to 400."""
# Three words of `shop/consumables.py`, which other scenes look for in a row.
CHOOSE = const("choose")
EXACTLY = const("exactly")
LEVEL = const("level")
