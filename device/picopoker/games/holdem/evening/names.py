"""Players' names: as they are kept."""

from micropython import const

from picopoker.accents import codes
from picopoker.errors import InputError

_MAX_NAME = const(32)
_SPACE = const(32)
_DELETE = const(127)
# UTF-16 writes a character from _BEYOND_16_BITS on as two surrogates, a high and a low, of ten bits each.
_HIGH_SURROGATES = const(0xD800)
_LOW_SURROGATES = const(0xDC00)
_SURROGATES = const(0x400)  # of each kind
_BEYOND_16_BITS = const(0x10000)


def is_printable(code: int) -> bool:
    return code >= _SPACE and code != _DELETE and not _HIGH_SURROGATES <= code < _LOW_SURROGATES + _SURROGATES


def tidy_name(given: object) -> str:
    """With single spaces, and whole emoji: MicroPython's JSON leaves an escaped one as two surrogates."""
    name = " ".join(given.split())[: 2 * _MAX_NAME + 1] if isinstance(given, str) else ""
    signs = codes(name)
    for at in range(len(signs) - 2, -1, -1):
        high, low = signs[at] - _HIGH_SURROGATES, signs[at + 1] - _LOW_SURROGATES
        if 0 <= high < _SURROGATES and 0 <= low < _SURROGATES:
            name = name[:at] + chr(_BEYOND_16_BITS + high * _SURROGATES + low) + name[at + 2 :]
    if not (0 < len(name) <= _MAX_NAME and all(map(is_printable, codes(name)))):
        raise InputError(f"A name is text of 1 to {_MAX_NAME} characters", "bad_name")
    return name
