"""After the flop: which pairs each opponent can still hold, given what they did on each street.

Every unseen pair starts with the same weight. A player who raises a tenth of the time is taken to hold the
best tenth of what was left, and a few bluffs. One who calls has lost the part that would have folded.
"""

from struct import unpack_from

from micropython import const

from picopoker.cards import SUIT_MASK
from picopoker.games.holdem.odds.evaluator import lanes, value
from picopoker.games.holdem.odds.simulation import BATCH, Simulation
from picopoker.games.holdem.odds.starting import look_up
from picopoker.games.holdem.rules.dealing import BOARD_SIZES, street_of
from picopoker.games.holdem.strategy.habits import CALL, RAISE
from picopoker.games.holdem.strategy.kernels import (
    add_up,
    discount,
    draw_range,
    fill,
    lift_draws,
    sort_by_byte,
    value_starts,
)
from picopoker.runtime import scenes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.strategy.situation import Read

_LOTS = const(256)
_FULL_WEIGHT = const(4096)
# In the arena, past the urns of nine such ranges, are lists with a word for each pair: the lots, their
# weights, and an order for each street.
_LISTS = const(24_000)
# Few fold a hand that beats this percentage of all pairs: about top pair.
_GOOD = const(88)
# In 1024ths, the weight left to the best hands after a check or a call, and to the worst after a call.
_TRAPPING = const(400)
_FLOATING = const(60)
# The thousandths of even a rare bettor's bets that are made with any hand.
_BLUFFS = const(100)


def has_draw(cards: list[int]) -> bool:
    return lift_draws(1, lanes(cards), bytearray(4), 1) == 1


class Ranges:
    def __init__(self, hole: list[int], board: list[int]) -> None:
        self._hole, self._board = hole, board
        arena = scenes.scratch()
        self._lots, self._weights, *self._orders = [arena[_LISTS + 2 * BATCH * at :] for at in range(6)]
        self._count = self.best = self.weak = 0

    def rank_street(self, street: int) -> None:
        """Order the unseen pairs as they stood. Sets the `best` value, and that below which one is `weak`."""
        board = self._board[: BOARD_SIZES[street]]
        simulation = Simulation(board, self._hole + self._board, False)
        count = self._count = simulation.add_anyone()
        next(simulation.deal(count, []))
        # The deck and the seed are the same on each street, and so is the order of the lots.
        self._lots[: 2 * count] = simulation.picks[: 2 * count]
        if not street:
            value_starts(count, simulation.picks, simulation.values, look_up(self._hole)[0])
        elif len(board) < 5 and not has_draw(board):
            # A good draw is played much as a pair of the board's second card is.
            second = sorted(board)[-2] & ~SUIT_MASK
            pairing = [card for card in range(second, second + 4) if card not in board]
            lift_draws(count, simulation.hands, simulation.values, value(board + pairing[:1]))
        order, spare = self._orders[street], self._weights
        for byte in range(4):
            sort_by_byte(count, byte, simulation.values, order, spare, simulation.hands)
            order, spare = spare, order
        self.best, self.weak = [
            unpack_from("<i", simulation.values, 4 * unpack_from("<H", order, 2 * place)[0])[0]
            for place in (count - 1, count // 3)
        ]

    def _good(self, order: memoryview) -> int:
        return add_up(self._count * _GOOD // 100, self._count, order, self._weights)

    def seat(self, simulation: Simulation, reads: "list[Read]") -> int:
        """Seat an opponent who made these moves. Returns the share of their range that is not good."""
        count, weights = self._count, self._weights
        fill(count, weights, _FULL_WEIGHT)
        total = count * _FULL_WEIGHT
        for street, kind, staying, raising in reads:
            order, part = self._orders[street], total // 1000
            if kind == RAISE:
                bluffing = raising * (raising + (_BLUFFS * (1000 - raising) // 1000 if street else 0)) // 1000
                # However seldom they raise, they do it with the best hundredth.
                best = max(10, 1000 * (raising - bluffing) // max(1000 - bluffing, 1))
                total -= discount(0, 1, part * (1000 - best), bluffing + 2, order, weights)
                continue
            if kind == CALL:
                folding = min(part * (1000 - staying), total - self._good(order) if street else total)
                total -= discount(0, 1, folding, _FLOATING, order, weights)
            trapping = min(part * raising * 3 // 4, total)
            total -= discount(count - 1, -1, trapping, _TRAPPING, order, weights)
        order = self._orders[street_of(self._board)]
        draw_range(_LOTS, total // _LOTS, order, weights, self._lots, simulation.room())
        simulation.add_urn(_LOTS)
        return 1000 - 1000 * self._good(order) // total
