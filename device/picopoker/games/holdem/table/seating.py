"""Seats a table, and changes it. A change to a player takes effect from the next hand."""

from micropython import const

from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.rules.betting import within
from picopoker.games.holdem.state import LEFT, NOBODY, PLAYING, SITTING_OUT, Table
from picopoker.games.holdem.table.hand import begin
from picopoker.games.holdem.table.requests import MAX_SEATED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.table.requests import Move

_MAX_PLAYERS = const(12)  # with those who have left
_MAX_CHIPS = const(20_000_000)


def _player_called(table: Table, name: str) -> int:
    known = [player.lower() for player in table.players]
    return known.index(name.lower()) if name.lower() in known else NOBODY


def _find(table: Table, name: str) -> int:
    player = _player_called(table, name)
    if player == NOBODY:
        raise InputError(f"Nobody here is called {name}", "no_such_player", name=name)
    return player


def _buy(table: Table, player: int, chips: int) -> None:
    if sum(table.bought) + chips > _MAX_CHIPS:
        raise InputError(f"A table holds at most ${_MAX_CHIPS}", "too_many_chips")
    table.chips[player] += chips
    table.bought[player] += chips


def _set_status(table: Table, player: int, status: str) -> None:
    table.status[player] = status
    if len(table.status) - table.status.count(LEFT) > MAX_SEATED or len(table.status) > _MAX_PLAYERS:
        raise InputError(
            f"A table seats {MAX_SEATED}, and an evening takes {_MAX_PLAYERS} in all", "table_full"
        )


def _join(table: Table, name: str, chips: int, after: str) -> None:
    """Someone who comes back keeps their place and their chips."""
    player = _player_called(table, name)
    if player == NOBODY:
        player = len(table.players)
        table.order.insert(table.order.index(_find(table, after)) + 1 if after else player, player)
        table.players.append(name)
        table.status.append(PLAYING)
        for column in (table.chips, table.bought, table.last_hand):
            column.append(0)
    elif table.status[player] != LEFT:
        raise InputError(f"Two players cannot both be called {name}", "same_name", name=name)
    _set_status(table, player, PLAYING)
    _buy(table, player, within(chips, "A stack", 0 if table.bought[player] else 1))


def _set_bot(table: Table, move: "Move") -> None:
    if move.bot and not table.betting:
        raise InputError("The board can only play where it keeps the bets", "no_betting")
    bot = _find(table, move.bot) if move.bot else NOBODY
    if bot != table.bot:
        table.bot_cards = []
    table.bot, table.easy = bot, move.is_on


def new_table(move: "Move") -> Table:
    table = Table()
    table.betting, table.base_blinds = move.betting, move.blinds
    for name, stack in zip(move.players, move.stacks):
        _join(table, name, stack, "")
    _set_bot(table, move)
    if move.minutes:
        table.minutes, table.entry = move.minutes, [move.entry, move.stacks[0]]
        table.clock = clock.started(1, 60 * move.minutes)
    begin(table, table.chips, len(move.players) - 2)  # so the last that was named has the button
    return table


def _change_player(table: Table, player: int, move: "Move") -> None:
    if move.action == "rebuy":
        _buy(table, player, within(move.amount, "A rebuy", 1))
    elif move.action == "count":
        if table.betting:
            raise InputError("The board has counted the chips itself", "betting")
        table.chips[player] = within(move.amount, "A count", 0, _MAX_CHIPS)
    else:
        _set_status(table, player, LEFT if move.action == "leave" else SITTING_OUT if move.is_on else PLAYING)


def change(table: Table, move: "Move") -> None:
    if move.action == "join":
        _join(table, move.player, move.amount, move.after)
    elif move.action == "own":
        _set_bot(table, move)
    elif move.action == "blinds":
        table.base_blinds = move.blinds
    elif move.action == "end":
        table.ended, table.clock = True, table.clock and clock.paused(table.clock)
    elif move.action == "clock":
        if not table.clock:
            raise InputError("Only a tournament has a clock", "no_clock")
        now = clock.paused(
            clock.ticked(table.clock, table.minutes) if clock.is_due(table.clock) else table.clock
        )
        table.clock = clock.started(now["level"], now["left"]) if move.is_on else now
    else:
        _change_player(table, _find(table, move.player), move)
