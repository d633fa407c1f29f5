"""The offer: what the displays and the page say of the table, and what the two buttons would do."""

from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.errors import InputError, Refusal
from picopoker.screens import LEFT, RIGHT, ROWS, Screens, message, wrap
from picopoker.watching.verdict import Verdict

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.watch import Move, Watch

_PRESS_LASTS_MS = const(8000)  # while it waits for the table to rest


def make(watch: "Watch", verdict: Verdict, is_new: bool = False) -> None:
    """An offer that says the same as the last keeps its number, and so any press that is waiting."""
    cards = [] if verdict.is_hidden else [one.name for one in verdict.about]
    words = {"line": verdict.line, "asks": verdict.asks, "cards": cards, "buttons": verdict.labels}
    number = watch.number + (is_new or any([watch.told.get(key) != words[key] for key in words]))
    told, screens = dict(words, id=number, wanted=False, hidden=watch.is_hidden), verdict.labelled_screens()
    watch.number, watch.told, watch.screens = number, told, screens
    watch.moves, watch.guarded = verdict.moves, verdict.guarded


def tell(watch: "Watch") -> None:
    """Bring up to date what the page is told of frames."""
    due = watch.next_frame_ms
    is_due = due is not None and (not watch.frames or ticks_diff(ticks_ms(), due) >= 0)
    if watch.told:
        watch.told["wanted"] = is_due and not (watch.is_settled or watch.trouble)
        watch.told["hidden"] = watch.is_hidden


def withdraw(watch: "Watch") -> None:
    make(watch, Verdict(), True)


def say(watch: "Watch", title: str, text: str) -> None:
    """On the displays, until a press puts it away."""
    verdict, step = Verdict(), message(title, text, 0)
    verdict.line = text
    verdict.show(step.left or [], step.right or [])
    make(watch, verdict)


def refuse(watch: "Watch", refusal: InputError) -> None:
    """The game has refused a move. What the buttons offer still stands."""
    watch.move = None
    if watch.screens and any(watch.moves):
        watch.screens = Screens(wrap(str(refusal))[:ROWS], watch.screens.right)
        watch.told = dict(watch.told, line=str(refusal))
    else:
        say(watch, "Sorry", str(refusal))


def press(watch: "Watch", given: "dict[str, Any]") -> None:
    """From a page."""
    button = given["press"]
    if type(button) is not int or button not in (LEFT, RIGHT):
        raise InputError('"press" is 0 for the left button, or 1 for the right')
    if given.get("id") != watch.number or not watch.moves[button]:
        raise Refusal(409, "moved_on", "That is no longer on offer")
    watch.pressed = button, watch.number, ticks_ms()


def answer_the_press(watch: "Watch") -> "Move | int | None":
    """The move that it makes, or the button if it is for the game."""
    if not watch.pressed:
        return None
    button, number, pressed_ms = watch.pressed
    # The time that the board takes over a frame does not count, as the table was at rest when that began.
    stands = number == watch.number and ticks_diff(watch.heard_ms, pressed_ms) < _PRESS_LASTS_MS
    if stands and button in watch.guarded and not watch.is_settled:
        return None
    watch.pressed = None
    if not stands:
        return None
    if watch.moves[button] or not watch.screens:
        return watch.moves[button] or button
    withdraw(watch)
    return None
