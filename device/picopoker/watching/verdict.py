"""What a game makes of the cards at rest."""

from micropython import const

from picopoker.screens import ROWS, Screens, spread

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.watch import Move
    from picopoker.watching.sighting import Card


class Verdict:
    """A game fills it in. As it starts out, the cards mean nothing, and the displays are the game's."""

    def __init__(self) -> None:
        self.wants_frames = True
        self.is_hidden = False  # whether the page must not show the picture
        self.about: list[Card] = []  # the cards that it rests on. They must be clear, and a move spends them
        self.move: Move | None = None  # to be made at once
        self.may_grow = False  # whether that move should wait a moment, as more cards may come
        self.line = ""  # for the page
        self.screens: Screens | None = None
        self.moves: list[Move | None] = [None, None]
        self.labels = ["", ""]
        self.guarded: list[int] = []
        self.asks = False

    def show(self, left: list[str], right: list[str], leds: int = 0) -> None:
        """Leave the right screen's last row for the buttons' labels."""
        self.screens = Screens(left, right, leds)

    def offer(self, button: int, label: str, move: "Move", is_guarded: bool = True) -> None:
        """A guarded button waits while the table moves, and counts only if the offer is then the same."""
        self.moves[button], self.labels[button] = move, label
        if is_guarded:
            self.guarded.append(button)

    def labelled_screens(self) -> Screens | None:
        screens, (left, right) = self.screens, self.labels
        if not (screens and (left or right)):
            return screens
        labels = spread(left and "<" + left, right and right + ">")
        return Screens(screens.left, _fitted(screens.right) + [labels], screens.leds)


def _fitted(lines: "Sequence[str]") -> list[str]:
    """To fill all rows but the last."""
    fitted, free = [], ROWS - 1
    for line in lines:
        rows = 1 + line.startswith("#")
        if rows <= free:
            fitted.append(line)
            free -= rows
    return fitted + [""] * free
