"""Lists the tables' names, finds one as people type it, and writes cards in words."""

from micropython import const

from picopoker.cards import name
from picopoker.errors import InputError
from picopoker.games.balatro.rules.ledger import EDITION, ENHANCEMENT, EXTRA_CHIP, FACE, SEAL, WORDS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

SHORT_JOKERS = const(37)
SHORT_BOSSES = const(20)


def names(table: list[bytearray], kind: str = "") -> list[str]:
    """In the table's order."""
    found, wanted = [], b"|" + kind.encode() + b"|" if kind else b"|"
    for part in table:
        end = part.find(b"\n")  # of the heading, or of the part before
        while (bar := part.find(wanted, end)) >= 0:
            start, end = part.rfind(b"\n", 0, bar) + 1, part.find(b"\n", bar)
            if part.find(b"|", start) == bar:
                found.append(part[start:bar].decode())
    return found


def _letters(text: str) -> str:
    return "".join([sign for sign in text.lower().replace("&", "and") if sign.isalpha() or sign.isdigit()])


def find(choices: "Sequence[str]", typed: object, kind: str, favoured: int = 0) -> str:
    """The name that is `typed`, perhaps without "The" or its kind, or the only one that holds it.

    The first `favoured` choices keep their short forms, whatever is added after them.
    """
    key, found = _letters(str(typed)), []
    for choice in choices:
        whole = _letters(choice)
        if whole in (key, "the" + key, key + kind) or key == "the" + whole:
            return choice
        if len(key) > 2 and key in whole:
            found.append(choice)
    for some in (found, [choice for choice in found if choice in choices[:favoured]]):
        if len(some) == 1:
            return some[0]
    shown = " ".join(str(typed).split())[:40]
    listed = found or choices
    advice = " Choose from " + ", ".join(listed) if len(listed) < 30 else ""
    raise InputError(f'{"Which" if found else "No such"} {kind}: "{shown}"?{advice}', "no_such_" + kind)


def written(card: int) -> str:
    """As in "8H+glass+red". Extra chips come last, as a number."""
    words = [name(card & FACE)]
    for bits in (card & ENHANCEMENT, card & EDITION, card & SEAL):
        if bits:
            words.append(WORDS[bits])
    if card >= EXTRA_CHIP:
        words.append(str(card // EXTRA_CHIP))
    return "+".join(words)
