"""Deals the unknown cards many times over, in the arena, and counts who wins.

`kernels.py` says what lanes, urns, lots and grips are.
"""

from array import array
from struct import pack_into

from micropython import const

from picopoker.games.holdem.odds.evaluator import lanes, unseen
from picopoker.games.holdem.odds.kernels import (
    FIRST_URN,
    HEADER,
    SECOND_CARD_SHIFT,
    deal_hands,
    list_pairs,
    rank_hands,
    tally_pots,
)
from picopoker.runtime import scenes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

# Every pair that is unseen on the flop, rounded up. So many hands take the board about 3 ms.
BATCH = const(1082)
_URN_HEADER_BYTES = const(4)
# Where each list starts in the arena. A hand takes 8 bytes, its value 4 and its lot 2.
_VALUES = const(8 * BATCH)
_PICKS = const(12 * BATCH)
_URNS = const(14 * BATCH)
# Where a tally has the sum of the pots, and the first seat's winnings.
TOTAL = const(1)
WON = const(4)
_TALLIED_A_SEAT = const(4)
_BATCHES_A_STEP = const(6)
_SEED = const(20_260_101)
_WHOLE_POT = const(2520)  # Any number of winners up to ten divides it.


def new_tally(terms: list[tuple[int, int]]) -> "array[int]":
    """For each seat: the least grip with which it stays, and what it then adds to the pot."""
    tally = array("i", (len(terms), 0))
    for grip, adds in terms:
        tally.extend(array("i", (grip, adds, 0, 0)))
    return tally


class Simulation:
    """Deals to `board` and to the seats added since, from a deck without the `seen` cards.

    With `to_river` false the board stays as it is. All simulations share the arena, so only the newest works.
    """

    def __init__(self, board: list[int], seen: list[int], to_river: bool = True) -> None:
        arena = scenes.scratch()
        self.hands, self.values, self.picks = arena, arena[_VALUES:], arena[_PICKS:]
        self._urns = arena[_URNS:]
        self._urns[:FIRST_URN] = bytes(FIRST_URN)
        self._end = FIRST_URN
        self._board = bytes(lanes(board))
        self._deck = unseen(seen)
        self._seats = -1  # The first urn is the board's.
        self._draws = 5 - len(board) if to_river else 0
        self._size = 2 + len(board) + self._draws
        if self._draws == 2:
            self._draws = 1
            self.runouts = self.add_anyone()
        else:
            self.runouts = self._add(
                [card | card << SECOND_CARD_SHIFT for card in self._deck] if self._draws else []
            )

    def room(self) -> memoryview:
        """Where the next urn's lots go."""
        return self._urns[self._end + _URN_HEADER_BYTES :]

    def add_urn(self, count: int) -> int:
        """Seat a player who holds one of the `count` lots that were written to `room()`."""
        pack_into("<HH", self._urns, self._end, count, 0)
        self._end += _URN_HEADER_BYTES + 2 * count
        self._seats += 1
        return count

    def _add(self, lots: list[int]) -> int:
        self.room()[: 2 * len(lots)] = bytes(array("H", lots))
        return self.add_urn(len(lots))

    def add_pair(self, hole: list[int]) -> None:
        self._add([hole[0] | hole[1] << SECOND_CARD_SHIFT])

    def add_anyone(self) -> int:
        """Seat a player with any two cards. Returns how many pairs that is."""
        return self.add_urn(list_pairs(len(self._deck), self._deck, self.room()))

    def deal(self, deals: int, tallies: "list[array[int]]") -> "Iterator[None]":
        """Deal so many times, and pay each deal into every tally. The last batch stays in the arena."""
        pack_into(HEADER, self._urns, 0, self._board, _SEED, self._seats, self._draws)
        batches = 0
        while deals:
            count = min(deals, BATCH // self._seats)
            deals -= count
            deal_hands(count, self._urns, self.hands, self.picks)
            rank_hands(count * self._seats, self._size, self.hands, self.values)
            for tally in tallies:
                tally_pots(count, self.values, self.picks, tally)
            batches += 1
            if not deals or not batches % _BATCHES_A_STEP:
                yield None

    def shares(self, deals: int) -> "Iterator[list[int]]":
        """Yield each seat's share of the pots so far, in thousandths, with nobody folding."""
        tally = new_tally([(0, _WHOLE_POT)] + [(0, 0)] * (self._seats - 1))
        for _ in self.deal(deals, [tally]):
            yield [
                (2000 * tally[at] // tally[TOTAL] + 1) // 2 for at in range(WON, len(tally), _TALLIED_A_SEAT)
            ]
