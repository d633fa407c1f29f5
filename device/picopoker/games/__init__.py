"""A game is a folder here, whose `game.py` has a `Game`. docs/development.md shows how to add one."""

import os

from micropython import const

from picopoker import resource

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Protocol

    from picopoker.screens import Screens, Steps
    from picopoker.storage.records import Saved
    from picopoker.watching.sighting import Sighting
    from picopoker.watching.verdict import Verdict

    # What a request gave, unchecked. A game checks it once, and passes on only what has types.
    Arguments = Mapping[str, object]
    # What is about to be written as JSON, and is not read again.
    Json = Mapping[str, object]
else:
    Protocol = object

DEFAULT = const("classic")


def names() -> list[str]:
    folders = [name for name in os.listdir(resource("games")) if name.isalpha() and name != DEFAULT]
    return [DEFAULT] + sorted(folders)


class Game(Protocol):
    """What the board asks of a game.

    This class, the game's "front", stays in the heap, so its rules go in scenes.

    A move that raises InputError must have changed nothing. After any other error the game is made anew
    from its last `save`, and after a MemoryError the move is then tried once more.
    """

    VERSION: int = 1  # of its saves. A file with a higher one is left alone
    DURABLE: bool = True  # False keeps its saves in RAM, which spares the flash and the time
    warning: str | None = None  # a move may set it, for the board's notices. "" withdraws the last

    def __init__(self, saved: "Saved | None") -> None:
        """Migrate a save of any version up to VERSION. If it is damaged, raise ValueError."""

    def save(self) -> "Json":
        """Everything that matters, in named fields, with "version"."""

    def view(self) -> "Json":
        """What the page shows. Asked once after each move."""

    def screens(self) -> "Screens":
        """What the board shows at rest. Asked every second, so it enters no scene."""

    async def act(self, action: str, arguments: "Arguments") -> "Steps":
        """Make a move, and return its show. Long work awaits often, so that the server goes on."""

    async def press(self, button: int) -> "Steps":
        """A short press of the left (0) or the right (1) button."""

    def judge(self, sighting: "Sighting", verdict: "Verdict") -> None:
        """Say what the cards at rest under a camera mean. Change nothing: the verdict names any move."""
        verdict.about = sighting.fresh(sighting.cards)
        if verdict.about:
            verdict.move, verdict.may_grow = ("play", {"cards": sighting.names(verdict.about)}), True

    def public(self) -> "Json":
        """Further keys of the state, for programs. Asked with `view`."""
        return {}

    def live(self) -> "Json":
        """What changes between moves, such as a clock. Asked for every state, so it enters no scene."""
        return {}

    def is_due(self) -> bool:
        """Whether the board should make the move "tick". Asked every second, so it enters no scene."""
        return False

    def has_work_left(self) -> bool:
        """Whether its own files lag behind the last move, until the next "tick"."""
        return False

    def expects_photo(self) -> bool:
        """Whether to load the reader while the player aims, perhaps in place of the game's scenes."""
        return True

    def card_counts(self) -> "Sequence[int]":
        """How many cards the next photo may show, if the game knows. It enters no scene.

        The reader looks closer before it reports another number.
        """
        return ()
