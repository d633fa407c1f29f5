"""What a hand leaves to be done while its show plays: the jokers' deeds, the cash-out and the shop."""

from micropython import const

from picopoker.games.balatro.between import blinds, deeds, stock
from picopoker.games.balatro.rules.run import Run

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.game import Fields


def settled(fields: "Fields") -> "Fields":
    run = Run(fields)
    deeds.carry_out(run, run.deeds)
    run.deeds = []
    if run.phase == "over":
        blinds.finish(run)
        if run.phase == "shop":
            stock.open_shop(run)
    return run.fields()
