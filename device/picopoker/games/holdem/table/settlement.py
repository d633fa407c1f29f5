"""The end of the evening: what each player has won or lost, and who pays whom."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Json
    from picopoker.games.holdem.state import Table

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


def _prizes(table: "Table", chips: list[int]) -> list[int]:
    """A tournament's results in money. Places go by chips, then by who lasted longest; equals share."""
    entry, stack = table.entry
    paid = [bought * entry // stack for bought in table.bought]
    shares = (100,) if len(chips) < 4 else (65, 35) if len(chips) < 7 else (50, 30, 20)
    standings = list(zip(chips, table.last_hand))
    order = sorted(standings, reverse=True)
    prizes = [
        sum(paid) * sum(shares[order.index(own) :][: order.count(own)]) // (100 * order.count(own))
        for own in standings
    ]
    prizes[standings.index(order[0])] += sum(paid) - sum(prizes)
    return [prize - cost for prize, cost in zip(prizes, paid)]


def reckon(table: "Table", chips: list[int]) -> "Json":
    """Real chips may have been miscounted, and then nobody pays until the count is right."""
    nets = _prizes(table, chips) if table.entry else [held - cost for held, cost in zip(chips, table.bought)]
    return {"nets": nets, "miscount": sum(nets), "transfers": [] if sum(nets) else transfers(nets)}
