"""Finds a name of the tables as people type it."""

from micropython import const

from picopoker.accents import unaccented
from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

_SHORTEST_PART = const(3)  # of a name, that may stand for it
_MOST_LISTED = const(29)  # in a refusal
_MOST_QUOTED = const(40)  # characters of what was typed


def _letters(text: str) -> str:
    plain = unaccented(text).lower().replace("&", "and")
    return "".join([sign for sign in plain if sign.isalpha() or sign.isdigit()])


def find(choices: "Sequence[str]", typed: object, kind: str) -> str:
    """The name that is `typed`, perhaps without "The" or its kind; or else the only one that contains it.

    Of several, one with a word that starts so will do: "chad" is Hanging Chad, and not Luchador.
    """
    key, found = _letters(str(typed)), []
    for choice in choices:
        whole = _letters(choice)
        if whole in (key, "the" + key, key + kind) or key == "the" + whole:
            return choice
        if len(key) >= _SHORTEST_PART and key in whole:
            found.append(choice)
    starting = [name for name in found if any([_letters(word).startswith(key) for word in name.split()])]
    for some in (found, starting):
        if len(some) == 1:
            return some[0]
    shown = " ".join(str(typed).split())[:_MOST_QUOTED]
    listed = found or choices
    advice = " Choose from " + ", ".join(listed) if len(listed) <= _MOST_LISTED else ""
    raise InputError(f'{"Which" if found else "No such"} {kind}: "{shown}"?{advice}', "no_such_" + kind)
