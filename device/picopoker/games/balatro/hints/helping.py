"""The best play, and what to discard. Neither reads the run's chance: what is uncertain counts as a miss."""

import asyncio

from micropython import const

from picopoker.cards import name
from picopoker.games.balatro.hints.best_play import NONE_FORCED, Search
from picopoker.games.balatro.hints.model import Model
from picopoker.games.balatro.hints.planner import Planner
from picopoker.games.balatro.rules import held
from picopoker.games.balatro.rules.packing import unpack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from picopoker.games.balatro.state import Advice, Run, ScoredHand, Session

    Result = TypeVar("Result")

_HINTS_SHARE = const(40)  # of the work of giving advice, in percent


async def _follow(
    session: "Session", work: "Generator[int, None, Result]", start: int, share: int
) -> "Result":
    """Do the work, which is that share of the whole, and let the server answer in between."""
    try:
        while True:
            session.progress = start + next(work) * share // 100
            await asyncio.sleep(0)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def _best_play(model: Model, cards: list[int], forced: int) -> "Generator[int, None, list[int]]":
    search = Search(model, cards, forced)
    places = (yield from search.run()) if model.reliable else []
    if model.reliable:  # unless a probe has just found otherwise
        return places
    from picopoker.games.balatro.hints import thorough

    return (yield from thorough.best_play(search))


async def search(run: "Run", session: "Session", advises: bool) -> "tuple[ScoredHand, Advice | None]":
    """The hint, and perhaps the advice too. The hand must be known."""
    run.hands -= 1
    try:
        physical, model = unpack(run.held), Model(run)
        cards = model.look_up(physical)
        forced = physical.index(unpack(run.forced)[0]) if run.forced else NONE_FORCED
        places = await _follow(session, _best_play(model, cards, forced), 0, _HINTS_SHARE if advises else 100)
        rest = [card for place, card in enumerate(cards) if place not in places]
        total = model.score([cards[place] for place in places], rest)
        hint = model.summary([name(physical[place]) for place in places])
        if not advises:
            return hint, None
        if total >= run.target - run.score:
            return hint, {"discard": [], "chance": 100, "mean": total}
        model.forget()
        work = Planner(model, cards, model.look_up(held.unseen(run))).advise(places, total, forced)
        places, chance, mean = await _follow(session, work, _HINTS_SHARE, 100 - _HINTS_SHARE)
        return hint, {"discard": [name(physical[place]) for place in places], "chance": chance, "mean": mean}
    finally:
        run.hands += 1
        session.progress = 0
