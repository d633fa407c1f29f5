"""The runs that went furthest."""

from micropython import const

from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from picopoker.games.balatro.state import PastRun, State

_KEPT = const(3)


def best_runs(state: "State") -> "list[PastRun]":
    """The best first. The run in play counts once it has scored."""
    run, runs = state.run, list(state.best_runs)
    if run.best_hand:
        runs.append(
            {
                "seed": run.seed,
                "deck": run.deck,
                "stake": run.stake,
                "beaten": run.rounds_won,
                "hand": run.best_hand,
            }
        )
    runs.reverse()  # so that of two equals, the older ends up first
    return sorted_by(runs, lambda past: (past["beaten"], past["hand"], past["seed"]))[::-1][:_KEPT]
