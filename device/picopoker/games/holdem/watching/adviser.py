"""What the cards mean to the adviser, whose player shows the camera their own two as well."""

from micropython import const

from picopoker.games.holdem.rules.dealing import FLOP, FULL_BOARD, HOLE_CARDS
from picopoker.games.holdem.state import LIVE, SHOWDOWN
from picopoker.games.holdem.watching import streets
from picopoker.screens import RIGHT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.holdem.state import Adviser, Presentation
    from picopoker.watch import Move
    from picopoker.watching.sighting import Card, Sighting
    from picopoker.watching.verdict import Verdict


def _play(sighting: "Sighting", cards: "list[Card]") -> "Move":
    return "play", {"cards": sighting.names(cards), "rows": [len(row) for row in sighting.rows(cards)]}


def _start(sighting: "Sighting", verdict: "Verdict", fresh: "list[Card]") -> None:
    """With two cards, or with a row of two and a row that is a board."""
    lengths = sorted([len(row) for row in sighting.rows(fresh)])
    has_board = len(lengths) == 2 and lengths[0] == HOLE_CARDS and FLOP <= lengths[1] <= FULL_BOARD
    verdict.about = fresh
    if len(fresh) == HOLE_CARDS or has_board:
        verdict.move, verdict.may_grow = _play(sighting, fresh), not has_board


def judge(state: "Adviser", shown: "Presentation", sighting: "Sighting", verdict: "Verdict") -> None:
    others = state.hole + [card for pair in state.rivals for card in pair]
    known = [one for one in sighting.cards if one.card in others + state.board]
    sighting.forget_the_gone()
    if state.phase not in (LIVE, SHOWDOWN):
        _start(sighting, verdict, sighting.fresh(sighting.cards))
        return
    sighting.spend(known)
    fresh = sighting.fresh([one for one in sighting.cards if one not in known])
    if state.board and sighting.is_read and not known:
        verdict.line = "The table is clear."
        verdict.show(shown.screens.left, ["Table is clear"])
        verdict.offer(RIGHT, "Next hand", ("new", {}), False)
    elif len(state.board) < FULL_BOARD and state.phase == LIVE:
        sizes = [max(FLOP, len(state.board) + 1)]
        is_dealt = streets.deal(sighting, verdict, state.board, others, sizes)
        if len(fresh) == HOLE_CARDS and not (is_dealt or known):  # or they are the first two of the flop
            streets.propose(verdict, fresh, "Is this a new hand?", "New hand", _play(sighting, fresh))
    elif fresh and not (len(fresh) + len(state.board) - FULL_BOARD) % HOLE_CARDS:
        photo = [one for one in sighting.cards if one in fresh or one.card in state.board]
        move = (
            "play",
            {"cards": sighting.names(photo), "at": [[one.x, one.y] for one in photo], "take": "board"},
        )
        streets.propose(verdict, fresh, "Is this the showdown?", "Showdown", move)
