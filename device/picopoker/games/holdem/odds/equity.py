"""The share of the pot that a hand wins against random hands, if everyone stays to the end."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.odds.evaluator import check
from picopoker.games.holdem.odds.simulation import Simulation
from picopoker.games.holdem.odds.starting import look_up

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_OPPONENTS = const(9)
# Times through every pair that an opponent can hold. A crowd evens out each deal, and needs fewer.
_ROUNDS = const(12)


def equity(hole: list[int], board: list[int], opponents: int) -> "Iterator[int]":
    """Yield ever better figures in thousandths. Heads-up on the river, the last is exact."""
    check(board, [hole])
    if not 1 <= opponents <= MAX_OPPONENTS:
        raise InputError(f"There are 1 to {MAX_OPPONENTS} opponents, not {opponents}")
    if not board:
        yield look_up(hole)[1][opponents - 1]
        return
    simulation = Simulation(board, hole + board)
    simulation.add_pair(hole)
    for _ in range(opponents):
        pairs = simulation.add_anyone()
    for shares in simulation.shares(
        pairs if opponents == 1 and len(board) == 5 else (_ROUNDS - opponents // 2) * pairs
    ):
        yield shares[0]
