"""The two levels of play."""

from micropython import const

from picopoker.games.holdem.odds.evaluator import describe
from picopoker.games.holdem.strategy import postflop, preflop
from picopoker.games.holdem.strategy.situation import Option, Situation

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from picopoker.games.holdem.rules.betting import Spot
    from picopoker.games.holdem.strategy.situation import Advice


def advise(spot: "Spot") -> "Iterator[Advice | None]":
    """Yield None whenever the server should have a go, and at last the advice."""
    situation = Situation(spot)
    if situation.board:
        yield from postflop.advise(situation)
    else:
        yield preflop.advise(situation)


def easy(spot: "Spot") -> "Advice":
    """Bet the $1-10 rule's amount, in halves of a big blind. With high card, call a big blind at most."""
    situation = Situation(spot)
    held = describe(situation.hole, situation.board)
    bet = held["bet"] * situation.blind // 2
    to = situation.raise_to(bet) if bet >= (spot["least"] or 0) else 0
    folds = not to and held["bet"] == 1 and situation.owed > situation.blind
    reason = f"{held['hand']}: ${held['bet']} by the $1-10 rule"
    return situation.advice(Option(situation, to or situation.call), reason, folds)
