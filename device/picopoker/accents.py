"""Letters without their accents, for matching typed names and for the displays' font, which is ASCII."""

from micropython import const

_DELETE = const(127)
# These stand for the letters from _FIRST_ACCENTED on.
_UNACCENTED = const("AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy")
_FIRST_ACCENTED = const(0xC0)


def codes(text: str) -> list[int]:
    """By slices, because MicroPython keeps for good each character that a loop over a string gives."""
    return [ord(text[at : at + 1]) for at in range(len(text))]


def _in_ascii(code: int) -> str:
    if code < _DELETE:
        return chr(code)
    return _UNACCENTED[code - _FIRST_ACCENTED] if 0 <= code - _FIRST_ACCENTED < len(_UNACCENTED) else "?"


def unaccented(text: str) -> str:
    """Any other character outside ASCII becomes "?"."""
    return text if len(text.encode()) == len(text) else "".join(map(_in_ascii, codes(text)))
