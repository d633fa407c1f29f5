"""The two levels of play. docs/holdem-advice.md describes a `spot`, and the advice that comes back."""

from micropython import const

from picopoker.games.holdem.advice import postflop, preflop
from picopoker.games.holdem.advice.situation import Option, Situation
from picopoker.games.holdem.odds.evaluator import describe

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def advise(spot: "dict[str, Any]") -> "Iterator[dict[str, Any] | None]":
    """Yield None whenever the server should have a turn, and at last the advice."""
    now = Situation(spot)
    if now.board:
        yield from postflop.advise(now)
    else:
        yield preflop.advise(now)


def easy(spot: "dict[str, Any]") -> "dict[str, Any]":
    """Bet the $1-10 rule's amount, in halves of a big blind. With high card, call a big blind at most."""
    now = Situation(spot)
    held = describe(now.hole, now.board)
    bet = held["bet"] * now.blind // 2
    to = now.raise_to(bet) if bet >= (spot["least"] or 0) else 0
    folds = not to and held["bet"] == 1 and now.owed > now.blind
    reason = f"{held['hand']}: ${held['bet']} by the $1-10 rule"
    return now.advice(Option(now, to or now.call), reason, folds)
