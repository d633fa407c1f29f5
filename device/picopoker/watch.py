"""What the board remembers while a camera watches the table. The code that acts on it is a scene."""

from micropython import const

from picopoker.runtime.scenes import Scene

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from picopoker.screens import Screens

    # An action of the game's, and its arguments.
    Move = tuple[str, Mapping[str, object]]
    # A card, or -1 if it is unread; its centre and its height, in pixels; its row; and whether it is sure.
    Seen = tuple[int, int, int, int, int, bool]
    # Where a card was last seen, and what has become of it since its move.
    Trace = tuple[int, int, int]

WATCHING = Scene("picopoker.watching", code_kb=4)


class Watch:
    """A picture is the table between one movement and the next. The camera sends one or more frames of it."""

    def __init__(self, game: str, revision: int) -> None:
        # The camera.
        self.watcher: str | None = None  # the page that has it
        self.silence = 0  # in the app's ticks
        self.heard_ms = 0  # when it last reported, or began a frame
        self.picture = 0
        self.trouble = ""

        # This picture's latest frame.
        self.frames = 0  # how many have been read
        self.seen: Sequence[Seen] = ()
        self.gaps: Sequence[Sequence[int]] = ()  # where a card may have been missed: x, y and a radius
        self.is_flawed = False  # whether one may have been missed anywhere
        self.first_ms = self.last_ms = 0  # when the first frame with these cards began, and the last ended
        self.is_confirmed = False  # whether an earlier frame had them too
        self.vouched: Sequence[Seen] = ()  # the cards that any frame of it has shown surely
        self.window: Sequence[int] = ()  # the part of the next frame to read, if not all

        # What the game has made of it.
        self.game, self.revision = game, revision  # as it judged
        self.is_judged = False
        self.is_settled = False  # whether no further frame is needed
        self.next_frame_ms: int | None = None  # when one is
        self.is_hidden = False
        self.spent: dict[int, Trace] = {}  # the cards that have been in a move
        self.spending: dict[int, Trace] = {}  # those that will have been, once the game has moved
        self.move: Move | None = None  # to be made at once

        # The offer.
        self.number = revision  # which starts at random
        self.screens: Screens | None = None  # in place of the game's
        self.moves: Sequence[Move | None] = (None, None)  # of the left and the right button
        self.guarded: Sequence[int] = ()  # the buttons that wait while the table moves
        self.pressed: tuple[int, int, int] | None = None  # a button, the offer's number, and when
        self.told: dict[str, object] = {}  # as docs/protocol.md has it
