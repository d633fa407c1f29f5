"""A tournament's clock."""

import time

from micropython import const

from picopoker.runtime import power

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Clock

_SAVE_SECONDS = const(30)


def is_running(clock: "Clock") -> bool:
    """Only under the mark that it was started with, so a restart finds it paused."""
    return clock.get("mark") == power.MARK


def seconds_run(clock: "Clock") -> int:
    if not is_running(clock):
        return 0
    return int(time.ticks_diff(time.ticks_ms(), clock["since"])) // 1000  # type: ignore[attr-defined]


def seconds_left(clock: "Clock") -> int:
    return max(0, clock["left"] - seconds_run(clock))


def is_due(clock: "Clock") -> bool:
    """Whether the level is over, or it is time to save."""
    return is_running(clock) and seconds_run(clock) >= min(clock["left"], _SAVE_SECONDS)


def started(level: int, seconds: int) -> "Clock":
    return {"level": level, "left": seconds, "mark": power.MARK, "since": time.ticks_ms()}  # type: ignore[attr-defined]


def paused(clock: "Clock") -> "Clock":
    return {"level": clock["level"], "left": seconds_left(clock)}


def continued(clock: "Clock", seconds: int, level: int, left: int) -> "Clock":
    """As it was so many seconds after its `since`, so that no part of a second is lost."""
    later = started(level, left)
    later["since"] = time.ticks_add(clock["since"], 1000 * seconds)  # type: ignore[attr-defined]
    return later
