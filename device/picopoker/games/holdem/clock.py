"""A tournament's clock, as plain data: its `level`, the seconds `left`, and while it runs, `since` when."""

import os
import time

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Clock = dict[str, Any]

_SAVE_SECONDS = const(30)
# A clock runs only under the mark that it was started with, so a restart finds it paused.
_MARK = int.from_bytes(os.urandom(3), "big") + 1


def is_running(clock: "Clock") -> bool:
    return clock.get("mark") == _MARK


def _run_for(clock: "Clock") -> int:
    return time.ticks_diff(time.ticks_ms(), clock["since"]) // 1000 if is_running(clock) else 0  # type: ignore[attr-defined]


def left(clock: "Clock") -> int:
    return int(max(0, clock["left"] - _run_for(clock)))


def is_due(clock: "Clock") -> bool:
    return is_running(clock) and _run_for(clock) >= min(clock["left"], _SAVE_SECONDS)


def start(level: int, seconds: int) -> "Clock":
    return {"level": level, "left": seconds, "mark": _MARK, "since": time.ticks_ms()}  # type: ignore[attr-defined]


def paused(clock: "Clock") -> "Clock":
    return {"level": clock["level"], "left": left(clock)}


def ticked(clock: "Clock", minutes: int) -> "Clock":
    seconds = _run_for(clock)
    if seconds >= clock["left"]:
        return start(clock["level"] + 1, 60 * minutes)
    since = time.ticks_add(clock["since"], 1000 * seconds)  # type: ignore[attr-defined]
    return dict(clock, left=clock["left"] - seconds, since=since)
