"""Players' names: as they are kept, and as the displays' font can show them."""

from micropython import const

from picopoker.errors import InputError

_MAX_NAME = const(32)
_SPACE = const(32)
_DELETE = const(127)
# UTF-16 writes a character from _BEYOND_16_BITS on as two surrogates, a high and a low, of ten bits each.
_HIGH_SURROGATES = const(0xD800)
_LOW_SURROGATES = const(0xDC00)
_SURROGATES = const(0x400)  # of each kind
_BEYOND_16_BITS = const(0x10000)
# The font is ASCII. These stand for the letters from _FIRST_ACCENTED on.
_UNACCENTED = const("AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy")
_FIRST_ACCENTED = const(0xC0)


def _codes(text: str) -> list[int]:
    """By slices, because MicroPython keeps for good each character that a loop over a string gives."""
    return [ord(text[at : at + 1]) for at in range(len(text))]


def _is_printable(code: int) -> bool:
    return code >= _SPACE and code != _DELETE and not _HIGH_SURROGATES <= code < _LOW_SURROGATES + _SURROGATES


def tidy_name(given: object) -> str:
    """With single spaces, and whole emoji: MicroPython's JSON leaves an escaped one as two surrogates."""
    name = " ".join(given.split())[: 2 * _MAX_NAME + 1] if isinstance(given, str) else ""
    codes = _codes(name)
    for at in range(len(codes) - 2, -1, -1):
        high, low = codes[at] - _HIGH_SURROGATES, codes[at + 1] - _LOW_SURROGATES
        if 0 <= high < _SURROGATES and 0 <= low < _SURROGATES:
            name = name[:at] + chr(_BEYOND_16_BITS + high * _SURROGATES + low) + name[at + 2 :]
    if not (0 < len(name) <= _MAX_NAME and all(map(_is_printable, _codes(name)))):
        raise InputError(f"A name is text of 1 to {_MAX_NAME} characters", "bad_name")
    return name


def _in_the_font(code: int) -> str:
    if code < _DELETE:
        return chr(code)
    return _UNACCENTED[code - _FIRST_ACCENTED] if 0 <= code - _FIRST_ACCENTED < len(_UNACCENTED) else "?"


def for_the_displays(name: str, player: int, width: int) -> str:
    """A name that the font cannot spell becomes the player's number."""
    if len(name.encode()) > len(name):
        name = "".join([_in_the_font(code) for code in _codes(name[:width])])
        if 2 * name.count("?") >= len(name):
            name = f"P{player + 1}"
    return (" " * name.startswith("#") + name)[:width]  # a line that starts with # would be large
