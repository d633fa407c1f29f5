"""Classic under a camera: a new hand scores at once, and once only."""

from micropython import const

from picopoker.hands import MAX_PLAYED
from picopoker.screens import RIGHT, wrap

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.watching.sighting import Card, Sighting
    from picopoker.watching.verdict import Verdict


def _hand(sighting: "Sighting", fresh: "list[Card]") -> "list[Card]":
    """The fresh cards, with those of the last hand that they have been added to."""
    rows = [one.row for one in fresh]
    in_line = [one for one in sighting.cards if one.row in rows]
    for old in (in_line + sighting.unmoved(sighting.cards), in_line):
        hand = sighting.group(fresh, old)
        if len(hand) <= MAX_PLAYED:
            return hand
    return fresh


def judge(last: list[str], sighting: "Sighting", verdict: "Verdict") -> None:
    """`last` has the cards of the last hand."""
    fresh = sighting.fresh(sighting.cards)
    hand = _hand(sighting, fresh)
    names = sighting.names(hand)
    if not hand or sorted(names) == sorted(last):
        return
    verdict.about = hand
    move = "play", {"cards": names, "at_once": True}
    if len(hand) > MAX_PLAYED:
        verdict.line = f"There are {len(hand)} cards. Leave up to {MAX_PLAYED}."
        verdict.show([f"#{len(hand)} cards"], [f"Leave up to {MAX_PLAYED}"])
    elif all([one.card in sighting.spent for one in hand]):  # they may only have been put down again
        verdict.line = "These cards have been scored before."
        verdict.show(wrap(" ".join(names)), wrap("These have been scored before"))
        verdict.offer(RIGHT, "Score", move)
    else:
        verdict.move, verdict.may_grow = move, len(hand) < MAX_PLAYED
        if sighting.is_clear(hand):  # or it may be an arm, over cards that have not gone at all
            sighting.forget_the_gone()
