"""Seats a new table, from the arguments of the action "table"."""

from micropython import const

from picopoker.accents import codes
from picopoker.errors import InputError
from picopoker.games.holdem import clock
from picopoker.games.holdem.evening import seating
from picopoker.games.holdem.evening.names import is_printable, tidy_name
from picopoker.games.holdem.evening.requests import blinds_in, date_in
from picopoker.games.holdem.rules.betting import within
from picopoker.games.holdem.rules.money import PLAIN, checked, chip_units, money_units
from picopoker.games.holdem.rules.requests import number
from picopoker.games.holdem.state import Table
from picopoker.games.holdem.table import levels
from picopoker.games.holdem.table.hand import begin

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games import Arguments
    from picopoker.games.holdem.state import State

_MAX_MINUTES = const(240)
_USUAL_MINUTES = const(15)
_MOST_LEVELS = const(30)
_LONGEST_SIGN = const(3)
_NOT_IN_A_SIGN = const(b"0123456789 .,=+-@#'\"")  # these would pass for part of an amount, or for a formula


def _currency(given: object) -> str:
    if isinstance(given, str) and len(given) <= _LONGEST_SIGN:
        signs = codes(given)
        if all(map(is_printable, signs)) and not set(signs) & set(_NOT_IN_A_SIGN):
            return given
    raise InputError(f"The currency is a sign of up to {_LONGEST_SIGN} characters, such as $ or kr, or empty")


def _minutes(given: object) -> int:
    return within(number(given), "A level's minutes", 1, _MAX_MINUTES)


def _level(given: object, minutes: int) -> list[int]:
    """As `table/levels.py` has it."""
    if isinstance(given, (list, tuple)) and len(given) in (2, 3, 4):
        given = dict(zip(("ante", "minutes"), given[2:]), blinds=given[:2])
    if not isinstance(given, dict) or ("blinds" in given) == bool(given.get("break")):
        raise InputError('Give its "blinds", or "break": true')
    blinds = blinds_in(given, PLAIN) if "blinds" in given else [0, 0, 0]
    return blinds + [_minutes(given.get("minutes", minutes))]


def _levels(given: object, minutes: int) -> list[list[int]]:
    if not isinstance(given, (list, tuple)) or not 1 <= len(given) <= _MOST_LEVELS:
        raise InputError(f"The levels are a list of 1 to {_MOST_LEVELS}, breaks included", "bad_levels")
    rows = []
    for place, level in enumerate(given):
        try:
            rows.append(_level(level, minutes))
        except InputError as refusal:
            raise InputError(f"Row {place + 1} of the levels: {refusal}", "bad_levels")
    if not (rows[0][1] and rows[-1][1]):
        raise InputError("The levels cannot start or end with a break", "bad_levels")
    return rows


def _prizes(given: object, players: int) -> list[int]:
    shares = [number(share) for share in given] if isinstance(given, (list, tuple)) else []
    if sum(shares) != 100 or min(shares) < 1 or shares != sorted(shares, reverse=True):
        raise InputError("The prizes are whole percentages, largest first, that add up to 100", "bad_prizes")
    if len(shares) > players:
        raise InputError(f"There are {len(shares)} prizes for {players} players", "bad_prizes")
    return shares


def _set_tournament(table: Table, arguments: "Arguments", players: int) -> None:
    units, minutes = money_units(table), arguments.get("minutes")
    table.minutes = first_minutes = _USUAL_MINUTES if minutes is None else _minutes(minutes)
    table.entry = table.add_on = [
        checked(number(arguments.get("entry", table.buy_in)), "The entry", units, 0),
        table.buy_in,
    ]
    if (add_on := arguments.get("add_on")) is not None:
        if not isinstance(add_on, (list, tuple)) or len(add_on) != 2:
            raise InputError("Give the add-on as its price and its chips, such as [10, 2000]")
        price, chips = map(number, add_on)
        table.add_on = [
            checked(price, "The add-on's price", units, 0),
            checked(chips, "The add-on's chips", PLAIN, 1),
        ]
    if arguments.get("prizes") is not None:
        table.prizes = _prizes(arguments["prizes"], players)
    if arguments.get("levels") is not None:
        rows = _levels(arguments["levels"], table.minutes)
        table.levels, first_minutes = [part for level in rows for part in level], rows[0][-1]
    table.clock = clock.started(1, 60 * first_minutes)


def _set_blinds(table: Table, arguments: "Arguments") -> None:
    """`big_blind_ante` is its amount, or true. Where no ante is given at all, it is one big blind."""
    table.base_blinds, given = blinds_in(arguments, chip_units(table)), arguments.get("big_blind_ante")
    if given is True and "ante" not in arguments:
        table.base_blinds[2] = table.base_blinds[1]
    elif not (given is None or isinstance(given, bool)):
        ante = checked(number(given), "The big blind's ante", chip_units(table), 0)
        if ante and table.base_blinds[2]:
            raise InputError("Give an ante or a big blind's ante, not both")
        table.base_blinds[2] += ante
    table.big_blind_ante = bool(given)
    if given:
        levels.default_to_big_blind_antes(table)


def new_table(before: "State", arguments: "Arguments") -> Table:
    table, names, stacks = Table(), arguments.get("players"), arguments.get("stacks")
    if not isinstance(names, (list, tuple)) or not 2 <= len(names) <= seating.MAX_SEATED:
        raise InputError(f"A table takes a list of 2 to {seating.MAX_SEATED} names", "table_size")
    if not isinstance(stacks, (list, tuple)):
        stacks = [stacks] * len(names)
    if len(stacks) != len(names):
        raise InputError(f"Give one stack for everyone, or one for each of the {len(names)} players")
    table.currency, table.decimals = (
        _currency(arguments.get("currency", "$")),
        number(arguments.get("decimals", 0)),
    )
    if table.decimals not in (0, 2):
        raise InputError("The decimals are 0, or 2 if amounts are hundredths")
    table.betting, table.date = arguments.get("betting") is not False, date_in(arguments)
    is_tournament = arguments.get("minutes") is not None or arguments.get("levels") is not None
    if not is_tournament and arguments.get("prizes") is not None:
        raise InputError("Only a tournament has prizes. Give it minutes or levels", "bad_prizes")
    chips = [
        checked(number(stack), "A stack", PLAIN if is_tournament else money_units(table), 1)
        for stack in stacks
    ]
    table.buy_in = sorted(chips)[len(chips) // 2]
    if is_tournament:
        _set_tournament(table, arguments, len(names))
    _set_blinds(table, arguments)
    for name, stack in zip(names, chips):
        seating.buy(
            table, seating.seat(table, tidy_name(name)), stack, table.entry[0] if is_tournament else 0
        )
    seating.set_bot(table, arguments.get("own"), bool(arguments.get("easy")))
    if isinstance(before, Table) and not before.ended:
        raise InputError("A table is in play. End its evening first, so that it is kept", "not_ended")
    begin(table, table.chips, 0 if len(names) > 2 else 1)  # so the last that was named has the button
    return table
