"""What the watching page reports: that it is there, that the table has moved, and each frame's reading."""

from time import ticks_ms  # type: ignore[attr-defined]

from micropython import const

from picopoker.cards import parse
from picopoker.errors import InputError, Refusal
from picopoker.watching import evidence, offers
from picopoker.watching.sighting import UNREAD, trace_spent

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from picopoker.watch import Seen, Watch

_MAX_WATCHER = const(40)
_COVERED = const("covered")
_LOST = const("lost")
# Advice that is about one card, whose own doubt has it, or that is no fault.
_LOCAL_ADVICE = ("no cards", "cut off", "letters", "stranger", "missed")


def _forget_the_picture(watch: "Watch") -> None:
    """The offer stays on the displays, but its guarded buttons wait for the next frame."""
    watch.frames, watch.seen, watch.gaps, watch.is_flawed = 0, (), (), False
    watch.vouched = watch.window = ()
    watch.is_settled, watch.move = False, None


def _report_trouble(watch: "Watch", trouble: str) -> None:
    _forget_the_picture(watch)
    if trouble == _COVERED:
        offers.say(watch, "Camera", "The camera is covered, or it is too dark")
    elif trouble:
        offers.say(watch, "Camera", "The camera is lost. Look at the phone")
    watch.trouble, watch.is_judged = trouble, False


def lose(watch: "Watch") -> None:
    """The page has fallen silent."""
    _report_trouble(watch, _LOST)
    watch.watcher = None


def hear(watch: "Watch", given: "dict[str, Any]") -> None:
    """A report, or the first request of a frame."""
    watcher, picture, trouble = given.get("watcher"), given.get("picture"), given.get("trouble") or ""
    if not (isinstance(watcher, str) and 0 < len(watcher) <= _MAX_WATCHER):
        raise InputError(f'"watcher" is text, of up to {_MAX_WATCHER} characters')
    if given.get("stop") is True:
        if watch.watcher in (None, watcher):
            offers.withdraw(watch)
            watch.watcher = None
        return
    if type(picture) is not int or trouble not in ("", _COVERED, _LOST):
        raise InputError('"picture" is a whole number, and "trouble" is covered or lost')
    if watch.watcher not in (None, watcher):
        raise Refusal(409, "watched_elsewhere", "Another phone is watching the table")
    if trouble != watch.trouble or not watch.watcher:
        _report_trouble(watch, trouble)
    elif picture != watch.picture:
        _forget_the_picture(watch)
    watch.watcher, watch.picture, watch.silence, watch.heard_ms = watcher, picture, 0, ticks_ms()
    offers.tell(watch)


def _cards_of(seen: "Sequence[Seen]") -> list[int]:
    return sorted([one[0] for one in seen])


def see(watch: "Watch", given: "dict[str, Any]", reading: "dict[str, Any]") -> bool:
    """Take the reading of a frame, unless the table has moved since. `given` is the frame's first request."""
    if (watch.watcher, watch.picture) != (given["watcher"], given["picture"]) or watch.trouble:
        return False
    rows = [row for row, length in enumerate(reading["rows"]) for _ in range(length)]
    seen = []
    for card, row in zip(reading["cards"], rows):
        x, y, height = card["at"]
        number = UNREAD if card["card"] == "??" else parse(card["card"])[0]
        seen.append((number, x, y, height, row, card["sure"]))
    advice, gaps, now = reading["advice"], reading["unexplained"], ticks_ms()
    is_flawed = any([word not in _LOCAL_ADVICE for word in advice]) or ("missed" in advice and not gaps)
    cards, last, known = _cards_of(seen), _cards_of(watch.seen), _cards_of(watch.vouched)
    watch.is_confirmed = watch.frames > 0 and cards in (last, known)
    if not watch.frames or any([card not in last + known for card in cards]):
        watch.first_ms = watch.heard_ms
    # A bare table often looks dark or blurred, and its cards have gone all the same.
    watch.spent = trace_spent(watch.spent, seen, is_flawed and bool(seen))
    seen, gaps, vouched = evidence.weigh(watch, seen, gaps)
    watch.window, watch.vouched = evidence.close_up(seen, gaps, is_flawed, watch.frames), vouched
    watch.seen, watch.gaps, watch.is_flawed, watch.last_ms = seen, gaps, is_flawed, now
    watch.frames += 1
    watch.is_judged = watch.is_settled = False
    return True
