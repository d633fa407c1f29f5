"""The end of the evening: what each player has won or lost, and who pays whom."""

from micropython import const

from picopoker.games.holdem.table import standings
from picopoker.games.holdem.table.hand import holdings, replay
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Placing, Table

_LARGEST_GROUP = const(4)


def _balanced(nets: list[int], among: list[int], size: int, total: int) -> list[int] | None:
    """So many players whose results add up to `total`."""
    for at, player in enumerate(among):
        if size == 1:
            if nets[player] == total:
                return [player]
        elif rest := _balanced(nets, among[at + 1 :], size - 1, total - nets[player]):
            return [player] + rest
    return None


def transfers(nets: list[int]) -> list[list[int]]:
    """Payer, payee and amount. Each group that can settle among itself saves a transfer."""
    nets, among = list(nets), [player for player, net in enumerate(nets) if net]
    found, size = [], 2
    while among:
        group = _balanced(nets, among, size, 0) if size <= min(_LARGEST_GROUP, len(among) // 2) else among
        if not group:
            size += 1
            continue
        among = [player for player in among if player not in group]
        while owing := sorted([(nets[player], player) for player in group if nets[player]]):
            (debt, payer), (credit, payee) = owing[0], owing[-1]
            amount = min(-debt, credit)
            nets[payer] += amount
            nets[payee] -= amount
            found.append([payer, payee, amount])
    return found


def _prizes(table: "Table", places: list[int]) -> list[int]:
    """Equals share those of the places that they fill, and the winner has what does not divide."""
    pool, count = sum(table.paid), len(places)
    shares = table.prizes or ([100] if count < 4 else [65, 35] if count < 7 else [50, 30, 20])
    prizes = []
    for place in places:
        equals = places.count(place)
        prizes.append(pool * sum(shares[place - 1 :][:equals]) // (100 * equals))
    prizes[places.index(1)] += pool - sum(prizes)
    return prizes


class Settlement:
    """Of a table that has ended. Its lists are by player.

    Real chips may have been miscounted, and then nobody pays until the count is right.
    """

    def __init__(self, table: "Table") -> None:
        chips = holdings(table, replay(table))
        self.miscount = sum(chips) - sum(table.bought)
        self.prizes: list[int] = []
        if table.entry:
            self.places = standings.places(table, chips)
            self.prizes = _prizes(table, self.places)
            self.nets = [prize - paid for prize, paid in zip(self.prizes, table.paid)]
            if table.chips_withdrawn:
                self.miscount = max(0, self.miscount)
        else:
            self.nets = [held - bought for held, bought in zip(chips, table.bought)]
            best_first = sorted(self.nets, reverse=True)
            self.places = [1 + best_first.index(net) for net in self.nets]
        self.results: list[Placing] = [
            {"player": table.players[player], "place": self.places[player], "net": self.nets[player]}
            for player in sorted_by(range(len(chips)), lambda player: self.places[player])
        ]
