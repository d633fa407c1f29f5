"""What a play is sure to score against The Hook, which first discards two held cards at random."""

from micropython import const

from picopoker.games.balatro.hints.best_play import Search
from picopoker.games.balatro.round import discarding, playing
from picopoker.games.balatro.rules import held
from picopoker.games.balatro.rules.ledger import ENHANCEMENT, STEEL_CARD
from picopoker.games.balatro.rules.packing import unpack
from picopoker.games.balatro.rules.vocabulary import events, flags

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.hints.model import Model
    from picopoker.games.balatro.state import Run, ScoredHand

_MOST_PAIRS = const(28)  # all those of eight held cards


class BareSearch(Search):
    """For the play that scores most with no help from the cards that stay in the hand."""

    def __init__(self, model: "Model", cards: list[int], forced: int) -> None:
        Search.__init__(self, model, cards, forced)
        self.acting, self.lows = [], []

    def rest(self, mask: int) -> list[int]:
        return []


def matters(model: "Model", cards: list[int]) -> bool:
    """Whether The Hook is in force, and could change the score of a play from these held cards."""
    return playing.board_hooks(model.run) and (
        model.has_flag(flags.NEEDS_HELD)
        or events.DISCARD in model.clauses
        or events.CARD_DISCARDED in model.clauses
        or STEEL_CARD in [card & ENHANCEMENT for card in cards]
    )


def outlook(run: "Run", physical: list[int]) -> "Generator[int, None, tuple[int, ScoredHand]]":
    """Yields its progress. Returns the chance in percent that the play beats the blind, and its worst count.

    The run's `hands` must already be one fewer. The count is `partial` if there were too many pairs to try.
    """
    rest = held.without(unpack(run.held), physical)
    pairs = [[one, other] for at, one in enumerate(rest) for other in rest[:at]] or [rest]
    tried, wins, worst = min(len(pairs), _MOST_PAIRS), 0, None
    totals = set()
    for number in range(tried):
        trial = run.copy()
        held.let_go(trial, physical)
        if pair := pairs[number * len(pairs) // tried]:
            discarding.drop(trial, pair, 0)
        hand = playing.foresee(trial, physical)
        wins += hand["total"] >= run.target - run.score
        totals.add(hand["total"])
        if not worst or hand["total"] < worst["total"]:
            worst = hand
        yield 100 * number // tried
    assert worst
    worst["chancy"], worst["partial"] = worst["chancy"] or len(totals) > 1, tried < len(pairs)
    return min(100 * wins // tried, 100 - worst["partial"]), worst
