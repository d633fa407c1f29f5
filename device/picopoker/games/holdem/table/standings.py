"""Who is out of a tournament, and in which place.

A player's exit is three numbers, and the later or larger places higher: the hand's number, the moment within
that hand, and what tells apart those of one moment. A player who is still in has an empty one.
"""

from micropython import const

from picopoker.games.holdem.state import LEFT, NOBODY

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

_DURING_THE_HAND = const(0)
_AT_THE_SHOWDOWN = const(1)  # the chips with which they began the hand tell these apart
_AFTER_THE_HAND = const(2)


def exits(table: "Table", chips: list[int]) -> list[list[int]]:
    """The table's own, with those of the players who have just lost their chips."""
    found, is_at_stake = [], table.betting and not (table.result or table.ended)
    for player, known in enumerate(table.exits):
        is_seated = player in table.seats
        if table.status[player] != LEFT and (chips[player] > 0 or (is_seated and is_at_stake)):
            known = []
        elif not known:
            stack = table.starting_stacks[table.seats.index(player)] if is_seated else 0
            known = [table.last_hand[player], _AT_THE_SHOWDOWN, stack]
        found.append(known)
    return found


def put_out(table: "Table", chips: list[int], player: int) -> None:
    """As of this moment, unless they are out already."""
    table.exits = exits(table, chips)
    moment = [table.number, _AFTER_THE_HAND if table.result and table.betting else _DURING_THE_HAND]
    earlier = [known[-1] for known in table.exits if known[:-1] == moment]
    table.exits[player] = table.exits[player] or moment + [max(earlier + [0]) + 1]


def winner(table: "Table", chips: list[int]) -> int:
    """The only player who is left, or NOBODY."""
    if not table.entry or (table.betting and not (table.result or table.ended)):
        return NOBODY
    found = exits(table, chips)
    return found.index([]) if found.count([]) == 1 else NOBODY


def places(table: "Table", chips: list[int]) -> list[int]:
    """By player, from 1. Those who are still in go by their chips. Equals have the best of their places."""
    merits = [(0, known) if known else (1, [held]) for known, held in zip(exits(table, chips), chips)]
    best_first = sorted(merits, reverse=True)
    return [1 + best_first.index(merit) for merit in merits]
