"""What a hand leaves to be done while its show plays: its pending effects, the cash-out and the shop."""

from micropython import const

from picopoker.games.balatro.shop import effects, rounds, stock
from picopoker.games.balatro.state import IN_SHOP, ROUND_OVER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import Run


def settle(run: "Run") -> None:
    effects.carry_out_pending(run)
    if run.phase == ROUND_OVER:
        rounds.finish(run)
        if run.phase == IN_SHOP:
            stock.open_shop(run)
