"""The best play by the real scorer alone. It is far slower, and is for when the model is not reliable."""

from micropython import const

from picopoker.games.balatro.hints.best_play import NONE_FORCED
from picopoker.hands import MAX_PLAYED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from picopoker.games.balatro.hints.best_play import Search

_SETS_REORDERED = const(10)


def _score(search: "Search", order: list[int]) -> int:
    return search.model.score(search.at(order), search.rest(sum([1 << place for place in order])))


def _improved(
    search: "Search", order: list[int], total: int
) -> "Generator[int, None, tuple[int, list[int]]]":
    """Moves one card at a time to another position, for as long as that raises the score."""
    for old in range(len(order)):
        yield 95
        for new in range(len(order)):
            other = order[:]
            other.insert(new, other.pop(old))
            if (better := _score(search, other)) > total:
                return (yield from _improved(search, other, better))
    return total, order


def best_play(search: "Search") -> "Generator[int, None, list[int]]":
    """Yields its progress, and returns the places to play, in order."""
    pool, best = search.pool(), []
    for chosen in range(1, 1 << len(pool)):
        order = [place for at, place in enumerate(pool) if chosen >> at & 1]
        if len(order) <= MAX_PLAYED and (search.forced == NONE_FORCED or search.forced in order):
            best.append((_score(search, order), -len(order), order))
            best = sorted(best)[-_SETS_REORDERED:]
            yield 90 * chosen >> len(pool)
    plays = []
    for total, fewness, order in best:
        total, order = yield from _improved(search, order, total)
        plays.append((total, fewness, order))
    total, _, order = max(plays)
    return search.simplest(order, total)
