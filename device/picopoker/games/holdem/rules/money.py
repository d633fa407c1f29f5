"""Amounts are whole numbers. This writes them as the players know them."""

from micropython import const

from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Table

    # A currency's sign, and the number of decimals.
    Units = tuple[str, int]

MAX_CHIPS = const(1_000_000_000)  # at a table. MicroPython's small integers end at 2**30
DOLLARS = ("$", 0)
PLAIN = ("", 0)
_HUNDREDTHS = const(100)


def money_units(table: "Table") -> "Units":
    return table.currency, table.decimals


def chip_units(table: "Table") -> "Units":
    return PLAIN if table.entry else money_units(table)


def written(amount: int, units: "Units") -> str:
    sign, decimals = units
    if not decimals:
        return f"{sign}{amount}"
    whole, hundredths = divmod(abs(amount), _HUNDREDTHS)
    return f"{sign}{'-' * (amount < 0)}{whole}.{hundredths:02}"


def checked(amount: int, what: str, units: "Units", least: int, most: int = MAX_CHIPS) -> int:
    if not least <= amount <= most:
        decimals = units[1]
        limits = written(least, ("", decimals)) + " to " + written(most, ("", decimals))
        kind = "a whole number of hundredths," if decimals else "a whole number"
        raise InputError(f"{what} must be {kind} from {limits}", least=least, most=most)
    return amount
