"""Puts right what Undo no longer reaches. Each mend is an entry that stays in view, and the books balance."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.evening import seating
from picopoker.games.holdem.evening.requests import player_in
from picopoker.games.holdem.rules.betting import within
from picopoker.games.holdem.rules.money import MAX_CHIPS, checked, chip_units
from picopoker.games.holdem.rules.requests import number
from picopoker.games.holdem.state import NOBODY
from picopoker.games.holdem.table import shows, standings
from picopoker.games.holdem.table.hand import holdings, replay
from picopoker.games.holdem.table.wording import name_of, with_chips

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.state import Table
    from picopoker.screens import Step

_MOST_MENDS = const(30)


def note(table: "Table", giver: int, taker: int, chips: int) -> None:
    table.mends.append([table.number, giver, taker, chips])


def _move_chips(table: "Table", giver: int, taker: int, given: object) -> int:
    """A tournament's chips are not money, so nobody can owe them."""
    if giver == taker:
        raise InputError("Name two different players", "no_such_player")
    if table.entry and not table.betting:
        raise InputError("Move the real chips, or name the place that is wrong", "no_betting")
    seating.require_present(table, taker)
    most = holdings(table, replay(table))[giver] if table.entry else sum(table.bought)
    chips = checked(number(given), "The amount", chip_units(table), 1, most)
    if table.betting:
        table.chips[giver] -= chips
        table.chips[taker] += chips
        table.exits[taker] = []
    else:  # the chips stay where they are, so one has bought them for the other
        table.bought[giver] += chips
        table.bought[taker] -= chips
    return chips


def _change_bought(table: "Table", player: int, chips: int, price: int = 0) -> None:
    """Real chips that have been counted stay so."""
    if table.betting or player not in table.counted:
        table.chips[player] += chips if table.betting else max(chips, 1 - table.chips[player])
    table.bought[player] += chips
    table.paid[player] += price


def _correct_total(table: "Table", player: int, given: object) -> int:
    most = MAX_CHIPS - sum(table.bought) + table.bought[player]
    change = checked(number(given), "What was bought", chip_units(table), 0, most) - table.bought[player]
    if not change:
        raise InputError("The books say that already")
    _change_bought(table, player, change)
    return change


def _correct_purchases(table: "Table", player: int, arguments: "Arguments") -> int:
    """In a tournament: one that was never made, or one that was never entered."""
    is_missed = "missed" in arguments
    kind, name = arguments.get("missed" if is_missed else "take_back"), table.players[player]
    if kind not in ("rebuy", "add_on"):
        raise InputError('In a tournament, give "to", or "take_back" or "missed" as "rebuy" or "add_on"')
    price, chips = table.entry if kind == "rebuy" else table.add_on
    has_add_on = player in table.added_on
    if kind == "add_on":
        if has_add_on == is_missed:
            raise InputError(f"{name} has had {'an' if has_add_on else 'no'} add-on", name=name)
        table.added_on = [other for other in table.added_on if other != player] + [player] * is_missed
    elif not is_missed and table.paid[player] < 2 * price + has_add_on * table.add_on[0]:
        raise InputError(f"{name} has had no rebuy", name=name)
    if not is_missed:
        price, chips = -price, -chips
    checked(sum(table.bought) + chips, "The table's chips", chip_units(table), 1)
    _change_bought(table, player, chips, price)
    return chips


def mend(table: "Table", player: int, arguments: "Arguments") -> "list[Step]":
    if len(table.mends) >= _MOST_MENDS:
        raise InputError(f"An evening takes {_MOST_MENDS} mends", "too_many_mends")
    if arguments.get("to") is not None:
        giver, taker = player, player_in(table, arguments["to"])
        chips = _move_chips(table, giver, taker, arguments.get("amount"))
    else:
        if table.entry:
            chips = _correct_purchases(table, player, arguments)
        else:
            chips = _correct_total(table, player, arguments.get("bought"))
        giver, taker = (player, NOBODY) if chips < 0 else (NOBODY, player)
    note(table, giver, taker, abs(chips))
    giving, taking = ["the bank" if one == NOBODY else name_of(table, one) for one in (giver, taker)]
    return shows.alert("MENDED", [with_chips(table, "", abs(chips)), "from", giving, "to", taking])


def set_place(table: "Table", player: int, place: int) -> None:
    """Among those who are out of a tournament that has ended. The others keep their order."""
    if not (table.entry and table.ended):
        raise InputError("Places are named once a tournament has ended", "not_ended")
    chips, name = holdings(table, replay(table)), table.players[player]
    exits = standings.exits(table, chips)
    if not exits[player]:
        raise InputError(f"{name} still has chips, which decide their place", name=name)
    first = 1 + exits.count([])
    above = within(place, "The place", first, len(exits)) - first
    others = sorted([known for other, known in enumerate(exits) if known and other != player], reverse=True)
    # Each new exit is only a rank. The others have the even ones, so that the player fits between two.
    table.exits = [[0, 0, -2 * others.index(known)] if known in others else [] for known in exits]
    table.exits[player] = [0, 0, 1 - 2 * above]
    if standings.places(table, chips)[player] != place:
        raise InputError("The place above that one is shared. Name it first")
