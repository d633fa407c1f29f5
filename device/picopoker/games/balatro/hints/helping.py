"""The best play, and what to discard. Neither reads the run's chance: what is uncertain counts as a miss."""

import asyncio

from micropython import const

from picopoker.cards import name
from picopoker.games.balatro.hints import hooked
from picopoker.games.balatro.hints.best_play import NONE_FORCED, Search
from picopoker.games.balatro.hints.model import Model
from picopoker.games.balatro.hints.planner import Planner
from picopoker.games.balatro.rules import held
from picopoker.games.balatro.rules.packing import unpack
from picopoker.ordering import sorted_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    from picopoker.games.balatro.state import Advice, Run, ScoredHand, Session

    Result = TypeVar("Result")

_HINTS_SHARE = const(40)  # of the work of giving advice, in percent
_HOOK_STEPS = const(4)  # two searches, and the outlook of each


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


def _best_play(search: Search) -> "Generator[int, None, list[int]]":
    places = (yield from search.run()) if search.model.reliable else []
    if search.model.reliable:  # unless a probe has just found otherwise
        return places
    from picopoker.games.balatro.hints import thorough

    return (yield from thorough.best_play(search))


async def _against_the_hook(
    session: "Session", model: Model, cards: list[int], share: int
) -> "tuple[list[int], int, ScoredHand]":
    """The better of two plays: with the held cards' help, and without. Its places, chance and worst count."""
    physical, step = unpack(model.run.held), share // _HOOK_STEPS
    plays: list[tuple[list[int], int, ScoredHand]] = []
    for number, kind in enumerate((Search, hooked.BareSearch)):
        places = await _follow(session, _best_play(kind(model, cards, NONE_FORCED)), 2 * number * step, step)
        if not plays or places != plays[0][0]:
            work = hooked.outlook(model.run, [physical[place] for place in places])
            chance, worst = await _follow(session, work, (2 * number + 1) * step, step)
            plays.append((places, chance, worst))
    return sorted_by(plays, lambda play: (-play[1], -play[2]["total"]))[0]


async def search(run: "Run", session: "Session", advises: bool) -> "tuple[ScoredHand, Advice | None]":
    """The hint, and perhaps the advice too. The hand must be known."""
    run.hands -= 1
    try:
        physical, model, share = unpack(run.held), Model(run), _HINTS_SHARE if advises else 100
        cards = model.look_up(physical)
        forced = physical.index(unpack(run.forced)[0]) if run.forced else NONE_FORCED
        if hooked.matters(model, cards):
            best, at_once, hint = await _against_the_hook(session, model, cards, share)
        else:
            best = await _follow(session, _best_play(Search(model, cards, forced)), 0, share)
            rest = [card for place, card in enumerate(cards) if place not in best]
            at_once = 100 * (model.score([cards[place] for place in best], rest) >= run.target - run.score)
            hint = model.summary([name(physical[place]) for place in best])
        if not advises:
            return hint, None
        playing: Advice = {"discard": [], "chance": at_once, "mean": hint["total"]}
        if at_once == 100:
            return hint, playing
        model.forget()
        work = Planner(model, cards, model.look_up(held.unseen(run))).advise(best, hint["total"], forced)
        places, chance, mean = await _follow(session, work, _HINTS_SHARE, 100 - _HINTS_SHARE)
        if at_once > chance:
            return hint, playing
        return hint, {"discard": [name(physical[place]) for place in places], "chance": chance, "mean": mean}
    finally:
        run.hands += 1
        session.progress = 0
