"""Names, amounts and moves in the few letters that the displays have."""

from micropython import const

from picopoker.accents import unaccented
from picopoker.games.holdem.rules.betting import FOLD, MUCK, PUT, STRADDLE, STREET, read_step
from picopoker.games.holdem.rules.money import chip_units, written
from picopoker.screens import COLUMNS, spread

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.rules.money import Units
    from picopoker.games.holdem.state import Table

    # The last move of this street: its seat, words such as "raises to", and an amount or 0.
    Said = tuple[int, str, int] | None

_MILLION = const(1_000_000)
_THOUSAND = const(1000)
_LEAST_NAME = const(4)


def name_of(table: "Table", player: int, width: int = COLUMNS) -> str:
    """A name that the font cannot spell becomes the player's number."""
    name = table.players[player]
    if len(name.encode()) > len(name):
        name = unaccented(name[:width])
        if 2 * name.count("?") >= len(name):
            name = f"P{player + 1}"
    return (" " * name.startswith("#") + name)[:width]  # a line that starts with # would be large


def figure(amount: int, units: "Units", width: int = COLUMNS) -> str:
    """Where there is no room, the sign goes first, and then the last digits: 123.4M. The font has no euro."""
    sign, decimals = units
    digits = written(amount, ("", decimals))
    if len(sign.encode()) == len(sign) <= width - len(digits):
        return sign + digits
    if len(digits) <= width:
        return digits
    whole = amount // 10**decimals
    unit, letter = (_MILLION, "M") if whole >= _MILLION else (_THOUSAND, "k")
    tenths = whole % unit // (unit // 10)
    return f"{whole // unit}.{tenths}{letter}" if tenths else f"{whole // unit}{letter}"


def with_chips(table: "Table", words: str, chips: int) -> str:
    return words + figure(chips, chip_units(table), COLUMNS - len(words))


def blinds_line(table: "Table", blinds: list[int]) -> str:
    units, half = ("", chip_units(table)[1]), (COLUMNS - 1) // 2
    return figure(blinds[0], units, half) + "/" + figure(blinds[1], units, half)


def beside_name(table: "Table", player: int, text: str) -> str:
    return spread(name_of(table, player, COLUMNS - 1 - len(text)), text)


def gain(amount: int, units: "Units") -> str:
    """It leaves room for the start of a name."""
    return "+" + figure(amount, units, COLUMNS - _LEAST_NAME - len(" +"))


def last_move(hand: "Hand") -> "Said":
    step = hand.log[hand.log.rfind(" ") + 1 :]
    if not hand.moves:
        return (read_step(step)[0], "straddles", max(hand.posted)) if STRADDLE in step else None
    street, seat, chips, owed, _ = hand.moves[-1]
    if street != hand.street:
        return None
    _, kind, amount = read_step(step)
    if kind == MUCK:
        return None
    if chips > owed:
        opens = street and not [move for move in hand.moves[:-1] if move[STREET] == street and move[PUT]]
        return seat, "bets" if opens else "raises to", int(amount)
    return seat, "folds" if kind == FOLD else "calls" if chips else "checks", chips
