"""The games as the board hosts them: one `Game` class a module, only the chosen one in RAM."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Screens = tuple[list[str], list[str]]
    # Left and right display (None: unchanged), LED bits, beep ms, tone Hz, hold ms.
    Step = tuple[list[str] | None, list[str] | None, int, int, int, int]


def large(text: str) -> str:
    """A display line in double size, if it fits."""
    return "#" + text if len(text) <= 8 else text


def hand_screen(hand: "dict[str, Any]") -> list[str]:
    """A scored hand's name, on one or two large lines, above its cards."""
    title = hand["hand"].upper().replace("OF A ", "OF_A_")
    words = [title] if len(title) <= 8 else title.split()
    lines = [large(word.replace("_", " ")) for word in words]
    return lines + ["", " ".join(hand["cards"])]
