"""What a table announces, with the buzzer."""

from micropython import const

from picopoker.games.holdem.rules.money import chip_units
from picopoker.games.holdem.table.levels import is_break, next_blinds
from picopoker.games.holdem.table.wording import figure, last_move, name_of
from picopoker.screens import Step, large

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.rules.betting import Hand
    from picopoker.games.holdem.state import Table

CLICK = [Step(beep_ms=30, hertz=1047, hold_ms=30)]
FANFARE = [Step(beep_ms=100, hertz=hertz, hold_ms=120) for hertz in (523, 659, 784)]
VICTORY = FANFARE * 3
MISDEAL = [Step(["#MISDEAL"], ["The same blinds", "again"], beep_ms=200, hertz=440, hold_ms=1500)]
_ALL_LEDS = const(0b11111)
_ALERT_MS = const(3000)


def announcement(table: "Table", hand: "Hand") -> list[Step]:
    """Of the bot's move."""
    said = last_move(hand)
    assert said
    seat, words, chips = said
    left = [large(name_of(table, table.seats[seat])), "", "" if hand.stacks[seat] else "ALL IN"]
    right = [large(word) for word in words.upper().split() + [figure(chips, chip_units(table))] * bool(chips)]
    return [Step(left, right, beep_ms=80, hertz=880, hold_ms=100), Step(beep_ms=80, hertz=660, hold_ms=1200)]


def alert(title: str, lines: list[str]) -> list[Step]:
    """For all at the table to notice."""
    return [Step(["#" + title], lines, _ALL_LEDS, beep_ms=400, hertz=330, hold_ms=_ALERT_MS)]


def rewind(table: "Table", is_undo: bool) -> list[Step]:
    bot = name_of(table, table.bot) if table.bot >= 0 else "the board"
    return alert(
        "UNDO" if is_undo else "NEW CARD", ["behind a move by", bot, "", "The history", "will say so"]
    )


def new_level(table: "Table") -> list[Step]:
    left, when = (
        (["#BREAK"], "Then the blinds") if is_break(table) else (["#BLINDS", "#UP"], "From next hand")
    )
    right = [when] + [large(str(chips)) for chips in next_blinds(table)[:2]]
    low = Step(left, right, beep_ms=300, hertz=660, hold_ms=450)
    return [low, Step(left, right, _ALL_LEDS, beep_ms=300, hertz=880, hold_ms=450)] * 3
