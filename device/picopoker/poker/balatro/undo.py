"""Taking a hand or a discard back, and correcting a hand that was misread."""

from micropython import const

from picopoker.errors import InputError

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.poker.balatro.run import Run


def undo(run: "Run") -> None:
    """Take back the last discard, or else the last hand."""
    if run.discards_since:
        run.discards_since -= 1
        run.discards += 1
    else:
        run.load(_without_last_hand(run).save())


def correct(run: "Run", cards: object, duplicates: bool = False) -> "dict[str, Any]":
    """Replace the last hand. Discards made since then stay made."""
    retry = _without_last_hand(run)
    result = retry.play(cards, duplicates)
    if retry.phase == "play":
        retry.discards -= run.discards_since
        retry.discards_since = run.discards_since
    run.load(retry.save())
    run.rows = retry.rows
    return result


def _without_last_hand(run: "Run") -> "Run":
    if not run.undoable:
        raise InputError("No hand can be taken back now")
    earlier = run.earlier()
    earlier.jokers = run.jokers  # In the order that the player has since given them.
    earlier.last_cards = ""
    earlier.undoable = False
    return earlier
