"""Finds a street among the cards on the table, for the adviser and the table alike."""

from micropython import const

from picopoker.screens import RIGHT, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from picopoker.watch import Move
    from picopoker.watching.sighting import Card, Sighting
    from picopoker.watching.verdict import Verdict


def exactly(sighting: "Sighting", cards: "list[Card]", counts: "Sequence[int]") -> "list[Card]":
    """All of them if they are one group of such a size; or else the only group that is; or none."""
    fitting = [group for group in sighting.groups(cards) if len(group) in counts]
    return fitting[0] if len(fitting) == 1 else []


def propose(verdict: "Verdict", cards: "list[Card]", question: str, label: str, move: "Move") -> None:
    """For what may be a move, and may not."""
    names = " ".join([one.name for one in cards])
    verdict.about, verdict.line = cards, f"{names}: {question}"
    verdict.show(wrap(names), wrap(question))
    verdict.offer(RIGHT, label, move)


def _play(cards: "list[Card]") -> "Move":
    return "play", {"cards": [one.name for one in cards], "take": "board"}


def deal(
    sighting: "Sighting", verdict: "Verdict", board: list[int], others: list[int], sizes: "Sequence[int]"
) -> bool:
    """Say whether the cards have come that bring the board to one of those sizes. `others` are known too."""
    in_view = [one for one in sighting.cards if one.card in board]
    unknown = [one for one in sighting.cards if one.card not in board and one.card not in others]
    fresh, counts = sighting.fresh(unknown), [size - len(board) for size in sizes]
    if in_view:
        # A card that was corrected on the phone is still misread, but it is spent.
        row = sighting.group(in_view, [one for one in unknown if one.row == in_view[-1].row])
        fresh, unknown = [one for one in fresh if one in row], [one for one in unknown if one in row]
        street, is_whole = fresh if len(fresh) in counts else [], len(row) - len(fresh) == len(board)
        again = unknown if len(unknown) in counts and len(in_view) == len(board) else []
    else:
        street, is_whole = exactly(sighting, fresh, counts), not board
        again = [] if board else exactly(sighting, unknown, counts)
    if street and is_whole:
        verdict.about, verdict.move = street, _play(street)
    elif street or again:  # after an undo, or with some of the board out of sight
        propose(verdict, street or again, "Is this the next street?", "Deal", _play(street or again))
    else:
        verdict.about = fresh
    return bool(street or again)
