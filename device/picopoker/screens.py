"""What a game asks of the displays, the LEDs and the buzzer.

A screen is up to six lines of 16 characters. A line that starts with "#" is double size, and counts twice.
"""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    Steps = Iterable["Step"]

COLUMNS = const(16)
ROWS = const(6)
# The buttons.
LEFT = const(0)
RIGHT = const(1)


class Screens:
    """The board at rest. Bit 0 of `leds` is the leftmost."""

    def __init__(self, left: list[str], right: list[str], leds: int = 0) -> None:
        self.left, self.right, self.leds = left, right, leds


class Step:
    """One moment of a show. A side that is None stays as it is, and `hold_ms` includes the beep."""

    def __init__(
        self,
        left: list[str] | None = None,
        right: list[str] | None = None,
        leds: int = 0,
        beep_ms: int = 0,
        hertz: int = 0,
        hold_ms: int = 0,
    ) -> None:
        self.left, self.right, self.leds = left, right, leds
        self.beep_ms, self.hertz, self.hold_ms = beep_ms, hertz, hold_ms


def large(text: str) -> str:
    """A line in double size, if it fits."""
    return "#" + text if len(text) <= COLUMNS // 2 else text


def wrap(text: str) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + 1 + len(word) <= COLUMNS:
            lines[-1] += " " + word
        else:
            lines += [word[start : start + COLUMNS] for start in range(0, len(word), COLUMNS)]
    return lines[1:]


def cut_short(lines: list[str], rows: int) -> list[str]:
    """If there are more lines than rows, the last row says so."""
    return lines if len(lines) <= rows else lines[: rows - 1] + ["More: see phone"]


def message(title: str, text: str, hold_ms: int) -> Step:
    """The title is on the left, with as much of the text as the right cannot hold."""
    lines = wrap(text)
    spill = min(ROWS - 2, max(0, len(lines) - ROWS))
    return Step(["#" + title] + lines[:spill], lines[spill:], hold_ms=hold_ms)


def hand_screen(hand: str, cards: list[str]) -> list[str]:
    """A scored hand's name, on one or two large lines, above its cards."""
    title = hand.upper()
    words = [title] if len(title) <= COLUMNS // 2 else title.split(" ", 1)
    return [large(word) for word in words] + ["", " ".join(cards)]


def plain(line: str) -> str:
    """The line in ordinary size."""
    return line.lstrip("#")


def spread(left: str, right: str) -> str:
    """A line with one text at each end."""
    return left + " " * (COLUMNS - len(left) - len(right)) + right
