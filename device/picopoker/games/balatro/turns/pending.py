"""The deeds that a hand or a discard leaves behind. Most leave none, and so need no other scene."""

from micropython import const

from picopoker.games.balatro import BETWEEN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.rules.engine import Deed
    from picopoker.games.balatro.rules.run import Run


def carry_out(run: "Run", waiting: "list[Deed]") -> None:
    if waiting:
        with BETWEEN:
            from picopoker.games.balatro.between import deeds

            deeds.carry_out(run, waiting)
