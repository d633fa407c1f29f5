"""Sentences on the displays. Loaded only when there is one."""

from micropython import const

_COLUMNS = const(16)
_ROWS = const(6)


def wrap(text: str) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + 1 + len(word) <= _COLUMNS:
            lines[-1] += " " + word
        else:
            lines += [word[start : start + _COLUMNS] for start in range(0, len(word), _COLUMNS)]
    return lines[1:]


def steps(title: str, text: str, hold_ms: int) -> list[tuple[list[str], list[str], int, int, int, int]]:
    """The title is on the left, with as much of the text as the right cannot hold."""
    lines = wrap(text)
    spill = min(_ROWS - 2, max(0, len(lines) - _ROWS))
    return [(["#" + title] + lines[:spill], lines[spill:], 0, 0, 0, hold_ms)]
