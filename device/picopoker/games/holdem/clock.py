"""A tournament's clock."""

import os
import time

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Clock

_SAVE_SECONDS = const(30)
# A clock runs only under the mark that it was started with, so a restart finds it paused.
_MARK = int.from_bytes(os.urandom(3), "big") + 1


def is_running(clock: "Clock") -> bool:
    return clock.get("mark") == _MARK


def _seconds_run(clock: "Clock") -> int:
    if not is_running(clock):
        return 0
    return int(time.ticks_diff(time.ticks_ms(), clock["since"])) // 1000  # type: ignore[attr-defined]


def seconds_left(clock: "Clock") -> int:
    return max(0, clock["left"] - _seconds_run(clock))


def is_due(clock: "Clock") -> bool:
    """Whether the level is over, or it is time to save."""
    return is_running(clock) and _seconds_run(clock) >= min(clock["left"], _SAVE_SECONDS)


def started(level: int, seconds: int) -> "Clock":
    return {"level": level, "left": seconds, "mark": _MARK, "since": time.ticks_ms()}  # type: ignore[attr-defined]


def paused(clock: "Clock") -> "Clock":
    return {"level": clock["level"], "left": seconds_left(clock)}


def ticked(clock: "Clock", minutes: int) -> "Clock":
    seconds = _seconds_run(clock)
    if seconds >= clock["left"]:
        return started(clock["level"] + 1, 60 * minutes)
    later = started(clock["level"], clock["left"] - seconds)
    later["since"] = time.ticks_add(clock["since"], 1000 * seconds)  # type: ignore[attr-defined]
    return later
