"""Players come, buy chips and go. A change takes effect from the next hand."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem.evening.requests import player_called, player_in
from picopoker.games.holdem.rules.money import MAX_CHIPS, checked, chip_units, money_units, written
from picopoker.games.holdem.rules.requests import number
from picopoker.games.holdem.state import LEFT, NOBODY, PLAYING
from picopoker.games.holdem.table import standings
from picopoker.games.holdem.table.hand import holdings, replay

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

MAX_SEATED = const(9)
_MAX_PLAYERS = const(12)  # with those who have left


def buy(table: "Table", player: int, chips: int, price: int = 0) -> None:
    """Only a tournament's chips have a `price`."""
    if sum(table.bought) + chips > MAX_CHIPS or sum(table.paid) + price > MAX_CHIPS:
        raise InputError("A table holds at most " + written(MAX_CHIPS, chip_units(table)), "too_many_chips")
    table.chips[player] += chips
    table.bought[player] += chips
    table.paid[player] += price
    table.exits[player] = []
    table.counted = [other for other in table.counted if other != player]


def require_present(table: "Table", player: int) -> None:
    """Chips for one who has left a tournament would be given up at once."""
    if table.entry and table.status[player] == LEFT:
        name = table.players[player]
        raise InputError(f"{name} has left the tournament, and must join again", "left", name=name)


def buy_in(table: "Table", player: int, given: object, what: str, least: int = 1) -> None:
    """With no amount `given`, it is the table's usual one. A tournament sells no other."""
    require_present(table, player)
    chips = table.buy_in if given is None else number(given)
    if not table.entry:
        buy(table, player, checked(chips, what, chip_units(table), least))
    elif chips == table.buy_in:
        buy(table, player, chips, table.entry[0])
    else:
        price = written(table.entry[0], money_units(table))
        raise InputError(
            f"{what} in this tournament is {table.buy_in} chips, for {price}",
            least=table.buy_in,
            most=table.buy_in,
        )


def add_on(table: "Table", player: int) -> None:
    name = table.players[player]
    if not table.entry:
        raise InputError("Only a tournament has add-ons. Rebuy instead", "no_clock")
    require_present(table, player)
    if player in table.added_on or standings.exits(table, holdings(table, replay(table)))[player]:
        raise InputError(f"An add-on is once for each player who is still in, so not for {name}", name=name)
    price, chips = table.add_on
    buy(table, player, chips, price)
    table.added_on.append(player)


def set_status(table: "Table", player: int, status: str) -> None:
    if status == LEFT and table.entry:
        standings.put_out(table, holdings(table, replay(table)), player)
    table.status[player] = status
    if len(table.status) - table.status.count(LEFT) > MAX_SEATED or len(table.status) > _MAX_PLAYERS:
        raise InputError(
            f"A table seats {MAX_SEATED}, and an evening takes {_MAX_PLAYERS} in all", "table_full"
        )


def seat(table: "Table", name: str, after: object = None) -> int:
    """On the left of the player named `after`. Someone who comes back keeps their place and their chips."""
    player = player_called(table, name)
    if player == NOBODY:
        player = len(table.players)
        table.order.insert(
            player if after is None else table.order.index(player_in(table, after)) + 1, player
        )
        table.players.append(name)
        table.status.append(PLAYING)
        table.exits.append([])
        for column in (table.chips, table.bought, table.paid, table.last_hand):
            column.append(0)
    elif table.status[player] != LEFT:
        raise InputError(f"Two players cannot both be called {name}", "same_name", name=name)
    set_status(table, player, PLAYING)
    return player


def join(table: "Table", name: str, amount: object, after: object) -> None:
    is_back = player_called(table, name) != NOBODY and not table.entry
    buy_in(
        table,
        seat(table, name, after),
        0 if is_back and amount is None else amount,
        "A stack",
        0 if is_back else 1,
    )


def set_bot(table: "Table", name: object, is_easy: bool) -> None:
    if name is not None and not table.betting:
        raise InputError("The board can only play where it keeps the bets", "no_betting")
    bot = NOBODY if name is None else player_in(table, name)
    if bot != table.bot:
        table.bot_cards = []
    table.bot, table.easy = bot, is_easy
